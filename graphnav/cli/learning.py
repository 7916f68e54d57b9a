"""Commands that learn a network, and show what was learned."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Directed, Engine, Name, Seed, Show, Top, count_or_all
from graphnav.cli.output import aligned
from graphnav.cli.session import Session
from graphnav.core.words import counted

if TYPE_CHECKING:
    import pandas as pd

    from graphnav.learning.learn import Learning
    from graphnav.network import Network

Pairs = Annotated[
    str | None,
    Option(metavar="COUNT|all", help="Pairs of walkers. [default: 10 a node, and at least 100,000]"),
]
Hotspots = Annotated[int | None, Option(metavar="COUNT", help="How many. [default: the flag curve's knee]")]
WalksDirected = Annotated[
    bool | None,
    Option(
        "--directed/--undirected",
        help="Walk along the arrows, or not. [default: along, if most nodes reach each other]",
        show_default=False,
    ),
]
SHOWN_REWARDS = 20


def describe_learning(learning: "Learning") -> str:
    return (
        f"Learned {counted(learning.hotspots, 'hotspot')} from {counted(learning.pairs, 'pair')} of walkers "
        f"in {counted(learning.steps, 'step')}, with the {learning.engine} engine."
    )


@command()
def learn(
    session: Session,
    name: Name,
    pairs: Pairs = None,
    hotspots: Hotspots = None,
    until_stable: Annotated[
        bool, Option("--until-stable", help="Double the pairs until hotspots settle.")
    ] = False,
    directed: WalksDirected = None,
    seed: Seed = 0,
    engine: Engine = "auto",
) -> None:
    """Learn hotspots and edge rewards from random walks.

    Example: graphnav learn facebook --seed 1
    """
    learning = session.db[name].learn(
        pairs=count_or_all(pairs),
        hotspots=hotspots,
        until_stable=until_stable,
        directed=directed,
        seed=seed,
        engine=engine,
    )
    session.note(learning.notes)
    session.show(
        learning, *([] if learning.curve is None else aligned(learning.curve)), describe_learning(learning)
    )


@command(tables=True)
def rewards(
    session: Session,
    name: Name,
    node: Annotated[str | None, Argument(metavar="[NODE]", help="List only this node's arcs.")] = None,
    top: Top = None,
    show: Show = None,
) -> None:
    """List the best-rewarded arcs.

    `share` is an arc's part of all the reward that leaves its source. Without NODE or --top, a person sees
    the best 20, and --csv and --json give them all.

    Example: graphnav rewards facebook 0 --top 5
    """
    network = session.db[name]
    if top is None and node is None and not (session.json or session.csv):
        top = SHOWN_REWARDS
    session.show_table(labelled(network, network.rewards(node, top), show, "source", "target"))


@command()
def walk(
    session: Session,
    name: Name,
    node: Annotated[str, Argument(metavar="NODE", help="Where to start.")],
    steps: Annotated[int, Option(metavar="COUNT", help="How many steps.")] = 10,
    directed: Directed = None,
    seed: Seed = 0,
    engine: Engine = "auto",
) -> None:
    """Take one random walk.

    Example: graphnav walk facebook 0 --steps 8
    """
    nodes = session.db[name].walk(node, steps, directed=directed, seed=seed, engine=engine)
    session.show({"start": node, "steps": len(nodes) - 1, "walk": nodes}, " → ".join(nodes))


@command(tables=True)
def stability(
    session: Session,
    name: Name,
    seeds: Annotated[int, Option(metavar="COUNT", help="How many runs to compare.")] = 4,
    pairs: Pairs = None,
    hotspots: Hotspots = None,
    directed: WalksDirected = None,
    top: Top = None,
) -> None:
    """See whether other seeds find the same hotspots.

    Example: graphnav stability facebook --seeds 3 --top 5
    """
    found = session.db[name].stability(
        seeds=seeds, pairs=count_or_all(pairs), hotspots=hotspots, directed=directed
    )
    table = found.table[:top]
    if session.json:
        session.show(
            {"counts": found.counts, "overlap": found.overlap, "verdict": found.verdict, "nodes": table}
        )
    else:
        session.show_table(
            table, f"The runs found {', '.join(map(str, found.counts))} hotspots. {found.verdict}"
        )


def labelled(network: "Network", table: "pd.DataFrame", show: str | None, *columns: str) -> "pd.DataFrame":
    """Add a column of labels for each column of names."""
    if show is None:
        return table
    labels = network.labels(table[list(columns)].to_numpy().ravel(), show)
    return table.assign(
        **{f"{column}_label".removeprefix("name_"): table[column].map(labels) for column in columns}
    )
