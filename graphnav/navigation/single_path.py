"""One path between two nodes. It imports nothing heavy, so that a single query starts fast."""

from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from typing import Any, NamedTuple

from graphnav.core.display import Displayed
from graphnav.errors import InputError, NoPathError, whole_number
from graphnav.navigation.dispatch import Plan, all_notes, left_out_links, plan_of, runs_in_memory
from graphnav.navigation.hops import Link, links_taken
from graphnav.navigation.request import HOPS, Request
from graphnav.navigation.strategies import SHORTEST
from graphnav.store import changes
from graphnav.store.finding import resolve, resolve_all
from graphnav.store.snapshot import Node, Snapshot

MOST_ALTERNATIVES = 1_000
MOST_PAIRS_OF_ENDS = 1_000_000


@dataclass(frozen=True)
class Path(Displayed):
    """A path, beside a cheapest one."""

    nodes: list[str]
    strategy: str
    """The strategy that found it. Where the one that was asked for does not work, that is "shortest"."""
    shortest: list[str]
    """A cheapest path between the same ends: this one, if none is cheaper."""
    against: list[bool]
    """For each hop, whether it goes against an arrow of a directed network."""
    hops_taken: int | None = None
    """For a baseline, the steps that it walked before its loops were erased."""
    cost: float = 0
    shortest_cost: float = 0
    weight: str = HOPS
    """What the cost is: "hops", "geo" for kilometres, or a link property."""
    directed: bool = False
    """Whether it had to follow the arrows."""
    links: list[dict[str, Any]] = field(default_factory=list)
    """The attributes of the link that each hop took."""
    hop_costs: list[float] = field(default_factory=list)
    left_out: int = 0
    """How many links of the network lack the cost."""
    alternatives: list["Path"] = field(default_factory=list)
    """If they were asked for, the cheapest loopless paths, this one first."""
    ends: list[str] = field(default_factory=list)
    """For each end that several nodes matched, a sentence on the one that was taken."""
    notes: list[str] = field(default_factory=list)

    @property
    def source(self) -> str:
        return self.nodes[0]

    @property
    def target(self) -> str:
        return self.nodes[-1]

    @property
    def length(self) -> int:
        return len(self.nodes) - 1

    @property
    def shortest_length(self) -> int:
        return len(self.shortest) - 1

    def __str__(self) -> str:
        return spelled(self.nodes, self.against)


class _Found(NamedTuple):
    nodes: list[int]
    """Empty if there is no path."""
    steps: int | None = None


def spelled(nodes: list[str], against: list[bool] | None = None) -> str:
    """A path in a line. A hop against an arrow shows that arrow, as ←."""
    if not against:
        return " → ".join(nodes)
    return nodes[0] + "".join(
        f" {'←' if back else '→'} {node}" for node, back in zip(nodes[1:], against, strict=True)
    )


def find_path(
    snapshot: Snapshot,
    start: object,
    end: object,
    request: Request,
    *,
    any_match: bool = False,
    alternatives: int | None = None,
) -> Path:
    """Find a path, and read the link of each hop from the database.

    With `any_match`, several nodes may match an end, and the cheapest path from one to another counts.

    Raises:
        NoPathError: There is none, or a baseline gave up.
    """
    plan, texts = plan_of(snapshot, request), (str(start), str(end))
    if (any_match or alternatives is not None) and not plan.strategy.is_exact:
        raise InputError(
            f"{plan.strategy.name} cannot honour --any or --alternatives. Use --strategy shortest."
        )
    if alternatives is not None and whole_number("--alternatives", alternatives, 1) > MOST_ALTERNATIVES:
        raise InputError(f"--alternatives is at most {MOST_ALTERNATIVES:,}, not {alternatives:,}.")
    notes = all_notes(snapshot, plan)
    sources, targets = (
        resolve_all(snapshot, text, request.by) if any_match else {resolve(snapshot, text, request.by): text}
        for text in texts
    )
    pairs = _cheapest_first(snapshot, plan, list(sources), list(targets))[: alternatives or 1]
    source, target = pairs[0]
    path = _by_strategy(snapshot, plan, source, target)
    if path is None:
        raise NoPathError(
            f"There is no path from {texts[0]!r} to {texts[1]!r}{_obstacle(snapshot, plan, source, target)}"
        )
    if path.strategy != plan.strategy.name:
        notes.append(f"{plan.strategy.name} has no route between these ends, so this is a shortest path.")
    if alternatives is not None:
        path = replace(path, alternatives=_alternatives(snapshot, plan, path, pairs, alternatives))
    ends = [
        f"Of the {len(matches):,} nodes with the {request.by} {text!r}, it {verb} at {matches[node]}."
        for matches, text, verb, node in zip(
            (sources, targets), texts, ("starts", "ends"), (source, target), strict=True
        )
        if len(matches) > 1
    ]
    return replace(path, left_out=left_out_links(snapshot, plan), ends=ends, notes=notes)


