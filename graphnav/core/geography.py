"""Where nodes are on Earth. NumPy is imported on use, so that `coordinate_keys` loads without it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from graphnav.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import ArrayLike, NDArray

EARTH_RADIUS_KM = 6371.0088
"""The mean radius, as the IUGG defines it."""
KEY_PAIRS = (("latitude", "longitude"), ("lat", "lon"), ("lat", "lng"))
LIMITS = (("latitude", 90), ("longitude", 180))

# A coordinate reference system in degrees: by its EPSG code (WGS 84, NAD83, NAD27, ETRS89, GDA94, GDA2020,
# SIRGAS 2000, CGCS2000, JGD2011), by name, in PROJ's notation, or as well-known text.
GEOGRAPHIC_CRS = re.compile(
    r"""(?:.*epsg\W+(?:0/)?)?(?:4326|4979|4269|4267|4258|4283|7844|4674|4490|6668)(?:\s+\+.*|\W*)
    | (?:.*\W)?crs\W?84 | wgs\W?84
    | .*proj\W+(?:longlat|latlong)\b.*
    | geog(?:cs|crs)\[.*""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def coordinate_keys(
    node_keys: Iterable[str], metadata: Mapping[str, object], *, assume: bool = False
) -> tuple[str, str] | None:
    """The node properties that hold latitude and longitude, in that order, or None.

    `y` and `x` are often a layout or metres, so they count only if `metadata["crs"]` is a geographic system.
    With `assume` they also count when no system is named.
    """
    spellings = {key.casefold(): key for key in sorted(node_keys)}  # lower case sorts last, and wins
    crs = metadata.get("crs")
    xy_in_degrees = GEOGRAPHIC_CRS.fullmatch(str(crs).strip()) if crs else assume
    for latitude, longitude in (*KEY_PAIRS, ("y", "x")) if xy_in_degrees else KEY_PAIRS:
        if latitude in spellings and longitude in spellings:
            return spellings[latitude], spellings[longitude]
    return None


def coordinates(frame: pd.DataFrame) -> NDArray[np.float64]:
    """Degrees from a frame of two columns, latitude then longitude. A node that lacks either is NaN in both.

    Raises:
        InputError: A value is not a number, or is out of range.
    """
    import numpy as np
    import pandas as pd

    degrees = np.empty((len(frame), 2))
    for axis, ((key, column), (meaning, limit)) in enumerate(zip(frame.items(), LIMITS, strict=True)):
        numbers = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
        invalid = column.notna().to_numpy() & ~(np.abs(numbers) <= limit)
        if invalid.any():
            raise InputError(
                f"The node property {key!r} holds {column[invalid].tolist()[0]!r}, which is not a {meaning}: "
                f"that is a number of degrees from -{limit} to {limit}."
            )
        degrees[:, axis] = numbers
    degrees[np.isnan(degrees).any(axis=1)] = np.nan
    return degrees


def great_circle(a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
    """Kilometres from `a` to `b` by the haversine formula. Their last axis is latitude, longitude."""
    import numpy as np

    start, end = np.radians(a), np.radians(b)
    squared_sines = np.sin((end - start) / 2) ** 2
    haversine = squared_sines[..., 0] + np.cos(start[..., 0]) * np.cos(end[..., 0]) * squared_sines[..., 1]
    # Rounding can take the haversine of two antipodes just past 1.
    return np.asarray(2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.minimum(haversine, 1))))
