"""A file or standard input as unpacked bytes, and errors that name it and the line."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from graphnav.errors import InputError

FilePath = str | os.PathLike[str]

MAX_BYTES = 16 << 30
# Real networks pack about 3 to 50 times. Anything may unpack to ALLOWED_BYTES.
MAX_COMPRESSION_RATIO = 400
ALLOWED_BYTES = 16 << 20

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zip")
LINE_END = re.compile(r"\r\n?|\n")
_DAMAGE = (EOFError, OSError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class File:
    """The unpacked content of a file. `suffix` is in lower case and leaves out that of the packing."""

    name: str
    suffix: str
    data: bytes

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {cause}")

    def line_at(self, offset: int) -> int:
        before = self.data[:offset]
        return before.count(b"\n") + before.count(b"\r") - before.count(b"\r\n") + 1

    @property
    def last_line(self) -> int:
        return self.line_at(len(self.data.rstrip()))

    def text(self) -> str:
        advice = "Save the file as UTF-8 text."
        try:
            text = self.data.decode()
        except UnicodeDecodeError as error:
            raise self.error(f"this is not UTF-8. {advice}", self.line_at(error.start)) from None
        if (offset := self.data.find(0)) >= 0:
            raise self.error(f"there is a NUL character. {advice}", self.line_at(offset))
        return text

    def lines(self) -> list[str]:
        return LINE_END.split(self.text())


def read_file(path: FilePath) -> File:
    """Read a path, or standard input for "-", and unpack gzip, bzip2, xz or zip.

    Raises:
        InputError: The file is missing, empty, damaged or past a limit.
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
    try:
        inner_name, data = _unpack(name, data)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{name}: the archive is cut off or damaged ({error}). Fetch it again.") from None
    file = File(name, plain_suffix(inner_name), data.removeprefix(codecs.BOM_UTF8))
    if not file.data or file.data.isspace():
        raise file.error("the file is empty.")
    if data[257:263] in (b"ustar\0", b"ustar "):
        raise file.error("this is a tar archive. Unpack it, and load the network's file.")
    return file


def plain_suffix(name: FilePath) -> str:
    """The suffix that tells the format: ".csv" for "Edges.CSV.gz"."""
    path = PurePath(os.fspath(name).lower())
    return PurePath(path.stem).suffix if path.suffix in PACKED_SUFFIXES else path.suffix


def _unpack(name: str, data: bytes) -> tuple[str, bytes]:
    packed = io.BytesIO(data)
    if data.startswith(b"\x1f\x8b"):
        return name, _read_within_limits(name, gzip.GzipFile(fileobj=packed), packed)
    if re.match(rb"BZh[1-9](1AY&SY|\x17rE8P)", data):
        return name, _read_within_limits(name, bz2.BZ2File(packed), packed)
    if data.startswith(b"\xfd7zXZ\0"):
        return name, _read_within_limits(name, lzma.LZMAFile(packed), packed)
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        archive = zipfile.ZipFile(packed)
        member = _only_member(name, archive)
        return member.filename, _read_within_limits(name, archive.open(member), packed)
    return name, data


def _only_member(name: str, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    packaging = re.compile(r"(^|/)(__MACOSX/|readme|licen[cs]e|\.DS_Store|$)", re.IGNORECASE)
    members = [member for member in archive.infolist() if not packaging.search(member.filename)]
    if any(member.filename in ("[Content_Types].xml", "mimetype") for member in members):
        raise InputError(f"{name}: this is a spreadsheet or an office document. Save it as CSV.")
    if len(members) != 1:
        raise InputError(f"{name}: the archive holds {len(members)} files. Unpack it, and load one of them.")
    # zipfile unpacks its other methods in steps of any size, which would slip past the limits.
    if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name}: the archive is not packed with deflate. Unpack it first.")
    return members[0]


def _read_within_limits(name: str, stream: IO[bytes] | io.BufferedIOBase, packed: io.BytesIO) -> bytes:
    unpacked = io.BytesIO()
    with stream:
        while chunk := stream.read(1 << 20):
            unpacked.write(chunk)
            if unpacked.tell() > min(MAX_BYTES, ALLOWED_BYTES + MAX_COMPRESSION_RATIO * packed.tell()):
                raise InputError(
                    f"{name}: the archive unpacks to over {MAX_COMPRESSION_RATIO} times its size or "
                    f"{MAX_BYTES >> 30} GiB, like a compression bomb. If you trust it, unpack it first."
                )
    return unpacked.getvalue()
