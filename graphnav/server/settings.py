"""Neo4j's settings: graphnav's defaults, and the user's own on top of them."""

import re
from collections.abc import Mapping
from pathlib import Path

from graphnav.errors import ServerError
from graphnav.server.home import LOOPBACK
from graphnav.server.ports import Ports

# Neo4j accepts these and then ignores them, or graphnav would lose track of the server.
_SET_ELSEWHERE = {
    "server.memory.heap.": "set GRAPHNAV_HEAP",
    "server.jvm.": "set JDK_JAVA_OPTIONS",
    "server.bolt.listen_address": "graphnav picks free loopback ports",
    "server.http.listen_address": "graphnav picks free loopback ports",
    "server.bolt.enabled": "graphnav needs Bolt",
    "server.http.enabled": "graphnav needs HTTP for Browser",
}


def default_settings() -> dict[str, str]:
    """Return the settings that every server starts from."""
    return _read(Path(__file__).with_name("neo4j.conf"))


def read_user_settings(path: Path) -> dict[str, str]:
    """Return the settings in the user's file, if there is one.

    Raises:
        ServerError: A line is not a setting, or is one that would have no effect.
    """
    settings = _read(path) if path.exists() else {}
    for name in settings:
        for prefix, advice in _SET_ELSEWHERE.items():
            if name.startswith(prefix):
                raise ServerError(f"Remove {name} from {path}: {advice} instead.")
    return settings


def write_settings(neo4j_home: Path, ports: Ports, page_cache: int, overrides: Mapping[str, str]) -> None:
    """Write the neo4j.conf of one start. `page_cache` is in megabytes."""
    settings = default_settings() | {"server.memory.pagecache.size": f"{page_cache}m"}
    for connector, port in ports._asdict().items():
        for address in ("listen_address", "advertised_address"):
            settings[f"server.{connector}.{address}"] = f"{LOOPBACK}:{port}"
    lines = [_escaped(f"{name}={value}") + "\n" for name, value in {**settings, **overrides}.items()]
    header = "# graphnav rewrites this file at each start. Put your settings in ../../settings.conf.\n"
    (neo4j_home / "conf" / "neo4j.conf").write_text(header + "".join(lines), encoding="ascii")


def _escaped(line: str) -> str:
    """Java's properties format: Neo4j reads it as ISO 8859-1, and a backslash, as in a Windows path, is an escape."""

    def code_units(found: re.Match[str]) -> str:
        return "\\u" + found[0].encode("utf-16-be", "surrogatepass").hex(" ", 2).replace(" ", "\\u")

    return re.sub(r"[^ -~]", code_units, line.replace("\\", "\\\\"))


def _read(path: Path) -> dict[str, str]:
    settings = {}
    for number, line in enumerate(path.read_text("utf-8-sig", errors="replace").splitlines(), 1):
        name, equals, value = (part.strip() for part in line.partition("="))
        if line.strip() and not name.startswith("#"):
            if not (name and equals):
                raise ServerError(f"Line {number} of {path} is not a setting. Write it as name=value.")
            settings[name] = value
    return settings
