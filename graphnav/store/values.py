"""Property values between the driver's types and Python's own."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import pytz
from neo4j.time import Date, DateTime, Duration, Time


def native(value: Any) -> Any:
    """The driver's dates, times and durations as those of `datetime`. A duration in months has no such form."""
    if isinstance(value, Date | DateTime | Time):
        return value.to_native()
    if isinstance(value, Duration) and not value.months:
        return timedelta(value.days, value.seconds, value.nanoseconds // 1000)
    return list(map(native, value)) if type(value) is list else value


def for_driver(value: Any) -> Any:
    """Name a time zone by pytz. The driver hands zoneinfo a datetime of its own, which can crash Python."""
    if isinstance(value, datetime) and isinstance(value.tzinfo, ZoneInfo):
        return value.astimezone(pytz.timezone(value.tzinfo.key))
    return list(map(for_driver, value)) if type(value) is list else value
