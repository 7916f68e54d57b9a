"""Repeating a transaction that was rolled back, for as long as its cause may pass."""

import random
import time
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from neo4j import exceptions

from graphnav.core.progress import log
from graphnav.store.failures import is_out_of_memory

Result = TypeVar("Result")

FAILOVER_SECONDS = 60.0
"""By default a cluster takes up to 23 s to notice that its leader is gone, and then elects another."""
USUAL_SECONDS = 10.0
LOCAL_OUTAGE_SECONDS = 1.0
"""Enough to replace the connections that a restart has closed."""
_SILENT_SECONDS = 3.0


def retrying(attempt: Callable[[], Result], address: str, *, routing: bool) -> Result:
    """Call `attempt` until it succeeds, with exponential backoff. `routing` says that the server may be a cluster."""
    delay, first_failure, noted = 0.02, None, False
    while True:
        try:
            return attempt()
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            first_failure = first_failure or time.monotonic()
            waited, limit = time.monotonic() - first_failure, retry_seconds(error, address, routing=routing)
            if not error.is_retryable() or waited >= limit:
                raise
        if waited > _SILENT_SECONDS and not noted:
            log.info(f"Neo4j at {address} cannot do the work now. Trying again for up to {limit:.0f} s.")
            noted = True
        time.sleep(delay * random.uniform(0.8, 1.2))  # The jitter separates the two sides of a deadlock.
        delay = min(1.3 * delay, 2)


def retry_seconds(error: Exception, address: str, *, routing: bool) -> float:
    """How long after its first failure a transaction is still repeated."""
    # A cluster that only lacks a leader raises a subclass, or SessionExpired.
    nobody_answers = type(error) is exceptions.ServiceUnavailable
    if nobody_answers and urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"):
        return LOCAL_OUTAGE_SECONDS
    return FAILOVER_SECONDS if routing and not is_out_of_memory(error) else USUAL_SECONDS
