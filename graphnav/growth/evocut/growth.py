"""EvoCut: each newcomer is drawn to the node whose ball has the largest cut (arXiv 1803.00263)."""

from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.errors import InputError, whole_number
from graphnav.growth.evocut.notes import growth_notes
from graphnav.growth.evocut.plan import PlainRule, Plan
from graphnav.growth.evocut.rule import GrowthRule
from graphnav.growth.limits import check_size

_LEARNED = ["component", "flag", "hotspot_rank", "power", "reward", "reward_forward", "reward_backward"]


def grow_graph(start: Graph | None, nodes: int, rule: GrowthRule) -> Graph:
    """Grow `start` to `nodes` nodes in all. Growing the result further gives what one longer run would.

    With no start, growth begins from a path of 2 × radius + 2 nodes, the shortest on which no power is 0.
    Newcomers get their `step`, counted from 1, and the name of their first `leader`; every node gets its final
    `power`. The start keeps its links, direction and attributes, and loses what was learned on it. `notes` say
    what came out.

    Raises:
        InputError: The start is empty or has more than `nodes` nodes, or the job does not fit in memory.

    Example:
        >>> grown = grow_graph(None, 1000, GrowthRule(radius=0, choice="proportional"))  # Barabási–Albert
        >>> len(grown.names), len(grown.sources)
        (1000, 999)
    """
    from graphnav.growth.evocut.kernels.planning import plan_growth
    from graphnav.growth.evocut.kernels.powers import pulling_powers

    start = checked_start(start, nodes, rule)
    plan = plan_growth(start.adjacency, int(nodes), PlainRule.of(rule, nodes))
    grown = apply_plan(start, plan, rule)
    grown.node_properties["power"] = pulling_powers(grown.adjacency, rule.radius)
    return grown


def checked_start(start: Graph | None, nodes: int, rule: GrowthRule) -> Graph:
    """The start, or the default one, without what growth makes void. Refuses a job that cannot be done."""
    nodes = whole_number("The number of nodes", nodes, 1)
    first, edges = (len(start.names), len(start.sources)) if start else (2 * rule.radius + 2,) * 2
    if not first:
        raise InputError("The start has no nodes, so a newcomer has nothing to link to. Choose another.")
    if nodes < first:
        which = "The start" if start else f"The default start for radius {rule.radius}"
        raise InputError(
            f"{which} has {first:,} nodes, more than the {nodes:,} asked for. "
            f"--nodes counts them too, so give {first:,} or more."
        )
    plain = PlainRule.of(rule, nodes)
    edges += (nodes - first) * plain.links
    check_size(nodes, edges, plain.working_bytes(nodes, edges))
    if start is None:
        return Graph.numbered(
            first, np.arange(first - 1, dtype=np.int32), np.arange(1, first, dtype=np.int32)
        )
    return replace(
        start,
        node_properties=start.node_properties.drop(columns=_LEARNED, errors="ignore"),
        edge_properties=start.edge_properties.drop(columns=_LEARNED, errors="ignore"),
    )


def newcomer_names(start: Graph, nodes: int) -> range:
    """Newcomers are named by their index, or count on from the start's highest numbered name if that is more."""
    numbers = (int(name) + 1 for name in start.names if name.isdecimal() and len(name) < 1000)
    first = max(len(start.names), max(numbers, default=0))
    return range(first, first + nodes - len(start.names))


def first_step(start: Graph) -> int:
    """Steps count from 1, and on from the last where the start was itself grown."""
    steps = start.node_properties.get("step", pd.Series(dtype="Int64")).dropna()
    return int(steps.max()) + 1 if len(steps) else 1


def apply_plan(start: Graph, plan: Plan, rule: GrowthRule) -> Graph:
    """The start with the newcomers that `plan` describes."""
    names = [*start.names, *map(str, newcomer_names(start, plan.nodes))]
    sources, targets = plan.edges
    if start.directed:  # EvoCut's edges have no direction, so each runs both ways.
        sources, targets = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    newcomers = {
        "step": pd.array(first_step(start) + np.arange(len(plan.leaders)), "Int64"),
        "leader": pd.array(np.array(names, object)[plan.leaders], "string"),
    }
    return replace(
        start,
        names=names,
        sources=np.concatenate([start.sources, sources]),
        targets=np.concatenate([start.targets, targets]),
        node_properties=_stacked(start.node_properties, plan.first, pd.DataFrame(newcomers)),
        edge_properties=_stacked(
            start.edge_properties, len(start.sources), pd.DataFrame(index=range(len(sources)))
        ),
        notes=growth_notes(plan, rule, names, start.weight),
    )


def _stacked(old: pd.DataFrame, old_rows: int, new: pd.DataFrame) -> pd.DataFrame:
    """One table under another, in nullable columns, so that integers with gaps stay integers."""
    nullable = {"i": "Int64", "u": "Int64", "b": "boolean"}
    old = old.astype({key: nullable.get(kind.kind, kind) for key, kind in old.dtypes.items()})
    return pd.concat([old.reset_index(drop=True).reindex(range(old_rows)), new], ignore_index=True)
