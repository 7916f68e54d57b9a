"""How much memory there is, and refusing a job that would not fit."""

from pathlib import Path

import psutil

from graphnav.errors import InputError

_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def total_memory() -> int:
    """The machine's bytes of memory, or its container's limit where that is lower."""
    limits = [path.read_text().strip() for path in _CONTAINER_LIMITS if path.exists()]
    return min([psutil.virtual_memory().total, *(int(limit) for limit in limits if limit.isdigit())])


def require_memory(job: str, needed: float, advice: str) -> None:
    """Refuse a job that needs more bytes than are free."""
    if needed > (free := min(psutil.virtual_memory().available, total_memory())):
        raise InputError(
            f"{job} needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free. {advice}"
        )
