"""Delimited text as a grid of cells: comments, the separator, quotes and line numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from graphnav.errors import InputError
from graphnav.formats.cells import NULL, clean
from graphnav.formats.files import File
from graphnav.formats.headers import is_number, named_ends
from graphnav.formats.simplifying import Positions
from graphnav.formats.values import FREE_CELLS, MAX_COLUMNS

SPACES = " "
SAMPLE_LINES = 200

_SPELLED = {"tab": "\t", r"\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
_QUOTED = rb'"(?<![^\r\n\t ,;|]")[^"]*+(?:""[^"]*+)*+"'
# Anything that `clean` might change. Most large files have none, and are spared a call for each name.
_UNTIDY = re.compile(r"[^!-&(-~]")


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
    last = max(map(data.rfind, (b"#", b"%", b"```", b"sep=")))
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
    # A header settles it: that of an edge list, or of an exported node table, which may have one column.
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


def read_cells(
    file: File, data: bytes, first_line: int, separator: str, width: int, missing: str | None = None
) -> pd.DataFrame:
    """Parse `data`, the file from `first_line` on, into columns indexed by line number.

    Cells are categorical text, "" where empty and NA where marked missing. Rows with nothing in them are
    left out. Each distinct cell is cleaned once, so that nothing in Python runs for every row. Where all
    rows are plain integers or open with two, as in most large networks, those columns stay integers.
    """
    lines = max(data.count(b"\n"), data.count(b"\r"))
    if width > MAX_COLUMNS or width * lines > FREE_CELLS + 2 * len(data):
        raise file.error(f"{width:,} columns on {lines:,} lines are past the limit.", first_line)
    integers = 0 if (missing or "").isdecimal() else _leading_integers(data, separator, width)
    data = data.rstrip() if integers else _with_line_feeds(data)
    # pandas takes the width from the first row, so it is given a full one. A spare column lets rows end
    # in a separator; its first cell is no number, so that its categories stay text.
    ruler = separator.join(["0"] * width + ["…\n"]).encode()
    options: dict[str, Any] = {
        "sep": r"\s+" if separator == SPACES else separator,
        "header": None,
        "dtype": {at: np.int64 if at < integers else object for at in range(width)} | {width: "category"},
        "na_filter": False,
        "skip_blank_lines": False,
        "skipinitialspace": True,
        "engine": "c",
    }
    try:
        grid = pd.read_csv(io.BytesIO(ruler + data), **options).iloc[1:]
    except pd.errors.ParserError as error:
        raise _parser_error(file, str(error), first_line, width) from None

    numbers = np.arange(first_line, first_line + len(grid))
    columns: dict[int, Any] = {at: grid[at].to_numpy() for at in range(integers)}
    for at in range(integers, width + 1):
        codes, found = pd.factorize(grid[at].array)
        cells = np.asarray(found, object)
        if "\n" in "".join(cells):
            breaks = np.array([cell.count("\n") for cell in cells])[codes]
            numbers += np.cumsum(breaks) - breaks
        columns[at] = _cleaned(codes, cells, missing)
    frame = pd.DataFrame(columns, index=numbers, copy=False)
    if (overlong := frame[width] != "").any():
        raise _too_many_cells(file, numbers[overlong.argmax()], width)
    if integers:
        return frame.iloc[:, :width]
    blank = np.logical_and.reduce([column == "" for column in columns.values()])
    return frame.iloc[~blank if blank.any() else slice(None), :width]


def split_first_row(data: bytes) -> tuple[bytes, bytes]:
    """The first row, which may run over several lines within quotes, and the rest."""
    row = re.match(rb"(?:%b|[^\r\n])*+(?:\r\n?|\n)?" % _QUOTED, data)
    end = row.end() if row else 0
    return data[:end], data[end:]


def holds_integers(column: pd.Series) -> bool:
    return bool(column.dtype == np.int64)


def distinct(column: pd.Series) -> tuple[Positions, list[str]]:
    """A column of `read_cells` as codes, -1 where missing, and the texts that they stand for."""
    if holds_integers(column):
        positions, integers = pd.factorize(column.to_numpy())
        return positions, list(map(str, integers.tolist()))
    codes, cells = column.cat.codes.to_numpy(), column.cat.categories.to_numpy()
    used = np.bincount(codes + np.intp(1), minlength=len(cells) + 1)[1:] > 0
    return np.append(np.cumsum(used) - 1, -1)[codes], cells[used].tolist()


def _leading_integers(data: bytes, separator: str, width: int) -> int:
    """How many integers, spelled as Python would spell them, open every line: `width`, two or none."""
    if width < 2 or separator.isdigit() or b'"' in data:
        return 0
    gap = r"[ \t]++" if separator == SPACES else re.escape(separator)
    for count in sorted({width, 2}, reverse=True):
        integers = gap.join([r"(?!0[0-9])[0-9]{1,18}+"] * count)
        rows = rf"(?:{integers}(?:\n|\r\n|\Z|{gap}[^\r\n]*+(?:\r?\n|\Z)))++[\r\n]*+"
        if re.fullmatch(rows.encode(), data):
            return count
    return 0


def _with_line_feeds(data: bytes) -> bytes:
    """pandas mistakes a lone CR before a space. A line break within quotes is text, and stays as it is."""
    if b'"' not in data:
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.count(b"\r") > data.count(b"\r\n"):
        return re.sub(rb"(%b)|\r\n?" % _QUOTED, lambda match: match[1] or b"\n", data)
    return data


def _cleaned(codes: Positions, cells: NDArray[np.object_], missing: str | None) -> pd.Categorical:
    marked = (cells == NULL) | (cells == (missing or NULL))
    if marked.any() or _UNTIDY.search("".join(cells)):
        tidy = [None if cell.strip() in (NULL, missing or NULL) else clean(cell) for cell in cells]
        recoded, cells = pd.factorize(np.array(tidy, dtype=object))
        codes = recoded[codes]
    return pd.Categorical.from_codes(codes, pd.Index(cells, dtype=object), validate=False)


def _parser_error(file: File, message: str, first_line: int, width: int) -> InputError:
    if found := re.search(r"fields in line (\d+)", message):
        return _too_many_cells(file, first_line + int(found[1]) - 2, width)
    if found := re.search(r"EOF inside string starting at row (\d+)", message):
        cause = "a quote opens here and never closes. Is the file cut off?"
        return file.error(cause, first_line + int(found[1]) - 1)
    return file.error(f"this is not a table ({message.strip()}).")


def _too_many_cells(file: File, line: int, width: int) -> InputError:
    return file.error(
        f"there are more than {width} cells. Put quotes around text that holds the separator.", line
    )