def _cheapest_first(
    snapshot: Snapshot, plan: Plan, sources: list[Node], targets: list[Node]
) -> list[tuple[Node, Node]]:
    if len(sources) * len(targets) > MOST_PAIRS_OF_ENDS:
        raise InputError(
            f"{len(sources):,} nodes match the source and {len(targets):,} the target. Narrow one down."
        )
    pairs = list(product(sources, targets))
    if len(pairs) == 1:
        return pairs
    from graphnav.navigation.distances import cost_table

    costs = cost_table(
        snapshot, plan, [node.position for node in sources], [node.position for node in targets]
    )
    return [pairs[at] for at in costs.ravel().argsort(kind="stable")]


def _by_strategy(snapshot: Snapshot, plan: Plan, source: Node, target: Node) -> Path | None:
    """The plan's path beside the exact one, or the exact one alone where the strategy does not work."""
    exact = _described(snapshot, plan, _find(snapshot, replace(plan, strategy=plan.exact), source, target))
    if exact is None or plan.strategy is plan.exact:
        return exact
    if source == target:
        return replace(
            exact, strategy=plan.strategy.name, hops_taken=0 if plan.strategy.step_budget else None
        )
    found = _find(snapshot, plan, source, target)
    if found.steps is not None and not found.nodes:
        raise NoPathError(
            f"The {plan.strategy.name} walk gave up after {found.steps:,} steps. Try another --seed or strategy."
        )
    if (path := _described(snapshot, plan, found)) is None:
        return exact
    cheapest = exact if exact.cost < path.cost else path
    return replace(path, strategy=plan.strategy.name, shortest=cheapest.nodes, shortest_cost=cheapest.cost)


def _find(snapshot: Snapshot, plan: Plan, source: Node, target: Node) -> _Found:
    """The path of the plan's own strategy, with no fall-back."""
    in_memory, ends = runs_in_memory(snapshot, plan, None), [[source.position, target.position]]
    if source == target or source.component != target.component:
        return _Found([source.position] if source == target else [])
    if in_memory:
        import numpy as np

        from graphnav.navigation.engines import MemoryEngine, route

        paths, [fell_back] = route(
            snapshot.keep(MemoryEngine.of, plan.metric), plan, np.array(ends, np.int32)
        )
        if fell_back:
            return _Found([])
        return _Found(paths.nodes.tolist(), int(paths.steps[0]) if plan.strategy.step_budget else None)
    components = (
        node.strong_component if plan.metric.directed else node.component for node in (source, target)
    )
    if plan.strategy_between(*components) is not plan.strategy:
        return _Found([])
    return _Found(plan.strategy.cypher_paths(snapshot, plan.metric, ends)[0])


def _described(snapshot: Snapshot, plan: Plan, found: _Found) -> Path | None:
    """A Path with its links and costs, or None if there is none or one of its links lacks the cost."""
    if not found.nodes:
        return None
    taken = links_taken(snapshot, plan.metric, list(map(list, pairwise(found.nodes))))
    links: list[Link] = [link for link in taken if link]
    if len(links) < len(taken):
        if plan.strategy.is_exact or plan.metric.weight == HOPS:
            raise changes.changed(snapshot.name)
        return None
    names, costs = snapshot.names_of(found.nodes), [link.cost for link in links]
    return Path(
        nodes=names,
        strategy=SHORTEST.name,
        shortest=names,
        against=[link.against and snapshot.entry.has_arrows for link in links],
        hops_taken=found.steps,
        cost=sum(costs),
        shortest_cost=sum(costs),
        weight=plan.metric.weight,
        directed=plan.metric.directed,
        links=[link.attributes for link in links],
        hop_costs=costs,
    )


def _alternatives(
    snapshot: Snapshot, plan: Plan, first: Path, pairs: list[tuple[Node, Node]], count: int
) -> list[Path]:
    from graphnav.navigation.alternatives import cheapest_loopless

    ends = [(source.position, target.position) for source, target in pairs]
    paths = (
        _described(snapshot, plan, _Found(nodes))
        for nodes in cheapest_loopless(snapshot, plan.metric, ends, count)
    )
    return [first, *(path for path in paths if path and path.nodes != first.nodes)][:count]


def _obstacle(snapshot: Snapshot, plan: Plan, source: Node, target: Node) -> str:
    """The end of the sentence that says that there is no path."""
    if source.component != target.component:
        return ": they are not connected."
    metric = plan.metric
    if (
        metric.directed
        and _find(snapshot, Plan(SHORTEST, replace(metric, directed=False)), source, target).nodes
    ):
        return " along the arrows. One exists if they are ignored: pass --undirected."
    if metric.is_filtered:
        return " that passes the filters."
    return f" over links that have the cost {metric.weight!r}. --weight hops takes every link."
