"""The learning phase: walk, choose the hotspots, and store what was learned."""

from dataclasses import dataclass

import pandas as pd

from graphnav.display import Displayed
from graphnav.engines.choice import choose_engine
from graphnav.errors import InputError, whole_number
from graphnav.graph import Graph
from graphnav.navigation import convergence, storage
from graphnav.navigation.hotspots import hotspots_of
from graphnav.navigation.navigator import Guide
from graphnav.navigation.pairs import MOST_PAIRS, Pairs
from graphnav.navigation.tally import UNLIMITED, Tally, Walkers, cypher_walkers, memory_walkers
from graphnav.rules.randomness import stream
from graphnav.store.writing import Writer
from graphnav.words import counted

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


def start_tally(graph: Graph, pairs: int | str | None, seed: int, walkers: Walkers = memory_walkers) -> Tally:
    """A tally that has yet to walk. By default it has 10 pairs a node, at least 100,000, and a step budget."""
    key = stream(seed, "pairs")
    if pairs is None:
        sequence = Pairs.up_to(graph.components, max(FEWEST_PAIRS, PAIRS_A_NODE * len(graph.names)), key)
        return Tally(graph.adjacency, sequence, seed, walkers, STEP_BUDGET)
    return Tally(graph.adjacency, Pairs(graph.components, pairs, key), seed, walkers, UNLIMITED)


def walked(graph: Graph, pairs: int | str | None = None, seed: int = 0) -> Tally:
    """The flags and rewards of a graph in memory."""
    tally = start_tally(graph, pairs, seed)
    tally.walk_to(tally.sequence.count)
    return tally


def learn(
    writer: Writer,
    *,
    pairs: int | str | None,
    hotspots: int | None,
    until_stable: bool,
    seed: int,
    engine: str,
) -> Learning:
    """Learn a stored network, and replace whatever it had learned before."""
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

    graph = snapshot.outline
    walkers = cypher_walkers(snapshot) if engine == "cypher" else memory_walkers
    notes, curve = [], None
    if until_stable:
        tally = start_tally(graph, MOST_PAIRS if pairs is None else pairs, seed, walkers)
        tally.budget = STEP_BUDGET if pairs is None else UNLIMITED
        curve = convergence.walk_until_stable(tally, hotspots)
        notes.append(convergence.describe_curve(curve))
    else:
        tally = start_tally(graph, pairs, seed, walkers)
        tally.walk_to(tally.sequence.count)
    if tally.out_of_budget:
        notes.append(
            f"Walks are long here: the default budget of {STEP_BUDGET:,} steps covered only "
            f"{counted(tally.pairs, 'pair')}. Pass --pairs to walk more."
        )

    guide = Guide.of(graph, tally.flags, tally.rewards, hotspots)
    if len(guide.hotspots) < (wanted := len(hotspots_of(tally.flags, hotspots))):
        cause = f"The paths between {wanted:,} hotspots are too long to store; those of {len(guide.hotspots):,} fit"
        if hotspots is not None:
            raise InputError(f"{cause}. Ask for fewer.")
        notes.append(f"{cause}, so those were kept.")

    learning = Learning(tally.pairs, tally.steps, len(guide.hotspots), engine, seed, tuple(notes), curve)
    facts = {
        "pairs": tally.pairs,
        "steps": tally.steps,
        "hotspots": learning.hotspots,
        "engine": engine,
        "seed": seed,
    }
    storage.store(writer, graph, tally.flags, guide, facts)
    return learning


def stability(
    graph: Graph, *, seeds: int, pairs: int | str | None, hotspots: int | None
) -> convergence.Stability:
    """Learn several times with different seeds, store nothing, and compare the hotspots."""
    whole_number("The number of seeds", seeds, 2)
    runs = [hotspots_of(walked(graph, pairs, seed).flags, hotspots) for seed in range(seeds)]
    return convergence.Stability.of(runs, graph.names)
