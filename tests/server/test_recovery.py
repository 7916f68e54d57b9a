"""Whatever state a home is left in, the next start recovers or names the cause."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import neo4j
import psutil
import pytest
from servers import ask, with_own_ports

from graphnav.errors import ServerError
from graphnav.server import startup
from graphnav.server.home import Home, StartRecord
from graphnav.server.ports import ANY_PORTS, free_ports
from graphnav.server.process import find_server


def size_of(path):
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0


def wait_for(condition, seconds=600):
    for _ in range(seconds * 20):
        if result := condition():
            return result
        time.sleep(0.05)
    raise TimeoutError


def test_a_killed_server_comes_back_with_its_data_and_address(make_server):
    server = with_own_ports(make_server())
    first = server.start()
    ask(first, "CREATE (:Kept)")
    psutil.Process(first.pid).kill()
    wait_for(lambda: not psutil.pid_exists(first.pid))
    assert server.running() is None

    second = server.start()
    assert (second.uri, second.browser, second.password) == (first.uri, first.browser, first.password)
    assert ask(second, "MATCH (n:Kept) RETURN count(n)") == [[1]]
    assert server.stop()
    assert "Stopped." in server.logs(5)
    assert (server.running(), server.stop()) == (None, False)


def test_a_reused_process_id_is_neither_trusted_nor_signalled(make_server):
    server = make_server()
    server.home.mkdir()
    with subprocess.Popen([sys.executable, "-c", "input()", server.home], stdin=subprocess.PIPE) as bystander:
        Home(server.home).write_record(StartRecord(*free_ports(ANY_PORTS), "bolt", bystander.pid))
        assert (server.running(), server.stop()) == (None, False)
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


@pytest.mark.parametrize("text", ["", "{", "[]", json.dumps({"pid": 1})])
def test_a_damaged_record_means_not_running(make_server, text):
    server = make_server()
    server.home.mkdir()
    (server.home / "server.json").write_text(text)
    assert server.running() is None


def test_an_unknown_setting_is_named(make_server):
    server = with_own_ports(make_server(settings={"db.no_such_thing": "1"}))
    with pytest.raises(ServerError, match=r"did not start.*db\.no_such_thing"):
        server.start()
    assert not server.stop()


def test_a_full_disk_is_a_clear_error(make_server, small_disk):
    with pytest.raises(ServerError, match=r"is full.*GRAPHNAV_HOME"):
        make_server(small_disk(8)).start()


@pytest.mark.stress
@pytest.mark.parametrize("port", ["bolt_port", "http_port"])
def test_losing_the_race_for_a_port(make_server, monkeypatch, port):
    server = with_own_ports(make_server())
    taken = getattr(Home(server.home).read_record(), port)
    spawn = startup.spawn
    with ExitStack() as stack:

        def take_the_port_first(*arguments):
            monkeypatch.setattr(startup, "spawn", spawn)
            take_the_port_first.rival = stack.enter_context(socket.create_server(("127.0.0.1", taken)))
            return spawn(*arguments)

        monkeypatch.setattr(startup, "spawn", take_the_port_first)
        address = server.start()
        # Nothing, least of all the password, went to the port's owner.
        take_the_port_first.rival.setblocking(False)
        with pytest.raises(BlockingIOError):
            take_the_port_first.rival.accept()
    assert f":{taken}" not in address.uri + address.browser
    assert ask(address, "RETURN 1") == [[1]]


@pytest.mark.stress
def test_several_homes_start_at_once(make_server, tmp_path):
    with ThreadPoolExecutor() as pool:
        addresses = list(pool.map(lambda name: make_server(tmp_path / name).start(), "abc"))
    assert len({address.uri for address in addresses}) == 3
    assert [ask(address, "RETURN 1") for address in addresses] == [[[1]]] * 3


@pytest.mark.stress
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_server_of_an_interrupted_command_is_taken_over(make_server, ending):
    server = with_own_ports(make_server())
    code = "import sys, graphnav.server.managed as m; m.ManagedServer(sys.argv[1]).start()"
    with subprocess.Popen([sys.executable, "-c", code, server.home], start_new_session=True) as command:
        orphan = wait_for(lambda: find_server(Home(server.home)))
        os.killpg(command.pid, getattr(signal, ending))
    assert server.running() is None
    assert server.start().pid == orphan.pid


@pytest.mark.stress
@pytest.mark.parametrize(
    "moment",
    [
        "databases/system/neostore",
        "transactions/system/checkpoint.0",
        "databases/neo4j/neostore",
    ],
)
def test_a_first_start_killed_half_way(make_server, moment):
    server = with_own_ports(make_server())
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(server.start)
        process = wait_for(lambda: find_server(Home(server.home)))
        wait_for((server.home / "server" / "data" / moment).exists)
        process.kill()
        with pytest.raises(ServerError, match="did not start"):
            starting.result()
    assert ask(server.start(), "CREATE (n) RETURN count(n)") == [[1]]


@pytest.mark.stress
def test_data_that_reached_an_orphaned_first_server_is_kept(make_server):
    server = make_server()
    ask(server.start(), "CREATE (:Kept)")
    server.stop()
    Home(server.home).first_start_file.touch()  # as if the starter had died before the first answer
    assert ask(server.start(), "MATCH (n:Kept) RETURN count(n)") == [[1]]


@pytest.mark.stress
def test_a_home_deleted_under_its_server_starts_afresh(make_server):
    server = make_server()
    first = server.start()
    shutil.rmtree(server.home)
    second = server.start()
    assert not psutil.pid_exists(first.pid)
    assert ask(second, "CREATE (n) RETURN count(n)") == [[1]]


@pytest.mark.stress
def test_a_lost_password_can_be_reset_and_no_data_is_lost(make_server):
    server = make_server()
    ask(server.start(), "CREATE (:Kept)")
    (server.home / "password").unlink()
    with pytest.raises(ServerError, match="password"):
        server.start()
    server.stop()
    with pytest.raises(ServerError, match="rejects the password"):
        server.start()

    unlocked = make_server(settings={"dbms.security.auth_enabled": "false"}).start()
    ask(unlocked, "ALTER USER neo4j SET PASSWORD $new CHANGE NOT REQUIRED", new=unlocked.password)
    server.stop()
    assert ask(server.start(), "MATCH (n:Kept) RETURN count(n)") == [[1]]


@pytest.mark.stress
def test_a_disk_that_fills_up_loses_no_committed_data(make_server, small_disk):
    disk = small_disk(200)
    server = make_server(disk / "home")
    address = server.start()
    ask(address, "CREATE (:Kept)")
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(200 << 20))
    with pytest.raises((neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError)):
        ask(address, "UNWIND range(1, 50000) AS i CREATE (:Lost {i: i})")
    assert server.stop()
    with pytest.raises(ServerError, match="is full"):
        server.start()
    (disk / "filler").unlink()
    assert ask(server.start(), "MATCH (n) RETURN labels(n)") == [[["Kept"]]]


@pytest.mark.stress
def test_transaction_logs_stay_small(make_server):
    server = make_server()
    address = server.start()
    for _ in range(60):  # 600 MB of changes to the same hundred nodes
        ask(address, "UNWIND range(1, 100) AS i MERGE (n:N {i: i}) SET n.text = $x", x=os.urandom(100_000))
    logs = server.home / "server" / "data" / "transactions"
    # Neo4j looks every ten seconds whether a checkpoint is due; by default it would keep 2 GB for two days.
    assert wait_for(lambda: 0 < sum(size_of(path) for path in logs.rglob("*")) < 400 << 20, seconds=60)
