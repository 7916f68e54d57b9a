"""The learning phase: walk, choose the hotspots, and store what was learned."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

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
from graphnav.store.catalogue import LearningFacts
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
    notes: tuple[str, ...] = ()
    curve: pd.DataFrame | None = None
    """With `until_stable`: after each doubling, the pairs, steps, hotspots, and their overlap with the last."""


def start_totals(
    graph: Graph, pairs: int | str | None, seed: int, walkers: Walkers = memory_walkers
) -> WalkTotals:
    """Totals of no walk yet. By default there are 10 pairs a node, at least 100,000, and a step budget."""
    key = stream(seed, "pairs")
    if pairs is None:
        sequence = Pairs.up_to(graph.components, max(FEWEST_PAIRS, PAIRS_A_NODE * len(graph.names)), key)
        return WalkTotals(graph.adjacency, sequence, seed, walkers, STEP_BUDGET)
    return WalkTotals(graph.adjacency, Pairs(graph.components, pairs, key), seed, walkers, UNLIMITED)


def walked(graph: Graph, pairs: int | str | None = None, seed: int = 0) -> WalkTotals:
    """The flags and rewards of a graph in memory."""
    totals = start_totals(graph, pairs, seed)
    totals.walk_to(totals.sequence.count)
    return totals


def learn(
    writer: Writer,
    derive: Callable[[LearnedGraph], list[Derived]],
    *,
    pairs: int | str | None,
    hotspots: int | None,
    until_stable: bool,
    seed: int,
    engine: str,
) -> Learning:
    """Learn a stored network, and replace whatever it had learned before. `derive` gives what is stored with it."""
    snapshot, seed = writer.current(), whole_number("The seed", seed)
    engine = choose_engine(
        engine, small=snapshot.nodes <= SMALL_NETWORK and pairs is None and not until_stable
    )
    if hotspots is not None:
        whole_number("The number of hotspots", hotspots, 1)
        if hotspots > snapshot.nodes:
            raise InputError(
                f"{snapshot.name!r} has only {snapshot.nodes:,} nodes, too few for {hotspots:,} hotspots."
            )

    graph = snapshot.topology
    walkers = cypher_walkers(snapshot) if engine == "cypher" else memory_walkers
    notes, curve = [], None
    if until_stable:
        totals = start_totals(graph, MOST_PAIRS if pairs is None else pairs, seed, walkers)
        totals.budget = STEP_BUDGET if pairs is None else UNLIMITED
        curve = convergence.walk_until_stable(totals, hotspots)
        notes.append(convergence.describe_curve(curve))
    else:
        totals = start_totals(graph, pairs, seed, walkers)
        totals.walk_to(totals.sequence.count)
    if totals.out_of_budget:
        notes.append(
            f"Walks are long here: the default budget of {STEP_BUDGET:,} steps covered only "
            f"{counted(totals.pairs, 'pair')}. Pass --pairs to walk more."
        )

    learned = LearnedGraph.of(graph, totals.flags, totals.rewards, hotspots)
    if len(learned.hotspots) < (wanted := len(hotspots_of(totals.flags, hotspots))):
        cause = f"The paths between {wanted:,} hotspots are too long to store; those of {len(learned.hotspots):,} fit"
        if hotspots is not None:
            raise InputError(f"{cause}. Ask for fewer.")
        notes.append(f"{cause}, so those were kept.")

    facts = LearningFacts(
        pairs=totals.pairs, steps=totals.steps, hotspots=len(learned.hotspots), engine=engine, seed=seed
    )
    store_learned(writer, learned, facts, derive(learned))
    return Learning(**facts, notes=tuple(notes), curve=curve)


def stability(
    graph: Graph, *, seeds: int, pairs: int | str | None, hotspots: int | None
) -> convergence.Stability:
    """Learn several times with different seeds, store nothing, and compare the hotspots."""
    whole_number("The number of seeds", seeds, 2)
    runs = [hotspots_of(walked(graph, pairs, seed).flags, hotspots) for seed in range(seeds)]
    return convergence.Stability.of(runs, graph.names)
