"""Commands that answer for many nodes at once, and the index that makes them quick."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from graphnav.cli.application import command
from graphnav.cli.learning import labelled
from graphnav.cli.options import Directed, Engine, Name, Replace, Seed, Show, Weight
from graphnav.cli.output import describe_indexes, printable
from graphnav.cli.routing import Strategy, UnknownNames, print_json, with_route_options
from graphnav.cli.session import Session
from graphnav.cli.views import GeoJson, Plot, check_maps, write_maps
from graphnav.core.batches import without_garbage_collection

if TYPE_CHECKING:
    import pandas as pd

    from graphnav.network import Network


@command(tables=True)
@with_route_options
def paths(
    session: Session,
    name: Name,
    pairs: Annotated[
        str, Argument(metavar="PAIRS_FILE", help="Two columns of nodes, or - for standard input.")
    ],
    strategy: Strategy = None,
    show: Show = None,
    seed: Seed = 0,
    engine: Engine = "auto",
    **options: Any,
) -> None:
    """Find a path for each pair in a file.

    People get a line a pair, in order: the source, the target, the length, the path, and any cost other than hops,
    between tabs. An unknown name spoils only its own row, and makes the exit status 1.

    Example: graphnav paths facebook facebook_combined.txt.gz --csv
    """
    from graphnav.formats.export.csv_files import write_paths

    network, unknown = session.db[name], UnknownNames()
    tables = unknown.watch(
        network.iter_paths(pairs, strategy or "shortest", seed=seed, engine=engine, **options)
    )
    with without_garbage_collection():
        if session.json or session.csv:
            tables = (labelled(network, table, show, "source", "target") for table in tables)
            print_json(tables) if session.json else write_paths(tables, sys.stdout)
        else:
            for table in tables:
                sys.stdout.write("".join(_lines(network, table, show or options["by"])))
    unknown.require_none()


@command(tables=True)
@with_route_options
def distances(
    session: Session,
    name: Name,
    sources: Annotated[
        str, Argument(metavar="SOURCES_FILE", help="One node a line, or - for standard input.")
    ],
    targets: Annotated[
        str | None, Argument(metavar="[TARGETS_FILE]", help="One node a line. [default: the sources]")
    ] = None,
    pairs: Annotated[bool, Option("--pairs", help="The one file holds pairs, as for `paths`.")] = False,
    show: Show = None,
    **options: Any,
) -> None:
    """Give the cost from each source to each target.

    Example: graphnav distances facebook facebook_combined.txt.gz --pairs --csv
    """
    if pairs and targets:
        raise BadParameter("--pairs takes one file.")
    network, unknown = session.db[name], UnknownNames()
    found = (
        network.distances(pairs=sources, **options)
        if pairs
        else network.distances(sources, targets, **options)
    )
    [table] = unknown.watch([labelled(network, found, show, "source", "target")])
    print_json([table]) if session.json else session.show_table(_whole_costs(table))
    unknown.require_none()


@command(tables=True)
@with_route_options
def within(
    session: Session,
    name: Name,
    node: Annotated[str, Argument(metavar="NODE", help="Where to start.")],
    cost: Annotated[float, Option(metavar="LIMIT", help="The most that a route may cost.")],
    show: Show = None,
    plot: Plot = None,
    geojson: GeoJson = None,
    replace: Replace = False,
    **options: Any,
) -> None:
    """List everything that can be reached within a cost.

    Example: graphnav within facebook 4000 --cost 1
    """
    check_maps(plot, geojson, replace)
    network, show = session.db[name], show or options["by"]
    found = network.within(node, cost, **options)
    write_maps(session, network, found, plot, geojson, show=show, replace=replace)
    session.show_table(_whole_costs(labelled(network, found, show, "name")))


@command()
def index(
    session: Session,
    name: Name,
    weight: Weight = None,
    directed: Directed = None,
    drop: Annotated[bool, Option("--drop", help="Remove that index.")] = False,
) -> None:
    """Store hub labels, which give exact routes without a search.

    Example: graphnav index facebook
    """
    summary = session.db[name].index(weight, directed=directed, drop=drop)
    session.show(summary, *describe_indexes(summary) or [f"{name} has no index now."])


def _whole_costs(table: "pd.DataFrame") -> "pd.DataFrame":
    """Print costs that are all whole numbers as such."""
    costs = table["cost"].dropna()
    return table.astype({"cost": "Int64"}) if ((costs % 1 == 0) & (costs < 2**53)).all() else table


def _lines(network: "Network", table: "pd.DataFrame", show: str | None) -> Iterator[str]:
    import numpy as np

    from graphnav.navigation.single_path import spelled

    def column(key: str) -> list[Any]:
        values: list[Any] = np.asarray(table[key], object).tolist() if key in table else [None] * len(table)
        return values

    paths, costs = column("path"), column("cost") if table.attrs["weight"] != "hops" else [None] * len(table)
    if show:
        labels = network.labels(chain.from_iterable(filter(None, paths)), show)
        paths = [nodes and [labels[node] for node in nodes] for nodes in paths]
    rows = zip(
        column("source"), column("target"), paths, costs, column("against"), column("error"), strict=True
    )
    for source, target, nodes, cost, against, error in rows:
        if nodes:
            found = f"{len(nodes) - 1}\t{printable(spelled(nodes, against))}" + (
                "" if cost is None else f"\t{cost:.15g}"
            )
        else:
            found = f"\t{printable(error)}" if isinstance(error, str) else "\t"
        yield f"{printable(source)}\t{printable(target)}\t{found}\n"
