"""A real Neo4j for the tests: a container where a Docker engine answers, the managed server otherwise.

GRAPHNAV_TEST_SERVER picks a variant: `2026`, `cypher25`, `routing` or `tls`.
"""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import neo4j

from graphnav.server.home import Home, StartRecord
from graphnav.server.jars import read_lock
from graphnav.server.managed import ManagedServer
from graphnav.server.ports import ANY_PORTS, free_ports
from graphnav.server.release import APOC, DEFAULT_RELEASE, Release
from graphnav.server.settings import default_settings

NEO4J_2026 = Release(
    Path(__file__).with_name("neo4j-2026.lock"),
    main_class="org.neo4j.server.Neo4jCommunity",
    # Fleet discovery would broadcast on the local network.
    settings={"dbms.fleet_manager.enabled": "false", "server.fleet_discovery.enabled": "false"},
)
CYPHER_25 = replace(NEO4J_2026, settings={**NEO4J_2026.settings, "db.query.default_language": "CYPHER_25"})


@dataclass(frozen=True)
class Neo4j:
    """All that a client needs: under TLS, the URI's scheme is bolt+ssc, which accepts our certificate."""

    uri: str
    username: str
    password: str = field(repr=False)
    browser: str


@contextmanager
def real_neo4j(folder):
    """Yield a running, empty Neo4j, and stop it afterwards."""
    variant = os.environ.get("GRAPHNAV_TEST_SERVER", "")
    if variant not in ("", "2026", "cypher25", "routing", "tls"):
        raise ValueError(
            f"GRAPHNAV_TEST_SERVER is {variant!r}. Unset it, or choose 2026, cypher25, routing or tls."
        )
    release = {"2026": NEO4J_2026, "cypher25": CYPHER_25}.get(variant, DEFAULT_RELEASE)
    # A container advertises its inner port and lacks our certificate, which rules out routing and TLS.
    if variant not in ("routing", "tls") and docker_answers():
        started = _container(release)
    else:
        started = _managed(Path(folder), release, tls_settings(Path(folder)) if variant == "tls" else {})
    with started as server:
        yield replace(server, uri=server.uri.replace("bolt:", "neo4j:")) if variant == "routing" else server


def ask(server, query, **parameters):
    """Run one query, without retries, and return its rows as lists."""
    driver = neo4j.GraphDatabase.driver(server.uri, auth=(server.username, server.password))
    with driver, driver.session() as session:
        return session.run(query, parameters).values()


def with_own_ports(server):
    """Give a new home ports that no other server will want, such as that of another test worker."""
    server.home.mkdir(exist_ok=True)
    Home(server.home).write_record(StartRecord(*free_ports(ANY_PORTS), "bolt"))
    return server


def image_variable(setting):
    """Return the environment variable by which Neo4j's image takes a setting."""
    return "NEO4J_" + setting.replace("_", "__").replace(".", "_")


def docker_answers():
    docker = shutil.which("docker")
    return bool(docker) and subprocess.run([docker, "info"], capture_output=True).returncode == 0


def version_of(release):
    return next(jar.version for jar in read_lock(release.lock) if jar.artifact == "neo4j")


def tls_settings(folder):
    """Make a self-signed certificate, and return the settings that require TLS with it."""
    certificates = folder / "certificates"
    certificates.mkdir(parents=True)
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2"
    names = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout private.key -out public.crt"
    subprocess.run(f"{request} {names} {files}".split(), cwd=certificates, check=True, capture_output=True)
    return {
        "server.bolt.tls_level": "REQUIRED",
        "dbms.ssl.policy.bolt.enabled": "true",
        "dbms.ssl.policy.bolt.base_directory": str(certificates.resolve()),
        "dbms.ssl.policy.bolt.client_auth": "NONE",
    }


@contextmanager
def _managed(folder, release, settings):
    server = with_own_ports(ManagedServer(folder, release, settings))
    try:
        address = server.start()
        yield Neo4j(address.uri, address.username, address.password, address.browser)
    finally:
        server.stop()


@contextmanager
def _container(release):
    from testcontainers.community.neo4j import Neo4jContainer

    container = Neo4jContainer(f"neo4j:{version_of(release)}", password=secrets.token_hex(16))
    container.ports = dict.fromkeys(("7687", "7474"), ("127.0.0.1", None))
    for name, value in {**default_settings(), **release.all_settings}.items():
        if name not in ("server.default_listen_address", "server.directories.import"):
            container.with_env(image_variable(name), value)
    if APOC in release.plugin_locks:
        container.with_env("NEO4J_PLUGINS", '["apoc"]')
    with container:
        browser = f"http://{container.get_container_host_ip()}:{container.get_exposed_port(7474)}/browser/"
        yield Neo4j(container.get_connection_url(), container.username, container.password, browser)
