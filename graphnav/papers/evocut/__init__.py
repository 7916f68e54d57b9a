"""The experiments of "EvoCut: a new generalization of Albert-Barabási model" (arXiv 1803.00263).

The paper's text gives no start, size or radius, so each claim is tried over several.
"""

from collections.abc import Iterator

from graphnav.papers.evocut import degrees, hierarchy, large_radii, older_models
from graphnav.papers.evocut.sweep import grow_sweep
from graphnav.papers.findings import Claim, Study


def run_experiments(study: Study) -> Iterator[Claim]:
    sweep = grow_sweep(study)
    yield from degrees.examine(study, sweep)
    yield from large_radii.examine(study, sweep)
    yield from older_models.examine(study, sweep)
    yield from hierarchy.examine(study)
