"""Unpacking gzip, bzip2, xz and zip within limits on size."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from typing import IO

from graphnav.errors import InputError

MAX_BYTES = 16 << 30
# Real networks compress about 3 to 50 times. Anything may unpack to ALLOWED_BYTES.
MAX_COMPRESSION_RATIO = 400
ALLOWED_BYTES = 16 << 20

ZIP = (b"PK\3\4", b"PK\5\6")
DAMAGE = (EOFError, OSError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


def unpack(name: str, data: bytes) -> tuple[str, bytes]:
    """The name and content of what an archive holds. Other data, office documents included, is left as it is.

    Raises:
        InputError: The archive is damaged, holds several files, or is past a limit.
    """
    packed = io.BytesIO(data)
    try:
        if data.startswith(b"\x1f\x8b"):
            return name, read_within_limits(name, gzip.GzipFile(fileobj=packed), packed)
        if re.match(rb"BZh[1-9](1AY&SY|\x17rE8P)", data):
            return name, read_within_limits(name, bz2.BZ2File(packed), packed)
        if data.startswith(b"\xfd7zXZ\0"):
            return name, read_within_limits(name, lzma.LZMAFile(packed), packed)
        if data.startswith(ZIP):
            archive = zipfile.ZipFile(packed)
            if {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist()):
                member = _only_member(name, archive)
                return member.filename, read_within_limits(name, open_member(name, archive, member), packed)
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(f"{name}: the archive is cut off or damaged ({error}). Fetch it again.") from None
    return name, data


def open_member(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile unpacks its other methods in steps of any size, which would slip past the limits.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name}: the archive is not packed with deflate. Unpack it first.")
    return archive.open(member)


def read_within_limits(name: str, stream: IO[bytes] | io.BufferedIOBase, packed: io.BytesIO) -> bytes:
    unpacked = io.BytesIO()
    with stream:
        while chunk := stream.read(1 << 20):
            unpacked.write(chunk)
            require_plausible_size(name, unpacked.tell(), packed.tell())
    return unpacked.getvalue()


def require_plausible_size(name: str, unpacked: int, packed: int) -> None:
    if unpacked > min(MAX_BYTES, ALLOWED_BYTES + MAX_COMPRESSION_RATIO * packed):
        raise InputError(
            f"{name}: the file unpacks to over {MAX_COMPRESSION_RATIO} times its size or {MAX_BYTES >> 30} GiB, "
            "like a compression bomb. If you trust it, unpack it or save it as CSV first."
        )


def _only_member(name: str, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    packaging = re.compile(r"(^|/)(__MACOSX/|readme|licen[cs]e|\.DS_Store|$)", re.IGNORECASE)
    members = [member for member in archive.infolist() if not packaging.search(member.filename)]
    if len(members) != 1:
        raise InputError(f"{name}: the archive holds {len(members)} files. Unpack it, and load one of them.")
    return members[0]
