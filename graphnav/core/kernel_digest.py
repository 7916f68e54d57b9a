"""A digest of all that Numba compiles into a kernel from other files: functions, constants and record layouts."""

import hashlib
from collections.abc import Callable, Iterator
from enum import Enum
from numbers import Number
from types import CodeType, ModuleType
from typing import Any

import numpy as np


def imports_digest(function: Callable[..., Any], options: object) -> str:
    """Digest `options` and what the function's module has imported, following calls to any depth.

    The whole module counts, because the function may call one that is defined further down.
    """
    package = function.__module__.partition(".")[0]
    seen: set[int] = set()

    def describe(value: Any) -> Iterator[object]:
        if isinstance(value, Number | str | bytes | Enum | np.generic | np.dtype):
            yield value
        elif isinstance(value, np.ndarray):
            yield value.dtype, value.shape, value.tobytes()
        elif isinstance(value, tuple | frozenset):
            yield [
                list(describe(item))
                for item in (value if isinstance(value, tuple) else sorted(value, key=repr))
            ]
        elif isinstance(value, type):
            yield value.__name__, getattr(value, "_fields", ())
            if issubclass(value, tuple):  # A NamedTuple's fields may be NamedTuples too.
                yield from members(getattr(value, "__annotations__", {}))
            elif issubclass(value, Enum):
                yield list(value)
        elif isinstance(value, CodeType):
            yield value.co_code, value.co_names, value.co_varnames
            yield from describe(value.co_consts)
        elif id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, ModuleType):
                yield from members(vars(value) if value.__name__.partition(".")[0] == package else {})
            elif source := getattr(value, "__dict__", {}).get("py_func"):
                yield from describe((source.__code__, source.__defaults__))
                yield from members({name: source.__globals__.get(name) for name in _names(source.__code__)})

    def members(namespace: dict[str, Any]) -> Iterator[object]:
        for name, value in sorted(namespace.items()):
            if not name.startswith("__") and (description := list(describe(value))):
                yield name, description

    return hashlib.sha256(repr([options, *members(function.__globals__)]).encode()).hexdigest()[:12]


def _names(code: CodeType) -> Iterator[str]:
    """The global names that code may use, those of its comprehensions and inner functions included."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
