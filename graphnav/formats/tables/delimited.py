"""The lines of delimited text: comments, the separator, quotes and line numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from graphnav.errors import InputError
from graphnav.formats.files import File
from graphnav.formats.tables.cells import clean
from graphnav.formats.tables.headers import is_number, named_ends

SPACES = " "
SAMPLE_LINES = 200

_SPELLED = {"tab": "\t", r"\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
_QUOTED = rb'"(?<![^\r\n\t ,;|]")[^"]*+(?:""[^"]*+)*+"'


def numbered_lines(data: bytes) -> Iterator[tuple[int, int, str]]:
    """Lazily give each line's number, offset and text."""
    offset = 0
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(data), "latin-1", newline=""), 1):
        yield number, offset, line.encode("latin-1").decode(errors="replace").rstrip("\r\n")
        offset += len(line)


def sample_lines(data: bytes) -> list[tuple[int, int, str]]:
    """The first lines that are not blank."""
    return list(islice((line for line in numbered_lines(data) if line[2].strip()), SAMPLE_LINES))


def without_comments(file: File) -> tuple[bytes, list[tuple[int, str]]]:
    """Blank the comment lines, and give them with their offsets.

    A line that starts with # or % is a comment, unless the mark starts a name: a URL escape such as %C3,
    or a hashtag in a file that has a header or has hashtags in other columns too.
    """
    data = file.data
    # Looking for one byte is much faster than looking for several.
    last = max((data.rfind(mark) for mark in (b"#", b"%", b"```", b"sep=") if mark[-1] in data), default=-1)
    if last < 0:
        return data, []
    end = found.end() if (found := re.compile(rb"[\r\n]").search(data, last)) else len(data)
    head = data[:end]
    marks = [rb"#(?!\w)" if _has_hashtags(head) else b"#", rb"%(?![0-9A-F]{2})", b"```", rb"sep=.(?![^\r\n])"]
    comment = rb"(?<![^\r\n])[ \t]*+((?:%b)[^\r\n]*)" % b"|".join(marks).replace(rb"\w", rb"[\w\x80-\xff]")
    comments: list[tuple[int, str]] = []

    def blank(match: re.Match[bytes]) -> bytes:
        if match[1] is None:
            return match[0]
        comments.append((match.start(), match[1].decode()))
        return b" " * len(match[0])

    if re.search(rb"[\r\n][ \t]*+[#%`]", head) or re.match(comment, head):
        data = re.sub(comment + b"|" + _QUOTED, blank, head if b'"' not in head else data)
        data += file.data[len(data) :]
    return data, comments


def _has_hashtags(data: bytes) -> bool:
    first = next((text for _, _, text in numbered_lines(data) if text.strip()), "")
    if re.match(r"[^#%].*[,;\t]", first) and named_ends(re.split(r"[,;\t]", first)):
        return True
    return bool(re.search(rb"(?m)^(?![#%]\W)[^\s,;]++(?:[,;\t] ?| (?<!\d ))#[^\s#]++(?! [a-z])", data))


def choose_separator(lines: Sequence[str], given: str | None) -> str:
    """The given separator, or the one that splits most lines into the same number of cells."""
    if given is not None:
        separator = _SPELLED.get(given.lower(), given)
        if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
            raise InputError(f"The separator must be one ASCII character, 'tab' or 'space', not {given!r}.")
        return separator
    # The header of an edge list or of an exported node table shows the separator.
    for separator in ",\t;|":
        if named_ends(split_line(lines[0], separator)) or re.match(f"name([{separator}]|$)", lines[0]):
            return separator
    # Lists of numbers mix tabs and spaces freely.
    if all(len(cells := line.split()) > 1 and all(map(is_number, cells)) for line in lines[1:] or lines):
        gaps = any(re.search(r"^\t|\t\t|\t$", line) for line in lines)
        if not gaps and not all("\t" in line and " " not in line for line in lines[1:] or lines):
            return SPACES

    def agreement(separator: str) -> int:
        widths = Counter(len(split_line(line, separator)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;,|", key=agreement)
    if best == "\t":
        return best if agreement(best) >= max(agreement(SPACES), 1) else SPACES
    holding = sum(best in line for line in lines)
    titled = any(named_ends(split_line(line, best)) for line in lines[:20])
    return best if 2 * holding >= len(lines) or titled else SPACES


def split_line(line: str, separator: str) -> list[str]:
    """Split one line as `read_cells` would."""
    if separator == SPACES:
        line = line.replace("\t", " ").strip()
    try:
        return [clean(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error:  # A cell is longer than the csv module takes.
        return line.split(separator)


def split_first_row(data: bytes) -> tuple[bytes, bytes]:
    """The first row, which may run over several lines within quotes, and the rest."""
    row = re.match(rb"(?:%b|[^\r\n])*+(?:\r\n?|\n)?" % _QUOTED, data)
    end = row.end() if row else 0
    return data[:end], data[end:]


def with_line_feeds(data: bytes) -> bytes:
    """pandas mistakes a lone CR before a space. A line break within quotes is text, and stays as it is."""
    if b"\r" not in data:
        return data
    if b'"' not in data:
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.count(b"\r") > data.count(b"\r\n"):
        return re.sub(rb"(%b)|\r\n?" % _QUOTED, lambda match: match[1] or b"\n", data)
    return data
