"""What a line that starts with # or % is: a comment, the header, or an edge from a hashtag."""

import re

import numpy as np

from graphnav.formats.files import File
from graphnav.formats.raw_graph import Mask
from graphnav.formats.tables.headers import TITLE_LINES, is_header, is_number, named_ends, paired_titles
from graphnav.formats.tables.rows import Rows
from graphnav.formats.tables.separators import SAMPLE_LINES, SPACES


def commented_header(rows: Rows, separator: str | None, chosen: list[str], header: bool | None) -> int | None:
    """The position of a header that starts with a comment mark: the last line of the first block of comments."""
    block_ends = np.flatnonzero(rows.marked[:-1] & ~rows.marked[1:])
    if header is False or not len(block_ends) or (~rows.marked[: block_ends[0]]).sum() > TITLE_LINES:
        return None
    at = int(block_ends[0])
    marked, *sample = rows[at : at + SAMPLE_LINES]
    titles = without_mark(marked, len(sample[0]))
    above = [sum(map(bool, row)) for row in rows[:at][~rows.marked[:at]]]
    if len(titles) != len(sample[0]) or len(titles) in above or is_header(sample, chosen):
        return None
    # A sentence may happen to have as many words as the table has columns.
    if above or (separator == SPACES and not re.match(r"[#%]\w", marked[0])):
        fits = (0, 1) in (named_ends(titles), paired_titles(titles))
    else:
        fits = is_header([titles, *sample], chosen)
    return at if fits or (header and not above) else None


def without_mark(cells: list[str], width: int) -> list[str]:
    first = cells[0].lstrip("#% ")
    return cells[1:] if not first and len(cells) > width else [first or cells[0], *cells[1:]]


def comment_rows(file: File, rows: Rows, header_at: int | None, said: bool | None) -> Mask:
    """Which rows are comments. `said` is the user's word on those that could be edges, such as `#python,ann`."""
    is_comment, plain = rows.marked.copy(), rows[~rows.marked]
    if header_at is not None:
        is_comment[header_at] = False
    as_wide = np.flatnonzero(is_comment & (rows.widths == (plain or rows).widths[-1]))
    listed = zip(as_wide.tolist(), rows[as_wide], strict=True)
    doubtful = {at: row for at, row in listed if re.match(r"[#%]\w", row[0])}
    if said is None and doubtful:
        is_comment[_hashtag_rows(file, rows, doubtful)] = False
    elif said is False:
        is_comment[list(doubtful)] = False
    return is_comment


def _hashtag_rows(file: File, rows: Rows, doubtful: dict[int, list[str]]) -> list[int]:
    """The doubtful rows that are edges. Raises InputError if the other rows do not settle it."""
    plain = rows[~rows.marked]
    plain = plain[1:] if plain and named_ends(next(iter(plain))) else plain
    sources, targets = (set(rows.texts[plain.column(at)]) - {""} for at in (0, 1))
    # A hashtag is one word. A row that starts otherwise is a comment, unless its second cell names a node.
    nodes = sources | targets
    tagged = [
        at for at, row in doubtful.items() if re.fullmatch(r"#\w[^\s:]*", row[0]) or nodes & {*row[1:2]}
    ]
    targets.update(cell for at in tagged for cell in doubtful[at][1:2])
    if not tagged or not sources or any(re.match(r"#\w", name) for name in targets):
        return tagged
    # The first row may be a header.
    if all(map(is_number, set(rows.texts[(plain[1:] or plain).column(0)]))):
        return []
    cause = f"is {doubtful[tagged[0]][0][:30]!r} a name, or the start of a comment?"
    raise file.error(f"{cause} Say --no-comments or --comments, or put it in quotes.", rows.lines[tagged[0]])
