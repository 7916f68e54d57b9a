"""Which Neo4j to run, as data: lock files of jars, a main class and the settings that it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

APOC = Path(__file__).with_name("apoc.lock")
DRAWING_FUNCTIONS = ("apoc.create.vNode", "apoc.create.vRelationship", "apoc.number.format")
"""All of APOC that the views call. Other parts of it read files and open connections."""
ALLOWLIST = "dbms.security.procedures.allowlist"


@dataclass(frozen=True)
class Release:
    """A Neo4j that the managed server can run. `plugins` is a lock file of jars with procedures, or several.

    With APOC among them only DRAWING_FUNCTIONS are loaded, of any plugin, unless a setting gives another allowlist.
    """

    lock: Path
    main_class: str = "org.neo4j.server.CommunityEntryPoint"
    settings: Mapping[str, str] = field(default_factory=dict)
    plugins: Path | Sequence[Path] | None = None

    @property
    def plugin_locks(self) -> list[Path]:
        return [self.plugins] if isinstance(self.plugins, Path) else list(self.plugins or ())

    @property
    def all_settings(self) -> dict[str, str]:
        """`settings`, and the allowlist that APOC needs."""
        allowlist = {ALLOWLIST: ",".join(DRAWING_FUNCTIONS)} if APOC in self.plugin_locks else {}
        return {**allowlist, **self.settings}


DEFAULT_RELEASE = Release(
    Path(__file__).with_name("neo4j.lock"),
    # By default, Bolt idles for ten seconds of every shutdown.
    settings={"internal.dbms.bolt.netty_server_shutdown_quiet_period": "0"},
    plugins=APOC,
)
