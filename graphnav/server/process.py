"""Recognising and ending the server's process.

Process ids are reused, so an id proves nothing. A server is known by a mark on its command line, which
only graphnav puts there and which names the server's folder.
"""

from contextlib import suppress
from pathlib import Path

import psutil

_SECONDS_TO_STOP = 60


def mark(neo4j_home: Path) -> str:
    """Return the Java argument by which the server of this folder is known."""
    return f"-Dgraphnav.server={neo4j_home}"


def is_server(pid: int, neo4j_home: Path) -> bool:
    """Tell whether `pid` is alive and is this user's server for this folder."""
    try:
        process = psutil.Process(pid)
        return mark(neo4j_home) in process.cmdline() and process.username() == psutil.Process().username()
    except psutil.Error:
        return False


def find_server(neo4j_home: Path) -> psutil.Process | None:
    """Look through all processes, to find even a server whose starter was killed before it kept the id."""
    return next((process for process in psutil.process_iter() if is_server(process.pid, neo4j_home)), None)


def is_alive(process: psutil.Process) -> bool:
    """Tell whether a process still runs. In a container, a dead one may never be cleared away."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def listening_ports(process: psutil.Process) -> set[int]:
    """Return the TCP ports that a process has opened."""
    try:
        return {tcp.laddr.port for tcp in process.net_connections("tcp") if tcp.status == psutil.CONN_LISTEN}
    except psutil.Error:
        return set()


def end(process: psutil.Process) -> None:
    """Ask a server to shut down, and kill it if it will not. Neo4j recovers from that at its next start."""
    with suppress(psutil.NoSuchProcess):
        for send_signal in (process.terminate, process.kill):
            send_signal()
            for _ in range(_SECONDS_TO_STOP * 10):
                with suppress(psutil.TimeoutExpired):
                    process.wait(0.1)
                if not is_alive(process):
                    return
