"""Ending at once on Ctrl-C. Every write survives a crash, so there is no need to wait for a running query."""

import os
import signal
import socket
import threading
from contextlib import suppress

from graphnav.core.drafts import delete_drafts

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_exiting = threading.RLock()


def exit_on_interrupt() -> None:
    """From now on, SIGINT and SIGTERM delete unfinished files and end the process."""
    for number in _SIGNALS:
        signal.signal(number, _exit)
    # Python runs a handler only between the main thread's instructions: not in a kernel, nor on Windows in a
    # blocked `recv`. It writes the signal's number to this socket at once, though.
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())
    threading.Thread(target=_watch, args=[receiver], daemon=True).start()


def _watch(receiver: socket.socket) -> None:
    for (number,) in iter(lambda: receiver.recv(1), b""):
        if number in _SIGNALS:
            _exit(number)


def _exit(number: int, *_: object) -> None:
    with _exiting:
        delete_drafts()
        with suppress(OSError):
            os.write(2, b"\nInterrupted.\n")
        os._exit(128 + number)
