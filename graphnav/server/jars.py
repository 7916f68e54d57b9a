"""The jars that a lock file pins: fetched once into the cache, and checked at every start."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

import requests
from filelock import FileLock
from jgo.constants import MAVEN_CENTRAL_URL
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from graphnav.core.folders import cache_folder
from graphnav.core.progress import log, progress
from graphnav.errors import ServerError

_ATTEMPTS = 3
_THREADS = 8


@dataclass(frozen=True)
class Jar:
    """One line of a lock file."""

    sha256: str
    size: int
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        return "-".join(filter(None, [self.artifact, self.version, self.classifier])) + ".jar"

    def matches(self, path: Path) -> bool:
        """Tell whether `path` holds exactly the pinned bytes."""
        return path.is_file() and checksum(path) == self.sha256


def checksum(path: Path) -> str:
    """Return a file's SHA-256 sum."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_lock(lock: Path) -> list[Jar]:
    """Read lines of the form `group:artifact:version[:classifier] size sha256`."""
    rows = (line.split() for line in lock.read_text().splitlines() if not line.startswith("#"))
    return [Jar(sha256, int(size), *coordinates.split(":")) for coordinates, size, sha256 in rows]


def verified_jars(lock: Path) -> list[Path]:
    """Return the paths of a lock file's jars, after fetching those that are missing or altered.

    Raises:
        ServerError: A jar cannot be fetched, or the repository serves other bytes than the pinned ones.
    """
    cache_folder().mkdir(parents=True, exist_ok=True)
    cache = (
        cache_folder()
    )  # Only once it exists does the Microsoft Store's Python show the path that Java must use.
    paths = {jar: cache / "jars" / jar.group / jar.filename for jar in read_lock(lock)}
    if wanted := _missing_or_altered(paths):
        with FileLock(cache / "download.lock"):
            # Another command may have fetched them while this one waited.
            if wanted := _missing_or_altered(wanted):
                _fetch_all(wanted, cache)
    return list(paths.values())


def _missing_or_altered(paths: dict[Jar, Path]) -> dict[Jar, Path]:
    return {jar: path for jar, path in paths.items() if not jar.matches(path)}


def _fetch_all(wanted: dict[Jar, Path], cache: Path) -> None:
    size = sum(jar.size for jar in wanted)
    log.info("Downloading %.1f MB of Neo4j into %s.", size / 1e6, cache)
    # Unlike an executor's threads, a ThreadPool's do not hold up Ctrl-C.
    with (
        progress("Downloading Neo4j", size, "bytes") as advance,
        requests.Session() as session,
        ThreadPool(_THREADS) as pool,
    ):
        # A busy repository answers 429, and says how long to wait.
        retrying = HTTPAdapter(max_retries=Retry(_ATTEMPTS, connect=0, read=0, status_forcelist=[429]))
        for scheme in ("http://", "https://"):
            session.mount(scheme, retrying)
        for jar, content in pool.imap_unordered(partial(_fetch, session, advance), wanted):
            wanted[jar].parent.mkdir(parents=True, exist_ok=True)
            # A server of another home may have the old file open, so it is replaced and not overwritten.
            draft = wanted[jar].with_suffix(".new")
            draft.write_bytes(content)
            draft.replace(wanted[jar])


def _fetch(session: requests.Session, advance: Callable[[int], object], jar: Jar) -> tuple[Jar, bytearray]:
    mirror = os.environ.get("GRAPHNAV_MAVEN_MIRROR", "").rstrip("/")
    folder = "/".join([*jar.group.split("."), jar.artifact, jar.version])
    url = f"{mirror or MAVEN_CENTRAL_URL}/{folder}/{jar.filename}"
    for _ in range(_ATTEMPTS):
        content = bytearray()
        try:
            with session.get(url, stream=True, timeout=30) as response:
                response.raise_for_status()
                for chunk in response.iter_content(1 << 16):
                    content += chunk
                    advance(len(chunk))
                    if len(content) > jar.size:
                        break
            if hashlib.sha256(content).hexdigest() == jar.sha256:
                return jar, content
            cause = "its checksum is not the pinned one"
        except requests.HTTPError:
            cause = f"the repository does not serve it (HTTP {response.status_code})"
        except requests.RequestException as error:
            cause = f"the connection failed ({type(error).__name__})"
        advance(-len(content))
    # The mirror's address can hold a password, so neither it nor a library's message is shown.
    advice = "Check GRAPHNAV_MAVEN_MIRROR" if mirror else "Check the network or set GRAPHNAV_MAVEN_MIRROR"
    raise ServerError(f"Cannot download {jar.filename}: {cause}. {advice}, or use another server with --uri.")
