"""Which character separates the cells of delimited text."""

import io
import re
from collections import Counter
from itertools import islice

from graphnav.errors import InputError
from graphnav.formats.tables.headers import is_number, named_ends

SPACES = " "
"""Any run of spaces and tabs."""
SAMPLE_LINES = 200

_SPELLED = {"tab": "\t", r"\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}


def sample_lines(data: bytes) -> list[str]:
    """The first lines that are neither blank nor comments, with quoted text reduced to its letters."""
    lines = (line.rstrip("\n") for line in io.TextIOWrapper(io.BytesIO(data), "utf-8") if line.strip())
    sample = list(
        islice((line for line in lines if not re.match(r"\s*([#%]|```|sep=.$)", line)), SAMPLE_LINES)
    )
    sample = sample or data[: 1 << 16].decode(errors="ignore").splitlines()
    return [re.sub(r'"[^"]*"', lambda quoted: re.sub(r"\W", "_", quoted[0]), line) for line in sample]


def choose_separator(data: bytes, given: str | None) -> str:
    """The given separator, or the header's, or the one that splits most lines into the same number of cells."""
    if given is not None:
        separator = _SPELLED.get(given.lower(), given)
        if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
            raise InputError(f"The separator must be one ASCII character, 'tab' or 'space', not {given!r}.")
        return separator
    lines = sample_lines(data)
    for separator in ",\t;|":
        if named_ends(lines[0].split(separator)) or re.match(f"_?(name|id)_?[{separator}]|name$", lines[0]):
            return separator
    # Lists of numbers mix tabs and spaces freely. Only tabs can leave a cell empty.
    rows = lines[1:] or lines
    if all(len(cells := line.split()) > 1 and all(map(is_number, cells)) for line in rows):
        only_tabs = all("\t" in line and " " not in line for line in rows)
        return "\t" if only_tabs or any(re.search(r"^\t|\t\t|\t$", line) for line in lines) else SPACES

    def agreement(separator: str) -> int:
        widths = Counter(len(line.split(None if separator == SPACES else separator)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;,|", key=agreement)
    titled = any(named_ends(line.split(best)) for line in lines[:20])
    if best == "\t":
        return best if titled or agreement(best) >= max(agreement(SPACES), 1) else SPACES
    return best if titled or 2 * sum(best in line for line in lines) >= len(lines) else SPACES


def list_separator(data: bytes) -> str:
    """The separator of lines that list any number of names."""
    lines = [line.strip() for line in sample_lines(data)]
    holding = {mark: sum(mark in line for line in lines) for mark in "\t;,"}
    best = max(holding, key=holding.__getitem__)
    return best if 2 * holding[best] >= max(1, sum(" " in line for line in lines)) else SPACES
