"""How kernels are compiled, and how their work is spread over the cores."""

import importlib
import inspect
import pkgutil
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic, register_jitable

from graphnav import rules
from graphnav.batches import in_threads

JOB_SECONDS = 0.05

Function = TypeVar("Function", bound=Callable[..., Any])
Job = TypeVar("Job")
Result = TypeVar("Result")


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk. A kernel runs without the interpreter lock."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so is spared counting the references to each array it passes on."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function))


def helper(function: Function) -> Function:
    """Let kernels call a function. It stays plain Python for every other caller."""
    return cast(Function, register_jitable(error_model="numpy", forceinline=True)(function))


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, position: Any) -> Any:
    """In a kernel, `prefetch(array, position)` starts moving that item of a flat array into the cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        item = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.bitcast(item, pointer), word(0), word(3), word(1)])

    return numba.void(array, position), generate


def thread_count() -> int:
    """Every core, unless NUMBA_NUM_THREADS says otherwise."""
    return int(numba.config.NUMBA_NUM_THREADS)


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Generator[Result, None, None]:
    """Map `work` over `jobs` on every core, in order."""
    return in_threads(work, jobs, thread_count())


def paced(work: Callable[[slice], Result], span: slice) -> Generator[Result, None, None]:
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


# The rules cannot register themselves: they must import without Numba.
for _found in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}."):
    for _, _rule in inspect.getmembers(importlib.import_module(_found.name), inspect.isfunction):
        if _rule.__module__ == _found.name:
            helper(_rule)
