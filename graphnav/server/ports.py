"""Free ports on the loopback interface."""

import os
import socket
from contextlib import ExitStack
from typing import NamedTuple

from graphnav.server.home import LOOPBACK


class Ports(NamedTuple):
    bolt: int
    http: int


USUAL_PORTS = Ports(7687, 7474)
ANY_PORTS = Ports(0, 0)


def free_ports(preferred: Ports) -> Ports:
    """Return each preferred port if it is free, and one of the system's choice if not."""
    with ExitStack() as held:
        # Holding a port keeps the system from offering it for the other, so the free ones are taken first.
        kept = [held.enter_context(_bind(LOOPBACK, port)) if _is_free(port) else None for port in preferred]
        probes = [probe or held.enter_context(_bind(LOOPBACK, 0)) for probe in kept]
        return Ports(*(probe.getsockname()[1] for probe in probes))


def _is_free(port: int) -> bool:
    try:
        # macOS and Windows would let a loopback socket shadow one that listens on every interface.
        for host in (LOOPBACK, "0.0.0.0"):
            _bind(host, port).close()
    except OSError:
        return False
    return True


def _bind(host: str, port: int) -> socket.socket:
    with ExitStack() as on_failure:
        probe = on_failure.enter_context(socket.socket())
        # The closed connections of the last run do not make its port a taken one.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        probe.bind((host, port))
        on_failure.pop_all()
    return probe
