"""Property values as Python's own types."""

from datetime import timedelta
from typing import Any

from neo4j.time import Date, DateTime, Duration, Time


def native(value: Any) -> Any:
    """The driver's dates, times and durations as those of `datetime`. A duration in months has no such form."""
    if isinstance(value, Date | DateTime | Time):
        return value.to_native()
    if isinstance(value, Duration) and not value.months:
        return timedelta(value.days, value.seconds, value.nanoseconds // 1000)
    return list(map(native, value)) if type(value) is list else value
