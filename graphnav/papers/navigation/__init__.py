"""The experiments of "A Navigation Algorithm Inspired by Human Navigation", and its open questions.

The paper words most claims loosely, so each row of the table states the criterion that it was judged by.
"""

from collections.abc import Iterator

from graphnav.papers.findings import Claim, Run
from graphnav.papers.navigation import flags, kinds, learning, lengths, places


def run_experiments(run: Run) -> Iterator[Claim]:
    yield from flags.examine(run)
    yield from lengths.examine_degree_search(run)
    yield from lengths.examine_sizes(run)
    yield from places.examine_reruns(run)
    yield from learning.examine_centre_strategic(run)
    yield from learning.examine_convergence(run)
    yield from places.examine_shapes(run)
    yield from kinds.examine(run)
