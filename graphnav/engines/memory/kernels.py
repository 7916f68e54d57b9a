"""How kernels are compiled, and how their work is spread over the cores."""

import importlib
import inspect
import pkgutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from graphnav import rules

Function = TypeVar("Function", bound=Callable[..., Any])
Job = TypeVar("Job")
Result = TypeVar("Result")


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk. A kernel runs without the interpreter lock."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def helper(function: Function) -> Function:
    """Let kernels call a function. It stays plain Python for every other caller."""
    return cast(Function, register_jitable(error_model="numpy", forceinline=True)(function))


def thread_count() -> int:
    """Every core, unless NUMBA_NUM_THREADS says otherwise."""
    return int(numba.config.NUMBA_NUM_THREADS)


def spans(total: int, size: int) -> Iterator[slice]:
    """Cut `range(total)` into slices of at most `size`."""
    return (slice(start, min(start + size, total)) for start in range(0, total, size))


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Map `work` over `jobs` on every core, in order and only a few ahead.

    Ctrl-C takes effect between jobs, so a job should last well under a second.
    """
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(thread_count())
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > 2 * thread_count():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


# The rules cannot register themselves: they must import without Numba.
for _found in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}."):
    for _, _rule in inspect.getmembers(importlib.import_module(_found.name), inspect.isfunction):
        if _rule.__module__ == _found.name:
            helper(_rule)
