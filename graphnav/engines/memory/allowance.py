"""Refusing a job that would not fit in memory."""

import psutil

from graphnav.errors import InputError


def require_memory(job: str, needed: float, advice: str) -> None:
    """Refuse a job that needs more bytes than are free."""
    if needed > (free := psutil.virtual_memory().available):
        raise InputError(
            f"{job} needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free. {advice}"
        )
