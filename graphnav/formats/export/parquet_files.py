"""Tables as Parquet."""

from datetime import time
from typing import Any, TextIO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from graphnav.formats.hints import HINTS
from graphnav.formats.values import titled_columns, type_of


def fits_parquet(values: list[Any]) -> bool:
    """Whether an object column has one type and time zone, and Parquet has that type."""
    items = [item for value in values for item in (value if type(value) is list else [value])]
    kinds = set(map(type_of, items))
    zones = {getattr(item, "tzinfo", None) for item in items}
    return len(set(map(type, values))) == len(kinds) == len(zones) == 1 and kinds != {(time, True)}


def write_parquet(frame: pd.DataFrame, stream: TextIO) -> None:
    columns = {title: pa.array(column, from_pandas=True) for title, column in titled_columns(frame)}
    pq.write_table(pa.table(columns, metadata={HINTS: frame.attrs[HINTS]}), stream.buffer)
