"""The command line: each command parses, calls the Python API, and prints."""

import logging
import os
import signal
import sys
from importlib import import_module

from graphnav.cli.application import app as app
from graphnav.core.progress import log

# Importing a module registers its commands. `--help` lists them in this order.
_TOPICS = "demo loading networks learning navigation views exporting growth degrees papers server"
_ORDER = [import_module(f"{__name__}.{topic}").__name__ for topic in _TOPICS.split()]
app.registered_commands.sort(key=lambda registered: _ORDER.index(registered.callback.__module__))


def main() -> None:
    """Run the command line, with notes on standard error."""
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGINT, _stop_at_once)
    app(prog_name="graphnav")


def _stop_at_once(*_: object) -> None:
    # Every write survives a crash, so Ctrl-C need not wait for a running query to end.
    os.write(sys.stderr.fileno(), b"\nInterrupted.\n")
    os._exit(130)
