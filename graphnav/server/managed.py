"""A local Neo4j that starts on first need and outlives the command.

Every command asks whether it runs, so whatever only a real start needs is imported there.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import psutil

from graphnav.errors import ServerError
from graphnav.progress import log
from graphnav.server.password import USERNAME, new_password, set_initial_password, write_private
from graphnav.server.ports import ANY_PORTS, LOOPBACK, USUAL_PORTS, Ports, free_ports
from graphnav.server.process import end, find_server, is_server
from graphnav.server.release import DEFAULT_RELEASE, Release

_PORT_ATTEMPTS = 3


@dataclass(frozen=True)
class Address:
    """Where a running server listens, and how to sign in."""

    uri: str
    username: str
    password: str = field(repr=False)
    browser: str
    pid: int


class ManagedServer:
    """The Neo4j whose data lives in `home`: by default GRAPHNAV_HOME, or else the platform's data folder.

    `settings` are Neo4j settings. They override the release's own and those in the home's `settings.conf`.

    Example:
        >>> address = ManagedServer().start()
        >>> driver = neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password))
    """

    def __init__(
        self,
        home: Path | None = None,
        release: Release = DEFAULT_RELEASE,
        settings: Mapping[str, str] | None = None,
    ) -> None:
        folder = home or os.environ.get("GRAPHNAV_HOME") or platformdirs.user_data_dir("graphnav", False)
        self.home = Path(folder).expanduser().resolve()
        self._release = release
        self._settings = {**(settings or {})}
        self._neo4j_home = self.home / "server"
        self._password_file = self.home / "password"
        self._record_file = self.home / "server.json"
        self._log_file = self.home / "server.log"

    def running(self) -> Address | None:
        """Return the server's address if it is up and has finished starting."""
        ports, pid = self._read_record()
        return self._address(ports, pid) if pid and is_server(pid, self._neo4j_home) else None

    def start(self) -> Address:
        """Return the server's address, first fetching and starting it if need be.

        Raises:
            ServerError: Neo4j cannot be fetched or does not start. The message gives the cause.
        """
        if address := self.running():
            return address
        with self._exclusively("start"):
            return self.running() or self._start()

    def stop(self) -> bool:
        """Shut the server down, keeping its data. Return whether there was one to stop."""
        if not find_server(self._neo4j_home):
            return False
        with self._exclusively("stop"):
            if process := find_server(self._neo4j_home):
                # From now on, other commands wait for the lock. A full disk must not prevent the stop.
                try:
                    self._write_record(self._read_record()[0], pid=None)
                except OSError:
                    log.debug("Could not update %s.", self._record_file)
                end(process)
        return True

    def logs(self, lines: int = 50) -> str:
        """Return the last lines that the server has printed since its latest start."""
        return "\n".join(self._log_lines()[-lines:]) if lines > 0 else ""

    def _start(self) -> Address:
        from graphnav.server import launch
        from graphnav.server.memory import heap_and_page_cache, machine_megabytes
        from graphnav.server.settings import read_user_settings, write_settings

        ports, _ = self._read_record()
        # An interrupted command leaves its server starting, or stopping.
        if (process := find_server(self._neo4j_home)) and (address := self._await(process, ports)):
            return address

        heap, page_cache = heap_and_page_cache(machine_megabytes())
        own = read_user_settings(self.home / "settings.conf")
        launch.install(self._release, self._neo4j_home)
        if not self._password_file.exists():
            write_private(self._password_file, new_password() + "\n")
        set_initial_password(self._neo4j_home, self._password())
        log.info("Starting Neo4j in %s. It keeps running until `graphnav server stop`.", self.home)
        for preferred in [ports] + [ANY_PORTS] * (_PORT_ATTEMPTS - 1):
            ports = free_ports(preferred)
            write_settings(
                self._neo4j_home, ports, page_cache, {**self._release.settings, **own, **self._settings}
            )
            self._write_record(ports, pid=None)
            process = launch.spawn(self._release, self._neo4j_home, heap, self._log_file)
            if address := self._await(process, ports):
                return address
            # Java binds its ports seconds after they were found free.
            if not any("already in use" in line for line in self._log_lines()):
                break
            log.info("Another program took the port. Trying a different one.")
        raise ServerError(f"Neo4j did not start: {self._cause()}\nSee `graphnav server logs`.")

    def _await(self, process: psutil.Process, ports: Ports) -> Address | None:
        """Wait for a starting server, and record it as running. If it does not come up, end it."""
        from graphnav.server.launch import answers

        address = self._address(ports, process.pid)
        tls = self._settings.get("server.bolt.tls_level") == "REQUIRED"
        uri = address.uri.replace("bolt", "bolt+ssc") if tls else address.uri
        try:
            ready = answers(process, ports, uri, (address.username, address.password))
        except PermissionError:
            end(process)
            raise ServerError(f"Neo4j rejects the password in {self._password_file}.") from None
        if not ready:
            end(process)
            return None
        self._write_record(ports, process.pid)
        return address

    def _cause(self) -> str:
        lines = self._log_lines()
        causes = [found[1] for line in lines if (found := re.match(r"Caused by: \S+ (.+)", line))]
        return (causes or lines or ["it printed nothing."])[-1]

    @contextmanager
    def _exclusively(self, job: str) -> Iterator[None]:
        from filelock import FileLock

        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.home / "server.lock"):
                yield
        except OSError as error:
            raise ServerError(f"Cannot {job} Neo4j: {error}.") from error

    def _address(self, ports: Ports, pid: int) -> Address:
        uri, browser = f"bolt://{LOOPBACK}:{ports.bolt}", f"http://{LOOPBACK}:{ports.http}/browser/"
        return Address(uri, USERNAME, self._password(), browser, pid)

    def _password(self) -> str:
        return self._password_file.read_text().strip()

    def _read_record(self) -> tuple[Ports, int | None]:
        try:
            record = json.loads(self._record_file.read_text())
            return Ports(record["bolt"], record["http"]), record["pid"]
        except (OSError, ValueError):
            return USUAL_PORTS, None

    def _write_record(self, ports: Ports, pid: int | None) -> None:
        write_private(self._record_file, json.dumps({**ports._asdict(), "pid": pid}))

    def _log_lines(self) -> list[str]:
        return self._log_file.read_text(errors="replace").splitlines() if self._log_file.exists() else []
