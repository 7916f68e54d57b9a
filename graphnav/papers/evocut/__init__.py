"""The experiments of "EvoCut: a new generalization of Albert-Barabási model" (arXiv 1803.00263).

The paper's text gives no start, size or radius, so each claim is tried over several.
"""

from collections.abc import Iterator

from graphnav.papers.evocut import degrees, hierarchy, large_radii, older_models
from graphnav.papers.evocut.sweep import grow_sweep
from graphnav.papers.findings import Claim, Run


def run_experiments(run: Run) -> Iterator[Claim]:
    sweep = grow_sweep(run)
    yield from degrees.examine(run, sweep)
    yield from large_radii.examine(run, sweep)
    yield from older_models.examine(run, sweep)
    yield from hierarchy.examine(run)
