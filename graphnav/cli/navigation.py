"""Commands that find paths, and measure them."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Engine, Name, Seed, Show, count_or_all
from graphnav.cli.output import aligned, printable, wrapped
from graphnav.cli.session import Session
from graphnav.cli.views import describe_link
from graphnav.core.batches import without_garbage_collection
from graphnav.core.words import counted
from graphnav.errors import NoPathError
from graphnav.navigation.strategies import STRATEGIES

if TYPE_CHECKING:
    import pandas as pd

    from graphnav.navigation.explanation import Explanation
    from graphnav.navigation.single_path import Path

    StrategyName = str
else:
    StrategyName = Literal[*STRATEGIES]

Strategy = Annotated[StrategyName, Option(case_sensitive=False, help="How to find the way.")]


def describe_path(path: "Path", labels: dict[str, str]) -> list[str]:
    """A path and its length, and a shortest one if it is longer."""

    def spelled(nodes: list[str]) -> str:
        return " → ".join(labels.get(node, node) for node in nodes)

    walked = "" if path.hops_taken is None else f", left of {counted(path.hops_taken, 'step')}"
    length = f"{counted(path.length, 'hop')} by {path.strategy}{walked}"
    if path.shortest_length == path.length:
        return [
            spelled(path.nodes),
            f"{length}." if path.strategy == "shortest" else f"{length}; none is shorter.",
        ]
    return [
        spelled(path.nodes),
        f"{length}. The shortest has {path.shortest_length}:",
        spelled(path.shortest),
    ]


@command(light=True)
def path(
    session: Session,
    name: Name,
    source: Annotated[str, Argument(metavar="SOURCE", help="Where to start.")],
    target: Annotated[str, Argument(metavar="TARGET", help="Where to end.")],
    strategy: Strategy = "greedy",
    explain: Annotated[bool, Option("--explain", help="Say why each hop was taken.")] = False,
    by: Annotated[str | None, Option(metavar="PROPERTY", help="Give the ends by this property.")] = None,
    show: Show = None,
    seed: Seed = 0,
    engine: Engine = "auto",
) -> None:
    """Find a path between two nodes.

    Example: graphnav path facebook 0 4000 --explain
    """
    network = session.db[name]
    try:
        why = network.explain(source, target, strategy, by=by, seed=seed, engine=engine) if explain else None
        found = why.path if why else network.path(source, target, strategy, by=by, seed=seed, engine=engine)
    except NoPathError:
        if session.json:
            empty = dict.fromkeys(["path", "length", "shortest_length"])
            session.show({"source": source, "target": target, "strategy": strategy} | empty)
        raise

    named = [
        *found.nodes,
        *found.shortest,
        *(hop.runner_up for hop in (why.hops if why else ()) if hop.runner_up),
    ]
    labels = network.labels(named, shown) if (shown := show or by) else {}
    result: dict[str, Any] = {"source": found.source, "target": found.target, "strategy": found.strategy}
    result |= {"path": found.nodes, "length": found.length, "shortest_length": found.shortest_length}
    result |= {"shortest_path": found.shortest, "against": found.against, "hops_taken": found.hops_taken}
    lines = describe_path(found, labels)
    if found.strategy != strategy:
        session.note([f"{strategy} has nothing to go by in this component, so this is a shortest path."])
    if labels:
        result["labels"] = labels
    if why:
        view = network.browse(found)
        result |= {"hops": why.hops, "notes": why.notes, "browser": view.url}
        lines += ["", *_describe_hops(why, labels), "", *why.notes]
        lines += ["", "This route in Neo4j Browser:", *describe_link(view)]
    elif against := sum(found.against):
        session.note(
            [f"Direction is ignored: {against} of these hops ran only the other way. --explain marks them."]
        )
    session.show(result, *lines)


@command(tables=True)
def paths(
    session: Session,
    name: Name,
    pairs: Annotated[
        str, Argument(metavar="PAIRS_FILE", help="Two columns of nodes, or - for standard input.")
    ],
    strategy: Strategy = "greedy",
    seed: Seed = 0,
    engine: Engine = "auto",
) -> None:
    """Find a path for each pair in a file.

    People get a line a pair, in order: the source, the target, the length and the path, between tabs.

    Example: graphnav paths facebook facebook_combined.txt.gz --strategy landmark --csv
    """
    tables = session.db[name].iter_paths(pairs, strategy, seed=seed, engine=engine)
    with without_garbage_collection():
        (_print_json if session.json else _print_csv if session.csv else _print_lines)(tables)


@command(tables=True)
def evaluate(
    session: Session,
    name: Name,
    pairs: Annotated[
        str | None, Option(metavar="COUNT|all", help="Pairs to measure on. [default: 2,000]")
    ] = None,
    paths: Annotated[str | None, Option(metavar="FILE", help="Routes that people took, one a line.")] = None,
    seed: Seed = 0,
) -> None:
    """Measure every strategy, and say what suits.

    Stretch is length over true distance, `exact` the share of shortest paths, and `centre_strategic` the
    paper's ψ. The "by-degree" rows use degree in place of everything learned.

    Example: graphnav evaluate facebook --pairs 500
    """
    found = session.db[name].evaluate(pairs=count_or_all(pairs), paths=paths, seed=seed)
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


def _describe_hops(why: "Explanation", labels: dict[str, str]) -> list[str]:
    import pandas as pd

    rows = [
        {
            "from": labels.get(hop.source, hop.source),
            "to": labels.get(hop.target, hop.target),
            "phase": hop.phase,
            "reward": hop.reward,
            "runner-up": hop.runner_up
            and f"{labels.get(hop.runner_up, hop.runner_up)}: {hop.runner_up_reward:.3f}",
            "": "against a one-way edge" if hop.against else None,
        }
        for hop in why.hops
    ]
    return aligned(pd.DataFrame(rows).dropna(axis="columns", how="all"))


def _print_json(tables: Iterable["pd.DataFrame"]) -> None:
    opening = "["
    for table in tables:
        sys.stdout.write(opening + table.to_json(orient="records", force_ascii=False)[1:-1])
        opening = ","
    print("]")


def _print_csv(tables: Iterable["pd.DataFrame"]) -> None:
    from graphnav.formats.export.csv_files import write_paths

    write_paths(tables, sys.stdout)


def _print_lines(tables: Iterable["pd.DataFrame"]) -> None:
    import numpy as np

    for table in tables:
        sources, targets, paths = (np.asarray(table[key]).tolist() for key in ("source", "target", "path"))
        found = (
            f"{len(nodes) - 1}\t{printable(' → '.join(nodes))}\n" if nodes else "\t\n" for nodes in paths
        )
        rows = zip(map(printable, sources), map(printable, targets), found, strict=True)
        sys.stdout.write("".join(map("\t".join, rows)))
