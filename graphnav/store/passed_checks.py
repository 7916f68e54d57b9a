"""A note on disk of the checks that a large network has passed, so that the next command need not repeat them.

A note holds while nobody commits anything to the database and its server is not restarted. Without one, or
without a folder to keep it in, the check is just made again.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from graphnav.core.folders import cache_folder
from graphnav.errors import ServerError
from graphnav.store.catalogue import Entry
from graphnav.store.connection import Connection


def passes(
    connection: Connection, entry: Entry, position: frozenset[str], name: str, check: Callable[[], bool]
) -> bool:
    """Whether the check called `name` passes. `position` must have been taken before this call."""
    try:
        # A database that is restored from a backup goes through its positions again, with other contents.
        [(started,)] = connection.read("catalogue/server_start")
    except (ServerError, ValueError):  # Not every user may ask.
        return check()
    subject = repr((connection.address, connection.database, entry.name, name))
    file = cache_folder() / "checks" / hashlib.sha256(subject.encode()).hexdigest()
    stamp = repr((entry.version, sorted(position), started)).encode()
    with suppress(OSError):
        if file.read_bytes() == stamp:
            return True
    if not check():
        return False
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(stamp)
    return True
