"""Whether a row that starts with # or % is a comment, or an edge from a hashtag."""

import re

import numpy as np

from graphnav.formats.files import File
from graphnav.formats.raw_graph import Mask
from graphnav.formats.tables.cells import is_number
from graphnav.formats.tables.rows import Rows


def comment_rows(file: File, rows: Rows, said: bool | None) -> Mask:
    """Which rows below the header are comments. `said` is the user's word on those shaped like `#python,ann`.

    Raises:
        InputError: The other rows do not settle it.
    """
    is_comment, plain = rows.marked.copy(), rows[~rows.marked]
    as_wide = np.flatnonzero(is_comment & (rows.widths == (plain or rows).widths[-1:]))
    listed = zip(as_wide, rows[as_wide], strict=True)
    doubtful = {at: row for at, row in listed if re.match(r"[#%]\w", row[0])}
    if said or not doubtful:
        return is_comment
    # No comment starts in the second column, so a hashtag there shows that names may be hashtags.
    targets = np.union1d(plain.column(1), rows[np.array([*doubtful])].column(1))
    hashtags = any(re.match(r"#\w", name) for name in rows.texts[targets])
    if said is False or hashtags or not plain:
        is_comment[list(doubtful)] = False
    elif not all(map(is_number, rows.texts[np.unique(plain.column(0))])):
        cause = f"is {doubtful[min(doubtful)][0][:30]!r} a name, or the start of a comment?"
        advice = "Say --no-comments or --comments, or put it in quotes."
        raise file.error(f"{cause} {advice}", rows.lines[min(doubtful)])
    return is_comment
