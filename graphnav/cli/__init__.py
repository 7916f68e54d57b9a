"""The command line: each command parses, calls the Python API, and prints."""

import logging
import os
import signal
import sys

from graphnav.cli import degrees, demo, growth, learning, navigation, networks, papers, server, views  # noqa: F401
from graphnav.cli.application import app
from graphnav.progress import log


def main() -> None:
    """Run the command line, with notes on standard error."""
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    signal.signal(signal.SIGINT, _stop_at_once)
    app(prog_name="graphnav")


def _stop_at_once(*_: object) -> None:
    # Every write survives a crash, so Ctrl-C need not wait for a running query to end.
    os.write(sys.stderr.fileno(), b"\nInterrupted.\n")
    os._exit(130)
