"""Cutting work into batches, and running them side by side."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def spans(total: int, size: int) -> Iterator[slice]:
    """Cut `range(total)` into slices of at most `size`."""
    return (slice(start, min(start + size, total)) for start in range(0, total, size))


def in_threads(
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int
) -> Generator[Result, None, None]:
    """Map `work` over `jobs`, in order and only a few ahead.

    Ctrl-C does not wait for the running jobs, which end in the background.
    """
    from concurrent.futures import Future, ThreadPoolExecutor

    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Making a million small lists costs three times as much while the collector keeps scanning them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
