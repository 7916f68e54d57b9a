"""Compiling with Numba. Importing this module does not import Numba."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from graphnav.core.progress import log

Function = TypeVar("Function", bound=Callable[..., Any])

_KERNEL_OPTIONS = {"nogil": True, "error_model": "numpy"}
_HELPER_OPTIONS = {"forceinline": True, "error_model": "numpy"}

_unregistered: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk. A kernel runs without the interpreter lock."""
    import numba

    from graphnav.core.kernel_digest import imports_digest

    _register_helpers()
    # Numba notices a change in the kernel's own file only. It names its cache files after the function,
    # so a digest in that name makes it notice the rest.
    function.__qualname__ += "_" + imports_digest(function, (_KERNEL_OPTIONS, _HELPER_OPTIONS))
    try:
        compiled = numba.njit(cache=True, **_KERNEL_OPTIONS)(function)
    except RuntimeError:  # Numba can write to none of its cache folders.
        _note_missing_cache()
        compiled = numba.njit(**_KERNEL_OPTIONS)(function)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Let kernels call a function. It stays plain Python for every other caller, so both engines can share it."""
    function.py_func = function  # type: ignore[attr-defined]  # As on a kernel, for `imports_digest`.
    _unregistered.append(function)
    if "numba" in sys.modules:
        _register_helpers()
    return function


def _register_helpers() -> None:
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(**_HELPER_OPTIONS)(_unregistered.pop())


@cache
def _note_missing_cache() -> None:
    log.info(
        "Compiled code cannot be kept, so each run compiles it again. Set NUMBA_CACHE_DIR to a writable folder."
    )
