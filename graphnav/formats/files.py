"""A file or standard input, unpacked and decoded, and errors that name it and the line."""

import codecs
import os
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from graphnav.errors import InputError
from graphnav.formats.archives import MAX_BYTES, unpack

FilePath = str | os.PathLike[str]

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zip")
LINE_END = re.compile(r"\r\n?|\n")

_BINARY_FORMATS = {"parquet": rb"PAR1[\x00-\x1f]", "excel": rb"PK\x03\x04|\xd0\xcf\x11\xe0"}
_NOT_READ = {
    "a tar archive. Unpack it, and load the network's file": rb".{257}ustar[\0 ]",
    "a 7z, RAR or Zstandard archive. Unpack it first": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "a PDF or an image, not a network's data": rb"%PDF-\d|\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a pickle or a NumPy, MATLAB, HDF5, Feather or R file. Save the network as CSV or GraphML": (
        rb"\x80[\x02-\x05]|\x93NUMPY|MATLAB \d|\x89HDF|ARROW1\0|RDX\d\n|X\n\0"
    ),
    "an SQLite database. Save the table as CSV": rb"SQLite format 3\0",
    "a Git LFS pointer. Fetch the file itself": rb"version https://git-lfs",
}


@dataclass(frozen=True)
class File:
    """The content of a file, in UTF-8 unless it is `binary`. `suffix` is that of `plain_suffix`."""

    name: str
    suffix: str
    data: bytes
    binary: str | None = None
    """The format of a file that is not text."""
    notes: tuple[str, ...] = ()

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {cause}")

    def line_at(self, offset: int) -> int:
        return count_line_ends(self.data[:offset]) + 1

    @property
    def last_line(self) -> int:
        return self.line_at(len(self.data.rstrip()))

    def text(self) -> str:
        return self.data.decode()

    def lines(self) -> list[str]:
        return LINE_END.split(self.text())


def read_file(path: FilePath, encoding: str | None = None) -> File:
    """Read a path, or standard input for "-". Text is UTF-8, UTF-16 or Windows-1252, unless `encoding` is given.

    Raises:
        InputError: The file is missing, empty, damaged, past a limit, or of a kind that is not read.
    """
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read()
        elif Path(path).expanduser().stat().st_size > MAX_BYTES:
            raise InputError(f"{name}: the file is past the limit of {MAX_BYTES >> 30} GiB.")
        else:
            data = Path(path).expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    inner_name, data = unpack(name, data)
    file = File(name, plain_suffix(inner_name), data)
    for format, signature in _BINARY_FORMATS.items():
        if re.match(signature, data):
            return replace(file, binary=format)
    for what, signature in _NOT_READ.items():
        if re.match(signature, data, re.DOTALL):
            raise file.error(f"this is {what}.")
    file = _decoded(file, encoding)
    if not file.data or file.data.isspace():
        raise file.error("the file is empty.")
    if (offset := file.data.find(0)) >= 0:
        cause = "there is a NUL character. Remove it or, if the file is UTF-16, say --encoding utf-16-le."
        raise file.error(cause, file.line_at(offset))
    return file


def plain_suffix(name: FilePath) -> str:
    """The suffix that tells the format: ".csv" for "Edges.CSV.gz"."""
    path = PurePath(os.fspath(name).lower())
    return PurePath(path.stem).suffix if path.suffix in PACKED_SUFFIXES else path.suffix


def count_line_ends(data: bytes) -> int:
    return data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")


def _decoded(file: File, encoding: str | None) -> File:
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    declared = re.match(rb"<\?xml[^>]*encoding=[\"'](?!(?i:utf))([\w.-]+)", file.data)
    encoding = encoding or (declared[1].decode() if declared else _encoding_of(file.data))
    try:
        data = file.data.decode(encoding).lstrip("\ufeff").encode()
    except LookupError:
        raise file.error(f"there is no encoding {encoding!r}. Try --encoding utf-8 or cp1252.") from None
    except UnicodeError as error:
        cause = f"this is not {encoding} text. Name its encoding with --encoding, or save it as UTF-8."
        raise file.error(cause, file.line_at(getattr(error, "start", 0))) from None
    standard = codecs.lookup(encoding).name
    if standard.startswith("utf-8"):
        return replace(file, data=data)
    known_as = {"cp1252": "Windows-1252"}.get(standard, standard.upper())
    return replace(
        file,
        data=data,
        notes=(
            f"Read {os.fsencode(file.name).decode(errors='replace')} as {known_as}. --encoding overrules that.",
        ),
    )


def _encoding_of(data: bytes) -> str:
    """Valid UTF-8 is never second-guessed. Given a free choice, the detector garbles short files."""
    try:
        data.decode()
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        match = from_bytes(data, cp_isolation=["utf_16", "cp1252"], threshold=0.6).best()
        # UTF-8 with a damaged byte is also valid Windows-1252, with every other accent garbled.
        if match and (match.bom or (match.encoding == "cp1252" and data.decode(errors="ignore").isascii())):
            return match.encoding
    return "UTF-8"
