"""The parameters of a staged chunk as MessagePack, with an extension type for dates, times and durations."""

from datetime import date, datetime, time, timedelta
from typing import Any

import msgpack
import pytz

_DATE, _DATETIME, _TIME, _DURATION = range(4)


def to_payload(parameters: dict[str, Any]) -> bytes:
    payload: bytes = msgpack.packb(parameters, default=_to_extension)
    return payload


def from_payload(payload: bytes) -> dict[str, Any]:
    parameters: dict[str, Any] = msgpack.unpackb(payload, ext_hook=_from_extension)
    return parameters


def _to_extension(value: date | time | timedelta) -> msgpack.ExtType:
    if isinstance(value, timedelta):
        return msgpack.ExtType(_DURATION, msgpack.packb([value.days, value.seconds, value.microseconds]))
    code = _DATETIME if isinstance(value, datetime) else _DATE if isinstance(value, date) else _TIME
    # ISO 8601 has only the offset. The name of the zone is `key` in zoneinfo, and `zone` in pytz.
    zone = getattr(value, "tzinfo", None)
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return msgpack.ExtType(code, msgpack.packb([value.isoformat(), name]))


def _from_extension(code: int, packed: bytes) -> date | time | timedelta:
    parts = msgpack.unpackb(packed)
    if code == _DURATION:
        return timedelta(*parts)
    text, zone = parts
    if code == _DATETIME:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(pytz.timezone(zone)) if zone else moment
    return date.fromisoformat(text) if code == _DATE else time.fromisoformat(text)
