"""Temporary files that must not outlast the program, even if it exits without unwinding."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_drafts: set[Path] = set()


@contextmanager
def temporary(paths: Iterable[Path]) -> Iterator[None]:
    """Delete whichever of these files exist when the block ends, or when `delete_drafts` is called."""
    own = set(paths)
    _drafts.update(own)
    try:
        yield
    finally:
        _delete(own)
        _drafts.difference_update(own)


def delete_drafts() -> None:
    """Delete the files of every open `temporary` block."""
    _delete(_drafts.copy())


def _delete(paths: set[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
