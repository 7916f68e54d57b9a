import hashlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from graphnav.errors import ServerError
from graphnav.server.jars import read_lock, verified_jars
from graphnav.server.release import DEFAULT_RELEASE, Release

JAR = bytes(range(256)) * 400
PATH = "/org/example/tool/1.0/tool-1.0-linux.jar"


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHNAV_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    path = tmp_path / "tool.lock"
    path.write_text(f"# A jar\norg.example:tool:1.0:linux {len(JAR)} {hashlib.sha256(JAR).hexdigest()}\n")
    return path


@pytest.fixture
def mirror(monkeypatch):
    """A repository that first sends the bodies in `faults`, and the real jar after them."""
    state = SimpleNamespace(faults=[], downloads=0, busy=0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != PATH:
                return self.send_error(404)
            if state.busy:
                state.busy -= 1
                return self.send_error(429)
            state.downloads += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(JAR)))
            self.end_headers()
            return self.wfile.write(state.faults.pop(0) if state.faults else JAR)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        state.address = f"127.0.0.1:{server.server_port}"
        monkeypatch.setenv("GRAPHNAV_MAVEN_MIRROR", f"http://{state.address}/")
        yield state
        server.shutdown()


def test_a_jar_is_fetched_once_even_by_several_callers(lock, mirror):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(verified_jars, [lock] * 4))
    assert [path.read_bytes() for (path,) in results] == [JAR] * 4
    assert mirror.downloads == 1


@pytest.mark.parametrize("fault", [JAR[:50_000], JAR[::-1]], ids=["interrupted", "altered"])
def test_a_bad_download_is_tried_again(lock, mirror, fault):
    mirror.faults = [fault, fault]
    assert verified_jars(lock)[0].read_bytes() == JAR


def test_a_repository_that_serves_other_bytes_is_refused(lock, mirror, tmp_path):
    mirror.faults = [JAR[::-1]] * 3
    with pytest.raises(ServerError, match=r"tool-1.0-linux.jar: its checksum"):
        verified_jars(lock)
    assert not list(tmp_path.rglob("*.jar"))


def test_a_jar_altered_in_the_cache_is_fetched_again(lock, mirror):
    (path,) = verified_jars(lock)
    path.write_bytes(JAR[::-1])
    assert verified_jars(lock)[0].read_bytes() == JAR


def test_what_a_killed_download_left_is_not_used(lock, mirror):
    (path,) = verified_jars(lock)
    path.rename(path.with_suffix(".new")).write_bytes(JAR[:10])
    assert verified_jars(lock)[0].read_bytes() == JAR
    assert list(path.parent.iterdir()) == [path]


def test_a_busy_repository_is_asked_again(lock, mirror):
    mirror.busy = 5
    assert verified_jars(lock)[0].read_bytes() == JAR


def test_a_missing_jar_is_named_and_the_mirrors_password_is_not(lock, mirror, monkeypatch):
    monkeypatch.setenv("GRAPHNAV_MAVEN_MIRROR", f"http://me:hunter2@{mirror.address}/elsewhere")
    with pytest.raises(ServerError, match=r"tool-1.0-linux.jar: the repository does not serve it") as error:
        verified_jars(lock)
    assert "hunter2" not in str(error.value)


def test_no_network_is_a_clear_error(lock, make_server, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("GRAPHNAV_MAVEN_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(ServerError, match=r"connection failed.*GRAPHNAV_MAVEN_MIRROR"):
            make_server(release=Release(lock)).start()


def test_a_full_cache_disk_is_a_clear_error(lock, mirror, make_server, small_disk, monkeypatch):
    disk = small_disk(1)
    (disk / "filler").write_bytes(bytes(1_000_000))
    monkeypatch.setenv("GRAPHNAV_CACHE", str(disk))
    with pytest.raises(ServerError, match=r"(?s)No space left.*GRAPHNAV_CACHE"):
        make_server(release=Release(lock)).start()


def test_the_default_release_pins_neo4j_and_browser():
    jars = read_lock(DEFAULT_RELEASE.lock)
    assert {"neo4j-5.26.30.jar", "neo4j-browser-5.24.0.jar"} <= {jar.filename for jar in jars}
    assert len({(jar.group, jar.filename) for jar in jars}) == len(jars)
