"""What column titles mean: which two name the ends of an edge, and whether a row is titles at all."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from graphnav.formats.tables.cells import NULL

TITLE_LINES = 20
MATRIX_WORDS = {"true": "1", **dict.fromkeys(("false", "", "-", "na", "nan"), "0")}

_ENDS = [
    (
        "source|src|from|origin|orig|start|sender|tail",
        "target|tgt|trg|dst|dest|destination|to|end|receiver|recipient|head|sink",
    ),
    ("parent", "child"),
    ("follower", "followee|followed"),
    ("citing", "cited"),
    ("ego", "alter"),
]
_ID_WORDS = (
    "(link|edge|node|vertex|id|name|label|key|code|user|airport|station|city|page|index|nid"
    "|gene|protein|interactor|entrez)*"
)
_COMMON = re.compile(
    f"{_ID_WORDS}|weight|value|count|type|time|timestamp|date|year|distance|length|cost|rating|score|sign|group"
    f"|{'|'.join(_ENDS[0])}"
    "|person|friend|author|coauthor|paper|actor|movie|item|product|employee|manager|neighbou?r"
)
_DECIMAL = re.compile(r"[-+]?([0-9]++(,[0-9]++|\.[0-9]*+)?|\.[0-9]++)([eE][-+]?[0-9]++)?")


def is_number(cell: str) -> bool:
    return bool(_DECIMAL.fullmatch(cell))


def named_ends(titles: Sequence[str]) -> tuple[int, int] | None:
    """The columns whose titles say source and target, such as "From" and "To" or "src_id" and "dst_id"."""
    words = [_word(title) for title in titles]
    if "source" in words and "target" in words:
        return words.index("source"), words.index("target")
    for source, target in _ENDS:
        # A bare word such as "from" goes before a compound such as "from_name".
        for thing in ("", _ID_WORDS):
            sources, targets = (
                [at for at, word in enumerate(words) if re.fullmatch(f"{thing}({end}){thing}", word)]
                for end in (source, target)
            )
            if sources and targets:
                return sources[0], targets[0]
    return None


def paired_titles(titles: Sequence[str]) -> tuple[int, int] | None:
    """The first columns whose titles differ only in a last 1 and 2, or A and B, as in "id_1" and "id_2"."""
    words = [_word(title) for title in titles]
    for at, word in enumerate(words[:50]):
        twin = word[:-1] + {"1": "2", "a": "b"}.get(word[-1:], "?")
        # Further along, twins such as "lat1" and "lat2" are attributes.
        if word[:-1].isalpha() and twin in (
            words if re.fullmatch(_ID_WORDS, word[:-1]) else words[1:2] * (at == 0)
        ):
            return at, words.index(twin)
    return None


def is_common_title(cell: str) -> bool:
    return bool(_word(cell) and _COMMON.fullmatch(_word(cell)))


def is_name_title(cell: str) -> bool:
    """Whether a cell could title a single column of nodes."""
    return bool(re.fullmatch(f"(?=..)(source|target|origin|destination|from|to)?{_ID_WORDS}s?", _word(cell)))


def labels_matrix(rows: list[list[str]]) -> bool:
    """Whether the first row lists the names that start the rows below it, above numbers."""
    first, *rest = rows
    names = [row[0] for row in rest]
    if len(rest) < 2 or len(rest[0]) < 3 or (is_number(first[0]) and len(first) == len(rest[0])):
        return False
    listed = len(set(names)) == len(names) and set(names) <= set(first[1 - len(rest[0]) :])
    return listed and all(is_number(cell) or cell.lower() in MATRIX_WORDS for cell in rest[0][1:])


def first_row(rows: list[list[str]], lines: list[int], chosen: list[str]) -> int:
    """Where the table starts, below any title or export details."""
    if all(map(is_number, rows[0])) or labels_matrix(rows):
        return 0
    filled = [sum(map(bool, row)) for row in rows]
    usual = Counter(filled[::-1]).most_common(1)[0][0]
    for at, row in enumerate(rows[:TITLE_LINES]):
        if _is_sure_header(row, chosen) or labels_matrix(rows[at:]):
            set_apart = at and (lines[at] > lines[at - 1] + 1 or set(filled[:at]) != {filled[at]})
            if set_apart or not at:
                return at
    # Lines of words above a table of numbers. The last of them is its header if it is as wide.
    words = next((at for at, row in enumerate(rows) if all(map(is_number, row[:2])) and filled[at] > 1), 0)
    numbers_below = all(all(map(is_number, row[:2])) for row in rows[words:])
    if 0 < words < TITLE_LINES and numbers_below and all(count != usual for count in filled[: words - 1]):
        return words - (filled[words - 1] == usual or len(rows[words - 1]) == len(rows[words]))
    # Lines of fewer cells above a header, or of one cell above an empty row.
    at = next(at for at, count in enumerate(filled) if count >= usual)
    if 0 < at < TITLE_LINES and is_header(rows[at:], chosen):
        return at
    at = next((at for at, count in enumerate(filled) if count > 1), 0)
    return at if 0 < at < TITLE_LINES and usual > 1 and lines[at] > lines[at - 1] + 1 else 0


def _is_sure_header(row: list[str], chosen: list[str]) -> bool:
    if chosen and set(chosen) <= {cell.casefold() for cell in row}:
        return True
    return bool(named_ends(row)) or any(re.search(r":(START_|END_)?ID\b", cell) for cell in row)


def is_header(rows: list[list[str]], chosen: list[str]) -> bool:
    """Whether the first row holds titles. `chosen` are titles that the user gave, in lower case."""
    first, *rest = rows
    if _is_sure_header(first, chosen) or labels_matrix(rows):
        return True
    if any(map(is_number, first)) or not rest:
        return False
    columns = [
        [row[at] for row in rest if row[at:] and row[at] not in ("", "-", NULL)] for at in range(len(first))
    ]
    numeric = [bool(column) and all(map(is_number, column)) for column in columns]
    if {*first[:2]} & {cell for column in columns[:2] for cell in column}:
        return False
    # A word above numbers, though not a lone "NA" or "n/a" in the first row of data.
    if all(numeric[:2]) or any(
        numbers and title.casefold() not in ("", "na", "n/a", "nan", "null", "none", "inf", "-", "?", r"\n")
        for title, numbers in zip(first[2:], numeric[2:], strict=True)
    ):
        return True
    if twins := paired_titles(first):
        stem = first[twins[0]][:-1]
        alike = any(cell.startswith(stem) for cell in columns[twins[0]] + columns[twins[1]])
        return len(stem) > 1 and not alike and not any(map(paired_titles, rest))
    return 2 * sum(map(is_common_title, first)) > len(first)


def _word(title: str) -> str:
    """A title's letters and digits, without what it has in brackets."""
    return re.sub(r"\(.*?\)|[\W_]", "", unicodedata.normalize("NFKC", title[:60]).casefold())
