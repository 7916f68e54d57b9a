"""The strategies by name, and what each needs."""

import shlex

from graphnav.errors import NotLearnedError, require_one_of
from graphnav.store.snapshot import Snapshot

LEARNED = ("greedy", "landmark")
BASELINES = ("one-way", "two-way", "degree")
STRATEGIES = (*LEARNED, "shortest", *BASELINES)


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
