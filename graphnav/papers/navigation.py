"""The experiments of "A Navigation Algorithm Inspired by Human Navigation", and its open questions.

The paper words most claims loosely, so each row of the table states the criterion that it was judged by.
"""

from collections.abc import Iterator

from graphnav.papers import (
    navigation_flags,
    navigation_kinds,
    navigation_learning,
    navigation_lengths,
    navigation_places,
)
from graphnav.papers.findings import Claim, Run


def run_experiments(run: Run) -> Iterator[Claim]:
    yield from navigation_flags.examine(run)
    yield from navigation_lengths.examine_degree_search(run)
    yield from navigation_lengths.examine_sizes(run)
    yield from navigation_places.examine_reruns(run)
    yield from navigation_learning.examine_centre_strategic(run)
    yield from navigation_learning.examine_convergence(run)
    yield from navigation_places.examine_shapes(run)
    yield from navigation_kinds.examine(run)
