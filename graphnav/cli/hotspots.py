"""The command that lists hotspots and brokers."""

from typing import Annotated

from typer import Option

from graphnav.cli.application import command
from graphnav.cli.learning import labelled
from graphnav.cli.options import Name, Show, Top
from graphnav.cli.session import Session


@command(tables=True)
def hotspots(
    session: Session,
    name: Name,
    top: Top = None,
    show: Show = None,
    compare: Annotated[
        bool,
        Option("--compare", help="Add PageRank, betweenness, and their rank correlations with the flags."),
    ] = False,
    brokers: Annotated[
        bool, Option("--brokers", help="List the nodes with far more flags than their degree predicts.")
    ] = False,
) -> None:
    """List the nodes where walkers met most often.

    Example: graphnav hotspots facebook --top 10 --brokers
    """
    network = session.db[name]
    table = network.hotspots(top, compare=compare, brokers=brokers)
    session.show_table(labelled(network, table, show, "name"), *table.attrs.get("notes", ()))
