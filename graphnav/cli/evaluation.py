"""The command that measures the strategies."""

from typing import Annotated

from typer import Option

from graphnav.cli.application import command
from graphnav.cli.options import Name, Seed, Weight, count_or_all
from graphnav.cli.output import aligned, wrapped
from graphnav.cli.session import Session


@command(tables=True)
def evaluate(
    session: Session,
    name: Name,
    pairs: Annotated[
        str | None, Option(metavar="COUNT|all", help="Pairs to measure on. [default: 2,000]")
    ] = None,
    paths: Annotated[str | None, Option(metavar="FILE", help="Routes that people took, one a line.")] = None,
    weight: Weight = None,
    seed: Seed = 0,
) -> None:
    """Measure every strategy, and say what suits.

    Stretch is a path's cost over the cheapest, `exact` the share of shortest paths, and `centre_strategic` the
    paper's ψ. The "by-degree" rows use degree in place of everything learned.

    Example: graphnav evaluate facebook --pairs 500
    """
    found = session.db[name].evaluate(pairs=count_or_all(pairs), paths=paths, weight=weight, seed=seed)
    session.note(found.notes)
    if session.json:
        rows = found.table.to_dict("records")
        for row in rows:
            row["stretch_by_distance"] = found.by_distance[row["strategy"]].dropna().to_dict()
            if row["strategy"] == "people":
                row["landmarks"] = found.landmarks
        session.show(rows)
        session.note([found.verdict])
    elif session.csv:
        session.show_table(found.table, found.verdict)
    else:
        by_distance = found.by_distance.reset_index()
        by_distance = by_distance[:: -(-len(by_distance) // 12)]
        session.show(None, *aligned(found.table), "", "Stretch by true distance:", *aligned(by_distance))
        session.show(None, "", *wrapped(found.verdict))
