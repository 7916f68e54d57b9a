"""The strategies by name, and what each needs."""

import shlex

from graphnav.engines.choice import choose_engine
from graphnav.errors import NotLearnedError, require_one_of
from graphnav.store.snapshot import Snapshot

LEARNED = ("greedy", "landmark")
BASELINES = ("one-way", "two-way", "degree")
STRATEGIES = (*LEARNED, "shortest", *BASELINES)
SMALL_BATCH = 200
LONGEST_STORED_CLIMB = 64


def require_learned(snapshot: Snapshot) -> None:
    """Refuse a network that has no hotspots and rewards."""
    if "learning_pairs" not in snapshot.entry:
        raise NotLearnedError(
            f"{snapshot.name!r} has not been learned yet. Run `graphnav learn {shlex.quote(snapshot.name)}` first."
        )


def guided_components(snapshot: Snapshot, strategy: str) -> list[int] | None:
    """The components where a learned strategy has something to go by, and None for one that works anywhere.

    Elsewhere `shortest` stands in for it.
    """
    require_one_of("strategy", strategy, STRATEGIES)
    if strategy not in LEARNED:
        return None
    require_learned(snapshot)
    components: list[int] = snapshot.entry[f"nav_{strategy}_components"]
    return components


def runs_in_memory(
    snapshot: Snapshot, strategy: str, engine: str, pairs: int, *, single: bool = False
) -> bool:
    """Whether the memory engine is to find these paths. The baselines exist nowhere else.

    A `single` path is checked against the database anyway, and gains nothing from a network in memory.
    """
    small = single or (pairs <= SMALL_BATCH and not snapshot.is_in_memory)
    if strategy == "greedy" and (climb := snapshot.entry.get("nav_mean_climb", 0)) > LONGEST_STORED_CLIMB:
        # A move in Cypher takes as long as reading 30 edges, and 10,000 as long as starting the memory engine.
        small &= 2 * pairs * climb <= 10_000 + snapshot.edges // 30
    return choose_engine(engine, small=small) == "memory" or strategy in BASELINES
