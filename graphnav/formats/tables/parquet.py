"""A Parquet file as a DataFrame."""

from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from graphnav.formats.archives import require_plausible_size
from graphnav.formats.files import File
from graphnav.formats.hints import HINTS
from graphnav.formats.values import MAX_COLUMNS, frame_of


def read_parquet(file: File) -> pd.DataFrame:
    """Every column with its own type, but for an unnamed index of pandas."""
    try:
        metadata = pq.read_metadata(pa.BufferReader(file.data))
        if metadata.num_columns > MAX_COLUMNS:
            raise file.error(f"{metadata.num_columns:,} columns are past the limit.")
        groups = [metadata.row_group(at) for at in range(metadata.num_row_groups)]
        chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
        size = sum(max(chunk.total_uncompressed_size, chunk.num_values) for chunk in chunks)
        require_plausible_size(file.name, size, len(file.data))
        # Text is read as codes first, since one long text may stand for millions of cells.
        paths = [chunk.path_in_schema for chunk in chunks[: metadata.num_columns]]
        table = pq.ParquetFile(pa.BufferReader(file.data), read_dictionary=paths).read()
        size = sum(_text_size(chunk) for column in table.columns for chunk in column.chunks)
        require_plausible_size(file.name, size, len(file.data))
        titled = zip(table.column_names, table.columns, strict=True)
        columns = [
            (title, _series(column)) for title, column in titled if not title.startswith("__index_level_")
        ]
    except (pa.ArrowException, OSError, OverflowError, UnicodeError) as error:
        raise file.error(f"the Parquet file is cut off or damaged ({error}).") from None
    frame = frame_of(columns, table.num_rows)
    if hints := (table.schema.metadata or {}).get(HINTS.encode()):
        frame.attrs[HINTS] = hints.decode(errors="replace")
    return frame


def _text_size(array: Any) -> int:
    if pa.types.is_dictionary(array.type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    return _text_size(array.values) if hasattr(array, "values") else 0


def _series(column: Any) -> pd.Series:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_floating(column.type) or (
        pa.types.is_signed_integer(column.type) and not column.null_count
    ):
        return pd.Series(column.to_numpy())
    return pd.Series(column.to_pylist(), dtype=object)
