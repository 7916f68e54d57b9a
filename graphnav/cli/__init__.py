"""The command line: each command parses, calls the Python API, and prints."""

import logging
import os
import sys
from importlib import import_module

from graphnav.cli.application import app as app
from graphnav.cli.application import print_error
from graphnav.cli.interrupts import exit_on_interrupt
from graphnav.core.progress import log

# Importing a module registers its commands. `--help` lists them in this order.
_TOPICS = (
    "demo loading networks updating learning hotspots path batches "
    "evaluation views exporting growth degrees papers server"
)
_ORDER = [import_module(f"{__name__}.{topic}").__name__ for topic in _TOPICS.split()]
app.registered_commands.sort(key=lambda registered: _ORDER.index(registered.callback.__module__))


def main() -> None:
    """Run the command line, with notes on standard error."""
    _prepare_streams()
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    exit_on_interrupt()
    try:
        try:
            # On Windows, Typer would otherwise expand ~, * and variables in every argument, node names included.
            app(prog_name="graphnav", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # A reader such as `head` may stop early.
            print_error(_describe(error))
        # Python flushes once more as it exits, and would report the same failure again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    # A file name need not be valid UTF-8.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]


def _describe(error: OSError) -> str:
    place = f"use {error.filename}" if error.filename else "read or write"
    return f"Cannot {place}: {error.strerror or error}."
