"""Which strategy and which engine answer a request. It imports nothing heavy."""

from collections.abc import Container
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graphnav.core.engines import choose_engine
from graphnav.core.progress import log
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.navigation.filters import Filter
from graphnav.navigation.index import Indexed, find_index
from graphnav.navigation.request import HOPS, Metric, Request
from graphnav.navigation.strategies import SHORTEST, strategy_named
from graphnav.navigation.strategies.base import Strategy
from graphnav.navigation.weights import resolve_weight
from graphnav.store import finding
from graphnav.store.simplified import loss_notes, require_kept_rows
from graphnav.store.snapshot import Snapshot
from graphnav.store.staleness import copy_notes, learning_notes

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Plan:
    """A request as one network answers it."""

    strategy: Strategy
    metric: Metric
    exact: Strategy = SHORTEST
    """The search, or an index that fits the metric."""
    covered: Container[int] | None = None
    """The components where the strategy works, if not all."""
    seed: int = 0
    engine: str = "auto"
    notes: tuple[str, ...] = ()

    def strategy_between(self, source_component: int, target_component: int) -> Strategy:
        """The strategy where it works, and the exact one elsewhere. Components are strong ones along the arrows."""
        is_covered = self.covered is None or source_component in self.covered
        return self.strategy if source_component == target_component and is_covered else self.exact


def plan_of(snapshot: Snapshot, request: Request) -> Plan:
    """Check a request against a network, and fill in the network's defaults.

    Raises:
        InputError: An option is unknown, or the strategy cannot honour it.
        NotLearnedError: The strategy needs `learn` first.
    """
    strategy, covered = strategy_named(request.strategy), None
    if strategy.needs_learning:
        snapshot.require_learned()
        covered = set(snapshot.entry.nav.get(f"{strategy.name}_components", []))
    metric = _metric(snapshot, request, _direction(snapshot, strategy, request.directed))
    if metric.is_filtered and not strategy.is_exact:
        raise InputError(
            f"{strategy.name} cannot honour --where, --where-node or --avoid. Use --strategy shortest."
        )
    index, index_notes = find_index(snapshot, metric)
    exact = index or SHORTEST
    notes = [*loss_notes(snapshot.entry), *index_notes, *copy_notes(snapshot.entry)]
    if strategy.needs_learning:
        notes += learning_notes(snapshot.entry)
    if snapshot.entry.directed and not metric.directed:
        subject = "--undirected" if request.directed is False else strategy.name
        notes.append(
            f"{subject} ignores the arrows of this directed network, so a route may go against them."
        )
    return Plan(
        exact if strategy is SHORTEST else strategy,
        metric,
        exact,
        covered,
        request.seed,
        request.engine,
        tuple(notes),
    )


def runs_in_memory(snapshot: Snapshot, plan: Plan, pairs: int | None) -> bool:
    """Whether the memory engine is to find the paths of a batch of `pairs`, or for None, a single path.

    A single path is checked against the database anyway, and gains nothing from a network in memory.
    """
    most = plan.strategy.most_cypher_pairs(snapshot, plan.metric)
    if pairs is not None and plan.strategy is not plan.exact:
        # In a batch, the fall-back and the costs must come from the same engine.
        has_costs = plan.metric.weight == HOPS and plan.exact.most_cypher_pairs(snapshot, plan.metric)
        most = most if has_costs else None
    already_read = pairs is not None and snapshot.is_in_memory
    engine = choose_engine(plan.engine, small=most is not None and (pairs or 1) <= most and not already_read)
    if most is None and engine == "cypher":
        log.info("Cypher cannot answer this by itself, so the search runs in memory.")
    return most is None or engine == "memory"


def left_out_links(snapshot: Snapshot, plan: Plan) -> int:
    """How many links lack the cost.

    Raises:
        InputError: A cost is negative or not a number, or no link has one.
    """
    if isinstance(plan.exact, Indexed):
        return plan.exact.facts.left_out
    if plan.metric.weight == HOPS:
        return 0
    from graphnav.navigation.cost_graph import read_cost_graph

    return snapshot.keep(read_cost_graph, plan.metric).left_out


def all_notes(snapshot: Snapshot, plan: Plan) -> list[str]:
    """The plan's notes, and one on the links that lack the cost."""
    if not (left_out := left_out_links(snapshot, plan)):
        return list(plan.notes)
    return [*plan.notes, f"Left out {counted(left_out, 'link')} without the cost {plan.metric.weight!r}."]


def noted(table: "pd.DataFrame", snapshot: Snapshot, plan: Plan) -> "pd.DataFrame":
    """Log the notes, and put them in the table's `attrs` with the cost and the direction."""
    notes = all_notes(snapshot, plan)
    for note in notes:
        log.info(note)
    table.attrs |= {"weight": plan.metric.weight, "directed": plan.metric.directed, "notes": notes}
    return table


def _direction(snapshot: Snapshot, strategy: Strategy, asked: bool | None) -> bool:
    learning = snapshot.entry.learning
    fixed = strategy.fixed_direction(bool(learning and learning["directed"]))
    if fixed is None:
        return snapshot.entry.directed if asked is None else asked
    if asked is None or asked == fixed:
        return fixed
    option, does = ("--directed", "ignores") if asked else ("--undirected", "follows")
    relearn = f", or learn again with {option}" if strategy.fixed_direction(asked) == asked else ""
    raise InputError(
        f"{strategy.name} {does} the arrows here, and cannot honour {option}. Use --strategy shortest{relearn}."
    )


def _metric(snapshot: Snapshot, request: Request, directed: bool) -> Metric:
    if directed:
        require_kept_rows(snapshot, "--directed")
    if request.where:
        require_kept_rows(snapshot, "--where")
    avoided = (
        node.position
        for text in request.avoid
        for node in finding.resolve_all(snapshot, str(text), request.by)
    )
    return Metric(
        directed,
        resolve_weight(snapshot, request.weight),
        tuple(Filter.parse(text, lambda key: finding.link_key(snapshot, key)) for text in request.where),
        tuple(
            Filter.parse(text, lambda key: finding.property_keys(snapshot, key)[0])
            for text in request.where_node
        ),
        tuple(sorted(avoided)),
    )
