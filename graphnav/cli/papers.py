"""The command that repeats the papers' experiments."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Seed
from graphnav.cli.output import wrapped
from graphnav.cli.session import Session


@command(tables=True, connects=False)
def reproduce(
    session: Session,
    paper: Annotated[
        Literal["navigation", "evocut"], Argument(metavar="PAPER", help="navigation or evocut.")
    ],
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where the figures and their data go.")],
    quick: Annotated[bool, Option("--quick", help="Use smaller networks, and fewer.")] = False,
    seed: Seed = 0,
) -> None:
    """Repeat a paper's experiments, and judge its claims.

    It runs in memory, and stores no network.

    Example: graphnav reproduce navigation figures --quick
    """
    from graphnav.papers.reproduction import reproduce

    claims = reproduce(paper, folder, quick=quick, seed=seed)
    if session.json or session.csv:
        return session.show_table(claims)
    lines = [f"{'verdict':14}claim, and what was measured"]
    for claim, measured, verdict in claims[["claim", "measured", "verdict"]].to_numpy():
        first, *rest = *wrapped(claim), *(f"  {line}" for line in wrapped(measured))
        lines += [f"{verdict:14}{first}", *(f"{'':14}{line}" for line in rest)]
    return session.show(None, *lines)
