"""Which character separates the cells of delimited text."""

import io
import re
from collections import Counter
from itertools import islice

from graphnav.errors import InputError
from graphnav.formats.tables.cells import is_number
from graphnav.formats.tables.titles import named_ends, word

SPACES = " "
"""Any run of spaces and tabs."""
SAMPLE_LINES = 200
# A % before two hexadecimal digits starts a URL-encoded name.
COMMENT_MARK = r"^\s*(#|%[0-9A-F]?([^0-9A-F]|$)|```|sep=.$)"

_SPELLED = {"tab": "\t", r"\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}


def sample_lines(data: bytes) -> list[str]:
    """The first lines that are neither blank nor comments, with quoted text reduced to its letters."""
    lines = (line.rstrip("\n") for line in io.TextIOWrapper(io.BytesIO(data), "utf-8") if line.strip())
    plain = (line for line in lines if not re.match(COMMENT_MARK, line))
    sample = list(islice(plain, SAMPLE_LINES)) or data[: 1 << 16].decode(errors="ignore").splitlines()
    return [re.sub(r'"[^"]*"', lambda quoted: re.sub(r"\W", "_", quoted[0]), line) for line in sample]


def choose_separator(data: bytes, given: str | None) -> str:
    """The given separator, or the header's, or the one that splits most lines evenly, or else spaces."""
    if given is not None:
        separator = _SPELLED.get(given.lower(), given)
        if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
            raise InputError(f"The separator must be one ASCII character, 'tab' or 'space', not {given!r}.")
        return separator
    lines = sample_lines(data)

    def support(separator: str | None) -> tuple[bool, int]:
        rows = [cells for line in lines if len(cells := line.split(separator)) > 1]
        titled = any(named_ends(row) or word(row[0]) in ("id", "name") for row in rows[:20])
        return titled, max(Counter(map(len, rows)).values(), default=0)

    best = max("\t;,|", key=support)
    titled, even = support(best)
    if best != "\t":
        return best if titled or 2 * sum(best in line for line in lines) >= len(lines) else SPACES
    # Lists of numbers mix tabs and spaces freely, but only tabs can leave a cell empty.
    body = "\n".join(lines[1:] or lines)
    if " " in body and all(map(is_number, body.split())) and not re.search(r"(?m)^\t|\t\t|\t$", body):
        return SPACES
    return best if titled or even >= max(support(None)[1], 1) else SPACES


def list_separator(data: bytes) -> str:
    """The separator of lines that list any number of names."""
    lines = [line.strip() for line in sample_lines(data)]
    holding = {mark: sum(mark in line for line in lines) for mark in "\t;,"}
    best = max(holding, key=holding.__getitem__)
    return best if 2 * holding[best] >= max(1, sum(" " in line for line in lines)) else SPACES
