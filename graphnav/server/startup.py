"""Taking a home from any state, even one that a crash left, to a database that answers queries."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import psutil
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from graphnav.core.machine import total_memory
from graphnav.core.progress import log
from graphnav.errors import ServerError
from graphnav.server.browser_style import styled_browser
from graphnav.server.home import Address, Home, StartRecord
from graphnav.server.jars import verified_jars
from graphnav.server.memory import heap_and_page_cache
from graphnav.server.password import ensure_password
from graphnav.server.ports import ANY_PORTS, USUAL_PORTS, Ports, free_ports
from graphnav.server.process import (
    end,
    find_server,
    is_alive,
    java_program,
    listening_ports,
    spawn,
    while_alive,
)
from graphnav.server.release import Release
from graphnav.server.settings import read_user_settings, write_settings
from graphnav.store.connection import query_text

_LEAST_FREE_MEGABYTES = 64
_SECONDS_TO_LISTEN = 600  # Recovery after a crash comes first.
_SECONDS_TO_ANSWER = 30
_EXCEPTION = re.compile(r'(?:Caused by: |Exception in thread "main" )?[\w.$]+(?:Exception|Error): (.+)')


def start_server(home: Home, release: Release, settings: Mapping[str, str]) -> Address:
    """Start the home's server, or finish a start that was interrupted. The caller holds the home's lock.

    Raises:
        ServerError: Neo4j cannot be fetched or does not start.
    """
    last = home.read_record()
    if process := find_server(home):
        if last and (address := _await(home, process, last)):
            return address
        # It was shutting down, or its home was deleted under it.
        end(process)

    java_program()  # Without Java there is no use in downloading Neo4j.
    heap, page_cache = heap_and_page_cache(total_memory() >> 20)
    settings = {**release.all_settings, **read_user_settings(home.settings_file), **settings}
    scheme = "bolt+ssc" if settings.get("server.bolt.tls_level", "").upper() == "REQUIRED" else "bolt"
    jars = _install(home, release)
    styled = "browser.post_connect_cmd" not in settings  # With that setting, the style is the user's own.
    jars = [
        styled_browser(jar, home.neo4j, styled=styled) if jar.name.startswith("neo4j-browser") else jar
        for jar in jars
    ]
    log.info("Starting Neo4j in %s. It keeps running until `graphnav server stop`.", home.folder)
    for preferred in (Ports(last.bolt_port, last.http_port) if last else USUAL_PORTS, ANY_PORTS, ANY_PORTS):
        ports = free_ports(preferred)
        write_settings(home.neo4j, ports, page_cache, settings)
        home.write_record(record := StartRecord(ports.bolt, ports.http, scheme))
        if address := _await(home, spawn(home, release.main_class, jars, heap), record):
            return address
        # Java binds its ports seconds after they were found free.
        if "already in use" not in _cause_of_exit(home):
            break
        log.info("Another program took the port. Trying a different one.")
    raise ServerError(
        f"Neo4j did not start: {_cause_of_exit(home)}\n"
        f"`graphnav server logs` shows more. Your own settings, if any, are in {home.settings_file}."
    )


def _install(home: Home, release: Release) -> list[Path]:
    """Lay out Neo4j's folder, and return its class path."""
    if (free := shutil.disk_usage(home.folder).free >> 20) < _LEAST_FREE_MEGABYTES:
        raise ServerError(
            f"The disk that holds {home.folder} is full ({free} MB free). "
            "Free some space, or set GRAPHNAV_HOME to a folder on another disk."
        )
    home.neo4j.mkdir(mode=0o700, exist_ok=True)
    for folder in ("conf", "import", "plugins", "web"):
        (home.neo4j / folder).mkdir(exist_ok=True)
    plugins = [jar for lock in release.plugin_locks for jar in verified_jars(lock)]
    jars = verified_jars(release.lock) + [Path(shutil.copy(jar, home.neo4j / "plugins")) for jar in plugins]
    _set_aside_unfinished_store(home)
    ensure_password(home)
    return jars


def _set_aside_unfinished_store(home: Home) -> None:
    """Neo4j recovers from any crash but one in its first start, which leaves half a store with no data."""
    if home.first_start_file.exists() and not any(line.endswith(" Started.") for line in home.log_lines()):
        aside = home.data.replace(Path(mkdtemp(prefix="unfinished-", dir=home.neo4j), "data"))
        log.info("Neo4j's first start did not finish. What it left is in %s, and can be deleted.", aside)
    if home.data.exists():
        home.first_start_file.unlink(missing_ok=True)
    else:
        home.data.mkdir()
        home.first_start_file.touch()
        home.log_file.unlink(missing_ok=True)


def _await(home: Home, process: psutil.Process, record: StartRecord) -> Address | None:
    """Wait until a starting server answers, and record it as running. Return None if it exits instead."""
    address = home.address(record, process.pid)
    ports = {record.bolt_port, record.http_port}
    # Until this very process holds the ports, whoever answers there must not be sent the password.
    if any(ports <= listening_ports(process) for _ in while_alive(process, _SECONDS_TO_LISTEN)):
        problem = _ping(home, process, address)
    else:
        problem = f"Neo4j did not open its ports in {_SECONDS_TO_LISTEN} s. See `graphnav server logs`."
    if not is_alive(process):
        return None
    if problem:
        end(process)
        raise ServerError(problem)
    home.first_start_file.unlink(missing_ok=True)
    home.write_record(replace(record, pid=process.pid))
    return address


def _ping(home: Home, process: psutil.Process, address: Address) -> str | None:
    """Try a query until it works. Return what is wrong if it never does."""
    with GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        for _ in while_alive(process, _SECONDS_TO_ANSWER):
            try:
                with driver.session() as session:
                    session.run(query_text("server/ping")).consume()
            except AuthError:
                return f"Neo4j rejects the password in {home.password_file}. Write the current one into it."
            except (DriverError, Neo4jError):
                continue
            return None
    return f"Neo4j started, but its database does not answer. See {home.neo4j / 'logs' / 'debug.log'}."


def _cause_of_exit(home: Home) -> str:
    """Pick the line of the log that gives the cause: the innermost cause of a stack trace, else the last message."""
    messages = [line for line in home.log_lines() if line.strip() and not line[0].isspace()]
    causes = [found[1] for line in messages if (found := _EXCEPTION.match(line))]
    return (causes or messages or ["it was ended before it printed anything."])[-1]
