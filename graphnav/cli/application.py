"""The Typer application, and the decorator that gives each command the options that they all share."""

import inspect
import logging
from collections.abc import Callable
from contextlib import closing
from typing import Annotated, Any

import typer

from graphnav.cli.output import printable
from graphnav.cli.session import Session
from graphnav.core.progress import log
from graphnav.errors import GraphnavError

PLAIN: dict[str, Any] = {"rich_markup_mode": None, "no_args_is_help": True}  # Rich would double the start-up.
app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]}, **PLAIN
)

Uri = Annotated[str | None, typer.Option("--uri", metavar="URI", help="Use this Neo4j. [default: NEO4J_URI]")]
Local = Annotated[bool, typer.Option("--local", help="Use graphnav's own Neo4j, even if NEO4J_URI is set.")]
_SHARED = {
    "yes": Annotated[bool, typer.Option("--yes", "-y", help="Answer yes to any question.")],
    "csv": Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")],
    "json": Annotated[bool, typer.Option("--json", help="Print one JSON value.")],
    "quiet": Annotated[bool, typer.Option("--quiet", "-q", help="Print no notes or progress.")],
    "uri": Uri,
    "local": Local,
}

Command = Callable[..., None]


def print_error(cause: str) -> None:
    """Say on standard error why the command failed."""
    typer.echo("Error: " + "\n".join(map(printable, cause.splitlines())), err=True)


def _cause(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):  # Some platforms are installed without pyarrow.
        return f"This command needs the package {error.name}, which is not installed."
    return "This machine ran out of memory." if isinstance(error, MemoryError) else str(error)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"graphnav {version('graphnav')}")
        raise typer.Exit


@app.callback()
def graphnav(
    context: typer.Context,
    uri: Uri = None,
    local: Local = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Learn, navigate and grow networks that live in Neo4j. To begin, run `graphnav demo`."""
    context.obj = {"uri": uri, "local": local}


def command(
    group: typer.Typer = app,
    *,
    tables: bool = False,
    asks: bool = False,
    light: bool = False,
    connects: bool = True,
) -> Callable[[Command], Command]:
    """Register a function whose first parameter is a Session, and turn our errors into a line and status 1.

    `tables` adds --csv, `asks` adds --yes, and `connects` adds --uri and --local. A `light` command sends the
    database no arrays, so it can start without NumPy and pandas.
    """
    offered = {"yes": asks, "csv": tables, "json": True, "quiet": True, "uri": connects, "local": connects}

    def register(function: Command) -> Command:
        def run(context: typer.Context, **arguments: Any) -> None:
            given = {name: value for name in _SHARED if (value := arguments.pop(name, None))}
            if given.pop("quiet", False):
                log.setLevel(logging.WARNING)
            if given.get("csv") and given.get("json"):
                raise typer.BadParameter("Choose --csv or --json, not both.")
            try:
                with closing(Session(light=light, **context.obj | given)) as session:
                    function(session, **arguments)
            except (GraphnavError, MemoryError, ModuleNotFoundError) as error:
                print_error(_cause(error))
                raise typer.Exit(1) from error

        first, *own = inspect.signature(function).parameters.values()
        shared = [
            inspect.Parameter(
                name, first.KEYWORD_ONLY, default=None if name == "uri" else False, annotation=kind
            )
            for name, kind in _SHARED.items()
            if offered[name]
        ]
        parameters = [first.replace(name="context", annotation=typer.Context), *own, *shared]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__module__ = function.__module__
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        text = inspect.getdoc(function) or ""
        name = function.__name__.rstrip("_").replace("_", "-")
        group.command(
            name, help=text.replace("\n\nExample", "\n\n\b\nExample"), short_help=text.splitlines()[0]
        )(run)
        return function

    return register
