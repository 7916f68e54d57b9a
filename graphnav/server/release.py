"""Which Neo4j to run, as data: lock files of jars, a main class and the settings that it needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Release:
    """A Neo4j that the managed server can run. `plugins` is a second lock file, of jars with procedures."""

    lock: Path
    main_class: str = "org.neo4j.server.CommunityEntryPoint"
    settings: Mapping[str, str] = field(default_factory=dict)
    plugins: Path | None = None


DEFAULT_RELEASE = Release(
    Path(__file__).with_name("neo4j.lock"),
    # By default, Bolt idles for ten seconds of every shutdown.
    settings={"internal.dbms.bolt.netty_server_shutdown_quiet_period": "0"},
)
