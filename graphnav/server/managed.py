"""A local Neo4j that starts on first need and outlives the command.

Every command asks whether it runs, so whatever only starting and stopping need is imported there.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from graphnav.core.progress import log
from graphnav.errors import ServerError
from graphnav.server.home import Address, Home, resolved
from graphnav.server.release import DEFAULT_RELEASE, Release

__all__ = ["Address", "ManagedServer"]


class ManagedServer:
    """The Neo4j whose data lives in `home`: by default GRAPHNAV_HOME, or else the platform's data folder.

    `settings` are Neo4j settings. They override the release's own and those in the home's `settings.conf`.
    Like `release`, they take effect at the next start.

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
        self._locate(resolved(home or os.environ.get("GRAPHNAV_HOME") or _data_folder()))
        self._release = release
        self._settings = settings or {}

    def running(self) -> Address | None:
        """Return the server's address if it is up and has finished starting."""
        record = self._files.read_record()
        if record and record.pid and self._files.is_served_by(record.pid):
            return self._files.address(record, record.pid)
        return None

    def start(self) -> Address:
        """Return the server's address, first fetching and starting it if need be.

        Raises:
            ServerError: Neo4j cannot be fetched or does not start. The message gives the cause.
        """
        if address := self.running():
            return address
        from graphnav.server.startup import start_server

        with self._exclusively("start"):
            return self.running() or start_server(self._files, self._release, self._settings)

    def stop(self) -> bool:
        """Shut the server down, keeping its data. Return whether there was one to stop."""
        from graphnav.server.process import end, find_server

        if not find_server(self._files):
            return False
        with self._exclusively("stop"):
            # Other commands now wait, and get no dying server. A full disk must not prevent the stop.
            with suppress(OSError):
                if record := self._files.read_record():
                    self._files.write_record(replace(record, pid=None))
            if process := find_server(self._files):
                end(process)
        return True

    def logs(self, lines: int = 50) -> str:
        """Return the last lines that the server has printed since its latest start."""
        return "\n".join(self._files.log_lines()[-lines:]) if lines > 0 else ""

    def _locate(self, folder: Path) -> None:
        self.home = folder
        self._files = Home(folder)

    @contextmanager
    def _exclusively(self, job: str) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The Microsoft Store's Python redirects a new folder, and shows its real path only once it exists.
            self._locate(self.home.resolve())
            lock = FileLock(self._files.lock_file)
            try:
                held = lock.acquire(timeout=1)
            except Timeout:
                log.info("Waiting for another command that is starting or stopping Neo4j.")
                held = lock.acquire()
            with held:
                yield
        except OSError as error:
            raise ServerError(
                f"Cannot {job} Neo4j: {error}.\n"
                "Fix that, or choose other folders with GRAPHNAV_HOME (data) and GRAPHNAV_CACHE (jars)."
            ) from error


def _data_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("graphnav", appauthor=False)
