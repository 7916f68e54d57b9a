"""Putting files in place whole, or not at all."""

import bz2
import gzip
import io
import lzma
import secrets
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from graphnav.core.drafts import temporary
from graphnav.errors import ConflictError, InputError

_PACKERS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.open, compresslevel=6),
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def require_writable(path: Path, replace: bool) -> None:
    """Refuse a place where no file can go, or where one is that may not be replaced."""
    with writing_to(path):
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a plain file. Choose another name.")
        if path.exists() and not replace:
            raise ConflictError(f"{path} exists. Choose another name, or overwrite it with --replace.")


def write_all(writers: Mapping[Path, Callable[[TextIO], None]], replace: bool) -> None:
    """Write every file under another name before any takes its own, so that a failure loses nothing."""
    for path in writers:
        require_writable(path, replace)
    drafts = {path: path.resolve().with_name(f".graphnav-{secrets.token_hex(8)}.part") for path in writers}
    with writing_to(next(iter(writers))), temporary(list(drafts.values())):
        for path, write in writers.items():
            with _text_stream(drafts[path], path) as stream:
                write(stream)
        for path, draft in drafts.items():
            draft.replace(path.resolve())


@contextmanager
def writing_to(path: str | Path) -> Iterator[None]:
    """Turn the system's refusal to write a file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


@contextmanager
def _text_stream(draft: Path, path: Path) -> Iterator[TextIO]:
    with ExitStack() as stack:
        stream: Any = stack.enter_context(draft.open("xb"))
        if path.exists():
            draft.chmod(path.stat().st_mode)
        if path.suffix.lower() == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED))
            stream = archive.open(path.stem, "w", force_zip64=True)
        elif pack := _PACKERS.get(path.suffix.lower()):
            stream = pack(stream, "wb")
        yield stack.enter_context(io.TextIOWrapper(stream, "utf-8", newline=""))
