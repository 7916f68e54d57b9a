"""The experiments of "A Navigation Algorithm Inspired by Human Navigation", and its open questions.

The paper words most claims loosely, so each row of the table states the criterion that it was judged by.
"""

from collections.abc import Iterator

from graphnav.papers.findings import Claim, Study
from graphnav.papers.navigation import (
    flag_curves,
    hotspot_locations,
    hub_orders,
    learning_curves,
    network_kinds,
    path_lengths,
)


def run_experiments(study: Study) -> Iterator[Claim]:
    yield from flag_curves.examine(study)
    yield from path_lengths.examine_degree_search(study)
    yield from path_lengths.examine_sizes(study)
    yield from hotspot_locations.examine_reruns(study)
    yield from learning_curves.examine_centre_strategic(study)
    yield from learning_curves.examine_convergence(study)
    yield from hotspot_locations.examine_shapes(study)
    yield from network_kinds.examine(study)
    yield from hub_orders.examine(study)
