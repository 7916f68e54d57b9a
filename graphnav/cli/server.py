"""Commands that manage graphnav's own Neo4j."""

from typing import TYPE_CHECKING, Annotated

import typer

from graphnav.cli.application import PLAIN, app, command
from graphnav.cli.session import Session

if TYPE_CHECKING:
    from graphnav.server.managed import ManagedServer

group = typer.Typer(help="Manage graphnav's own Neo4j.", **PLAIN)
app.add_typer(group, name="server")


@command(group, connects=False)
def start(session: Session) -> None:
    """Start it, fetching it first if need be.

    Example: graphnav server start
    """
    _server().start()
    status(session)


@command(group, connects=False)
def stop(session: Session) -> None:
    """Stop it. Its networks stay.

    Example: graphnav server stop
    """
    stopped = _server().stop()
    session.show(
        {"running": False, "stopped": stopped}, "Stopped Neo4j." if stopped else "Neo4j was not running."
    )


@command(group, connects=False)
def status(session: Session) -> None:
    """Say whether it runs, and where.

    Example: graphnav server status
    """
    server = _server()
    home = str(server.home)
    if found := server.running():
        session.show(
            {"running": True, "uri": found.uri, "browser": found.browser, "pid": found.pid, "home": home},
            f"Neo4j is running at {found.uri} as process {found.pid}, with its data in {home}.",
            f"Browser is at {found.browser}; `graphnav server env` gives the password.",
        )
    else:
        session.show({"running": False, "home": home}, f"Neo4j is not running. Its data is kept in {home}.")


@command(group, connects=False)
def logs(
    session: Session, lines: Annotated[int, typer.Option(metavar="COUNT", help="How many.")] = 50
) -> None:
    """Print the last lines of its log.

    Example: graphnav server logs --lines 5
    """
    found = _server().logs(lines).expandtabs().splitlines()
    session.show(found, *found)


@command(group, connects=False)
def env(session: Session) -> None:
    """Print its address and password as NAME=value lines.

    It is started if need be.

    Example: graphnav server env
    """
    address = _server().start()
    variables = {
        "NEO4J_URI": address.uri,
        "NEO4J_USERNAME": address.username,
        "NEO4J_PASSWORD": address.password,
    }
    session.show(variables, *(f"{name}={value}" for name, value in variables.items()))


def _server() -> "ManagedServer":
    from graphnav.server.managed import ManagedServer

    return ManagedServer()
