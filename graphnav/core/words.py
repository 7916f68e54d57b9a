"""Numbers in messages."""

from typing import SupportsInt


def counted(count: SupportsInt, thing: str) -> str:
    """Such as "1 hop" or "2,000 hops"."""
    return f"{int(count):,} {thing}{'' if int(count) == 1 else 's'}"


def decimal(value: float) -> str:
    """Three places, or two significant digits where those would all be 0."""
    return f"{value:,.3f}" if value == 0 or abs(value) >= 0.01 else f"{value:.2g}"


def amount(value: float) -> str:
    """Like `decimal`, without the places of a whole number."""
    return f"{value:,.0f}" if value == round(value) else decimal(value)
