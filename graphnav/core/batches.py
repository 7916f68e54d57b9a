"""Cutting work into batches, and running them concurrently."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

Job = TypeVar("Job")
Result = TypeVar("Result")


def spans(total: int, size: int) -> Iterator[slice]:
    """Cut `range(total)` into slices of at most `size`."""
    return (slice(start, min(start + size, total)) for start in range(0, total, size))


def in_threads(
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int
) -> Generator[Result, None, None]:
    """Map `work` over `jobs`, in order. Only a few jobs are submitted ahead of the result that is awaited."""
    with _pool(threads) as pool:
        yield from _results((pool.submit(work, job) for job in jobs), ahead=2 * threads)


def side_by_side(work: Callable[[Job], Result], queues: Sequence[Iterable[Job]]) -> Iterator[Result]:
    """Map `work` over several queues at once. A job begins only when the one before it in its queue has succeeded."""
    latest: dict[int, Future[Result]] = {}

    def after(earlier: "Future[Result] | None", job: Job) -> Result:
        if earlier:
            earlier.result()
        return work(job)

    def submitted() -> "Iterator[Future[Result]]":
        for jobs in zip_longest(*queues):
            for queue, job in enumerate(jobs):
                if job is not None:
                    latest[queue] = pools[queue].submit(after, latest.get(queue), job)
                    yield latest[queue]

    with ExitStack() as stack:
        pools = [stack.enter_context(_pool(1)) for _ in queues]
        yield from _results(submitted(), ahead=2 * len(queues))


@contextmanager
def _pool(threads: int) -> "Iterator[ThreadPoolExecutor]":
    """Ctrl-C does not wait for the running jobs, which end in the background."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield pool
    finally:
        pool.shutdown(wait=not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)


def _results(futures: "Iterator[Future[Result]]", ahead: int) -> Iterator[Result]:
    pending = deque(islice(futures, ahead))
    while pending:
        pending.extend(islice(futures, 1))
        yield pending.popleft().result()


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Pause the cyclic garbage collector. Making a million small lists costs three times as much with it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This moves the new lists to the oldest generation, which spares them the next young collections.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
