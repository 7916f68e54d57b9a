"""A sheet of an Excel or OpenDocument workbook as rows of text, so that it is read as its CSV would be."""

import io
import re
import zipfile
from dataclasses import replace

from python_calamine import CalamineError, CalamineWorkbook

from graphnav.errors import InputError
from graphnav.formats.archives import DAMAGE, ZIP, open_member, read_within_limits, require_plausible_size
from graphnav.formats.files import File
from graphnav.formats.tables.headers import TITLE_LINES
from graphnav.formats.tables.rows import Rows, rows_of_lists
from graphnav.formats.tables.titles import named_ends
from graphnav.formats.values import ALLOWED_CELLS, as_name, as_text


def read_sheet(file: File, wanted: str | int | None, missing: str | None) -> Rows:
    """The sheet of that name or number from 1, or else the only one with cells or with a header for edges."""
    try:
        if file.data.startswith(ZIP):
            _require_within_limits(file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        names = book.sheet_names if wanted is None else [_find(file, book.sheet_names, wanted)]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        cells = {name: sheet.to_python() for name, sheet in sheets.items()}
    except InputError:
        raise
    except (CalamineError, *DAMAGE) as error:
        raise file.error(
            f"this office document is not a workbook, or is damaged or locked ({error})."
        ) from None
    filled = [name for name in names if cells[name]]
    if not filled:
        raise file.error("the sheet is empty.")
    titled = [
        name for name in filled if any(named_ends(list(map(str, row))) for row in cells[name][:TITLE_LINES])
    ]
    if len(filled) > 1 and len(titled) != 1:
        listed = ", ".join(map(repr, filled))
        raise file.error(
            f"there are the sheets {listed}. Choose with --sheet, or with --node-sheet for nodes."
        )
    name = (titled or filled)[0]
    # A workbook has no integers, only floats.
    texts = [[as_name(cell) if type(cell) is float else as_text(cell) for cell in row] for row in cells[name]]
    rows, (empty_above, _) = rows_of_lists(texts, missing), sheets[name].start or (0, 0)
    notes = (f"Read the sheet {name!r}, of {len(filled)}.",) if filled[1:] else ()
    return replace(rows, lines=rows.lines + empty_above, notes=notes)


def _find(file: File, names: list[str], wanted: str | int) -> str:
    numbers = {str(number): name for number, name in enumerate(names, 1)}
    if found := (numbers | {name.casefold(): name for name in names}).get(str(wanted).casefold()):
        return found
    raise file.error(f"there is no sheet {wanted!r}. The sheets are {', '.join(map(repr, names))}.")


def _require_within_limits(file: File) -> None:
    """calamine unpacks whatever it is given, and allocates the whole rectangle around a sheet's cells."""
    packed, size = io.BytesIO(file.data), 0
    archive = zipfile.ZipFile(packed)
    if "xl/workbook.bin" in archive.namelist():
        raise file.error("this is a binary workbook. Save it as .xlsx or CSV.")
    for member in archive.infolist():
        content = read_within_limits(file.name, open_member(file.name, archive, member), packed)
        size += len(content)
        require_plausible_size(file.name, size, len(file.data))
        if cells := re.findall(rb"<(?:\w+:)?c\s[^>]*?\br=[\"']([A-Za-z]{1,7})(\d{1,12})", content):
            last = max({letters.upper() for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            width = sum(26**place * (letter - ord("@")) for place, letter in enumerate(reversed(last)))
            height = max(int(row) for _, row in cells)
            if width * height > ALLOWED_CELLS + 2 * len(cells):
                raise file.error(
                    f"{width:,} columns on {height:,} rows are past the limit. Clear the far cells."
                )
