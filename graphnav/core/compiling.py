"""Compiling with Numba. Importing this module does not import Numba."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_unregistered: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk. A kernel runs without the interpreter lock."""
    import numba

    _register_helpers()
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def helper(function: Function) -> Function:
    """Let kernels call a function. It stays plain Python for every other caller, so both engines can share it."""
    _unregistered.append(function)
    if "numba" in sys.modules:
        _register_helpers()
    return function


def _register_helpers() -> None:
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(error_model="numpy", forceinline=True)(_unregistered.pop())
