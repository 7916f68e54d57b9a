"""Spreading kernels over the cores."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TypeVar

import numba

from graphnav.core.batches import in_threads

JOB_SECONDS = 0.05

Job = TypeVar("Job")
Result = TypeVar("Result")


def thread_count() -> int:
    """Every core, unless NUMBA_NUM_THREADS says otherwise."""
    return int(numba.config.NUMBA_NUM_THREADS)


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Generator[Result, None, None]:
    """Map `work` over `jobs` on every core, in order."""
    return in_threads(work, jobs, thread_count())


def in_timed_slices(work: Callable[[slice], Result], span: slice) -> Generator[Result, None, None]:
    """Map `work` over slices of `span` on every core, sized as it goes to last a moment each.

    One pair of nodes may cost a microsecond or a second, so no fixed size suits every network.
    """
    size, start = 1, span.start

    def timed(part: slice) -> Result:
        nonlocal size
        began = time.perf_counter()
        result = work(part)
        fitting = (part.stop - part.start) * JOB_SECONDS / max(time.perf_counter() - began, 1e-6)
        size = max(1, min(int(fitting), 32 * (part.stop - part.start)))
        return result

    def parts() -> Iterator[slice]:
        nonlocal start
        while start < span.stop:
            share = max((span.stop - span.start) // (4 * thread_count()), 256)
            part = slice(start, min(start + min(size, share), span.stop))
            start = part.stop
            yield part

    return in_parallel(timed, parts())
