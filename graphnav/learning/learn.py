"""The learning phase: walk, choose the hotspots, and store what was learned."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphnav.core.arcs import mutual_links
from graphnav.core.display import Displayed
from graphnav.core.engines import choose_engine
from graphnav.core.graph import Graph
from graphnav.core.randomness import stream
from graphnav.core.words import counted
from graphnav.errors import InputError, whole_number
from graphnav.learning import convergence
from graphnav.learning.hotspots import hotspots_of
from graphnav.learning.learned import LearnedGraph
from graphnav.learning.pairs import MOST_PAIRS, Pairs
from graphnav.learning.storage import Derived, store_learned
from graphnav.learning.totals import UNLIMITED, Walkers, WalkTotals, cypher_walkers, memory_walkers
from graphnav.learning.walk_graph import WalkGraph, read_arrows
from graphnav.store.catalogue import LearningFacts
from graphnav.store.simplified import require_kept_rows
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer

PAIRS_A_NODE, FEWEST_PAIRS = 10, 100_000
STEP_BUDGET = 2_500_000_000
"""A run that was not given its number of pairs stops here, so that it ends in reasonable time on any shape."""
SMALL_NETWORK = 100


@dataclass(frozen=True)
class Learning(Displayed):
    """How a learning run went."""

    pairs: int
    steps: int
    hotspots: int
    engine: str
    seed: int
    directed: bool
    """Whether the walks followed the arrows."""
    notes: tuple[str, ...] = ()
    curve: pd.DataFrame | None = None
    """With `until_stable`: after each doubling, the pairs, steps, hotspots, and their overlap with the last."""


def start_totals(
    graph: Graph,
    pairs: int | str | None,
    seed: int,
    walkers: Walkers = memory_walkers,
    *,
    directed: bool = False,
) -> WalkTotals:
    """Totals of no walk yet. By default there are 10 pairs a node, at least 100,000, and a step budget."""
    walks, key = WalkGraph.of(graph, directed=directed), stream(seed, "pairs")
    if pairs is None:
        sequence = Pairs.up_to(walks.components, max(FEWEST_PAIRS, PAIRS_A_NODE * len(graph.names)), key)
        return WalkTotals(walks, sequence, seed, walkers, STEP_BUDGET)
    return WalkTotals(walks, Pairs(walks.components, pairs, key), seed, walkers, UNLIMITED)


def walked(
    graph: Graph, pairs: int | str | None = None, seed: int = 0, *, directed: bool = False
) -> WalkTotals:
    """The flags and rewards of a graph in memory."""
    totals = start_totals(graph, pairs, seed, directed=directed)
    totals.walk_to(totals.sequence.count)
    return totals


def choose_direction(snapshot: Snapshot, directed: bool | None) -> tuple[bool, list[str]]:
    """Whether to walk along the arrows, and notes on that.

    By default they do in a directed network whose largest strong component holds half of its largest component.
    """
    if not (snapshot.entry.directed if directed is None else directed):
        return False, []
    require_kept_rows(snapshot, "--directed")
    sizes = np.bincount(WalkGraph.of(snapshot.keep(read_arrows, True), directed=True).components)
    if directed is None and 2 * sizes.max() < snapshot.entry.largest_component:
        return False, [
            f"The walks ignore the arrows: at most {counted(sizes.max(), 'node')} of {snapshot.nodes:,} can all reach "
            "each other along them. --directed follows the arrows anyway."
        ]
    covered = sizes[sizes > 1].sum()
    return True, [
        f"The walks follow the arrows, among nodes that can reach each other: {covered:,} of {snapshot.nodes:,} "
        f"({covered / snapshot.nodes:.0%}). --undirected ignores the arrows."
    ]


def learn(
    writer: Writer,
    derive: Callable[[LearnedGraph], list[Derived]],
    *,
    pairs: int | str | None,
    hotspots: int | None,
    until_stable: bool,
    directed: bool | None,
    seed: int,
    engine: str,
) -> Learning:
    """Learn a stored network, and replace whatever it had learned before. `derive` gives what is stored with it."""
    snapshot, seed = writer.current(), whole_number("The seed", seed)
    engine = choose_engine(
        engine, small=snapshot.nodes <= SMALL_NETWORK and pairs is None and not until_stable
    )
    _check_hotspots(snapshot, hotspots)
    directed, notes = choose_direction(snapshot, directed)
    graph = snapshot.keep(read_arrows, directed)
    walkers = cypher_walkers(snapshot) if engine == "cypher" else memory_walkers
    curve = None
    if until_stable:
        totals = start_totals(graph, MOST_PAIRS if pairs is None else pairs, seed, walkers, directed=directed)
        totals.budget = STEP_BUDGET if pairs is None else UNLIMITED
        curve = convergence.walk_until_stable(totals, hotspots)
        notes.append(convergence.describe_curve(curve))
    else:
        totals = start_totals(graph, pairs, seed, walkers, directed=directed)
        totals.walk_to(totals.sequence.count)
    if totals.out_of_budget:
        notes.append(
            f"Walks are long here: the default budget of {STEP_BUDGET:,} steps covered only "
            f"{counted(totals.pairs, 'pair')}. Pass --pairs to walk more."
        )

    learned = LearnedGraph.of(graph, totals.flags, pooled_rewards(graph, totals), hotspots, directed=directed)
    if len(learned.hotspots) < (wanted := len(hotspots_of(totals.flags, hotspots))):
        cause = f"The paths between {wanted:,} hotspots are too long to store; those of {len(learned.hotspots):,} fit"
        if hotspots is not None:
            raise InputError(f"{cause}. Ask for fewer.")
        notes.append(f"{cause}, so those were kept.")

    facts = LearningFacts(
        pairs=totals.pairs,
        steps=totals.steps,
        hotspots=len(learned.hotspots),
        engine=engine,
        seed=seed,
        directed=directed,
    )
    store_learned(writer, learned, facts, derive(learned))
    return Learning(**facts, notes=tuple(notes), curve=curve)


def pooled_rewards(graph: Graph, totals: WalkTotals) -> np.ndarray:
    """Each arc's reward. A mutual link stores one for each way, so it pools those of the two kinds of walker."""
    rewards, arcs, mutual = totals.rewards, totals.graph.arcs, mutual_links(graph)
    if totals.graph.directed and mutual.any():
        ends = graph.sources[mutual], graph.targets[mutual]
        tails, heads = np.concatenate(ends), np.concatenate(ends[::-1])
        outward, inward = (arcs.find(rows, heads)[tails != heads] for rows in (tails, tails + arcs.reverse))
        rewards[outward] = rewards[inward] = rewards[outward] + rewards[inward]
    return rewards


def stability(
    snapshot: Snapshot, *, seeds: int, pairs: int | str | None, hotspots: int | None, directed: bool | None
) -> convergence.Stability:
    """Learn several times with different seeds, store nothing, and compare the hotspots."""
    whole_number("The number of seeds", seeds, 2)
    _check_hotspots(snapshot, hotspots)
    directed, _ = choose_direction(snapshot, directed)
    graph = snapshot.keep(read_arrows, directed)
    runs = [
        hotspots_of(walked(graph, pairs, seed, directed=directed).flags, hotspots) for seed in range(seeds)
    ]
    return convergence.Stability.of(runs, graph.names)


def _check_hotspots(snapshot: Snapshot, hotspots: int | None) -> None:
    if hotspots is not None and whole_number("The number of hotspots", hotspots, 1) > snapshot.nodes:
        raise InputError(
            f"{snapshot.name!r} has only {snapshot.nodes:,} nodes, too few for {hotspots:,} hotspots."
        )
