"""Arguments and options that several commands take."""

from typing import Annotated, Literal

import typer

Name = Annotated[str, typer.Argument(metavar="NETWORK", help="The network's name.", show_default=False)]
Seed = Annotated[int, typer.Option(help="The seed of every random choice.")]
Top = Annotated[int | None, typer.Option(metavar="COUNT", min=1, help="Print only this many rows.")]
Replace = Annotated[bool, typer.Option("--replace", help="Overwrite what is there.")]
Show = Annotated[
    str | None, typer.Option(metavar="PROPERTY", help="Label nodes by this property, such as city.")
]
Weight = Annotated[
    str | None,
    typer.Option(
        metavar="PROPERTY|hops|geo",
        help="The cost of a link; geo is kilometres. [default: the network's, or hops]",
    ),
]
Directed = Annotated[
    bool | None,
    typer.Option(
        "--directed/--undirected",
        help="Follow the arrows, or ignore them. [default: as the network is]",
        show_default=False,
    ),
]
Engine = Annotated[
    Literal["auto", "cypher", "memory"],
    typer.Option(case_sensitive=False, help="Where the work is done. The result is the same."),
]


def count_or_all(text: str | None) -> int | str | None:
    """The value of a `--pairs COUNT|all` option."""
    if text is None or text.lower() == "all":
        return text and "all"
    try:
        return int(text)
    except ValueError:
        raise typer.BadParameter(
            f"{text!r} is neither a whole number nor 'all'.", param_hint="--pairs"
        ) from None
