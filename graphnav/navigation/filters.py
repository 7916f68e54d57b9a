"""Conditions on a property, such as `airline=BA` or `length<=500`."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from graphnav.errors import InputError

_FORM = re.compile(r"\s*([^!<>=]*[^!<>=\s])\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*", re.DOTALL)
_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Filter:
    """A stored property, a comparison, and text that is read in the type of each value that it is compared with."""

    key: str
    comparison: str
    text: str

    @classmethod
    def parse(cls, condition: str, stored_key: Callable[[str], str]) -> "Filter":
        if not (parts := _FORM.fullmatch(condition)):
            raise InputError(
                f"{condition!r} is not a filter. Give a property, one of = != < <= > >=, and a value: 'airline=BA'."
            )
        return cls(stored_key(parts[1]), parts[2].replace("==", "="), parts[3])

    def __str__(self) -> str:
        return f"{self.key}{self.comparison}{self.text}"

    def passes(self, value: Any) -> bool:
        """A list passes if any item does, and `!=` if none is equal. A missing value passes only `!=`."""
        operands = ((item, self._operand(item)) for item in _items(value))
        compare = _COMPARISONS[self.comparison]
        matched = any(operand is not None and compare(item, operand) for item, operand in operands)
        return matched != (self.comparison == "!=")

    def is_comparable(self, value: Any) -> bool:
        """Whether the text can be read in the type of a value, or of one of its items."""
        return any(self._operand(item) is not None for item in _items(value))

    def _operand(self, like: Any) -> Any:
        try:
            match like:
                case str():
                    return self.text
                case bool():
                    return {"true": True, "false": False}.get(self.text.lower())
                case int() | float():
                    return int(self.text) if self.text.lstrip("+-").isdecimal() else float(self.text)
                case datetime() | time():
                    parsed = (datetime if isinstance(like, datetime) else time).fromisoformat(self.text)
                    return parsed.replace(tzinfo=like.tzinfo and (parsed.tzinfo or like.tzinfo))
                case date():
                    return date.fromisoformat(self.text)
        except ValueError:
            pass
        return None


def _items(value: Any) -> list[Any] | tuple[Any, ...]:
    return value if isinstance(value, list | tuple) else [value]
