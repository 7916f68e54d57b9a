"""The files in a managed server's home, and what they say about the server.

Every command reads them, so this module imports little.
"""

import json
import os
import sys
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from graphnav.errors import ServerError

LOOPBACK = "127.0.0.1"
USERNAME = "neo4j"


@dataclass(frozen=True)
class Address:
    """Where a running server listens, and how to sign in."""

    uri: str
    username: str
    password: str = field(repr=False)
    browser: str
    pid: int


@dataclass(frozen=True)
class StartRecord:
    """The latest start. It has a `pid` from the server's first answer until it is told to stop."""

    bolt_port: int
    http_port: int
    scheme: str
    pid: int | None = None


class Home:
    """The folder of one server."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.neo4j = folder / "server"
        self.data = self.neo4j / "data"
        self.first_start_file = self.data / "first-start"
        self.password_file = folder / "password"
        self.settings_file = folder / "settings.conf"
        self.lock_file = folder / "server.lock"
        self.log_file = folder / "server.log"
        self._record_file = folder / "server.json"
        # Process ids are reused, so the server is known by this Java argument, which only graphnav passes.
        self.mark = f"-Dgraphnav.home={folder}"

    def is_served_by(self, pid: int) -> bool:
        """Tell whether `pid` is alive, belongs to this user, and is this home's server."""
        return self.mark in _own_command_line(pid)

    def address(self, record: StartRecord, pid: int) -> Address:
        uri = f"{record.scheme}://{LOOPBACK}:{record.bolt_port}"
        return Address(uri, USERNAME, self.password(), f"http://{LOOPBACK}:{record.http_port}/browser/", pid)

    def password(self) -> str:
        try:
            return self.password_file.read_text("utf-8-sig", errors="replace").strip()
        except OSError as error:
            raise ServerError(
                f"Cannot read {self.password_file}: {error.strerror}. Write the server's password into it."
            ) from error

    def read_record(self) -> StartRecord | None:
        try:
            return StartRecord(**json.loads(self._record_file.read_text()))
        except (OSError, ValueError, TypeError):
            return None

    def write_record(self, record: StartRecord) -> None:
        write_private(self._record_file, json.dumps(asdict(record)))

    def log_lines(self) -> list[str]:
        return (
            self.log_file.read_text("utf-8", errors="replace").splitlines() if self.log_file.exists() else []
        )


def resolved(folder: str | Path) -> Path:
    """The absolute path of a folder that the user has named."""
    # Unlike Path.expanduser, this leaves an unknown user's ~name alone, as a shell does.
    return Path(os.path.realpath(os.path.expanduser(folder)))  # noqa: PTH111


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step. It has mode 0600 from its first byte, and survives a power cut."""
    draft = path.with_suffix(".new")
    with open(draft, "w", opener=partial(os.open, mode=0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _own_command_line(pid: int) -> list[str]:
    """Return the arguments of a live process of this user, and none for any other process."""
    if sys.platform == "linux":
        # psutil reads the same file, but importing it would slow every command.
        path = Path(f"/proc/{pid}/cmdline")
        try:
            return os.fsdecode(path.read_bytes()).split("\0") if path.stat().st_uid == os.geteuid() else []
        except OSError:
            return []
    import psutil

    try:
        process = psutil.Process(pid)
        return process.cmdline() if process.username() == psutil.Process().username() else []
    except (psutil.Error, OSError, SystemError):  # psutil lets the last two through on macOS.
        return []
