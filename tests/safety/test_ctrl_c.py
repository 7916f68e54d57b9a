"""Ctrl-C stops a command, and leaves both the network and the Database usable.

What these commands wait for never ends by itself, so they pass only by not waiting.
"""

import signal
import subprocess
import sys
import threading

import networkx as nx
import pytest
from safety.victim import WRITES
from safety.witness import has_staged, is_blocked, node_count, phase, wait_until, writers

from graphnav.store.writer import writing

pytestmark = pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")


@pytest.fixture(autouse=True)
def listening():
    """A shell starts background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def press():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)


def press_when(pool, condition):
    pool.submit(lambda: (wait_until(condition), press()))


def test_while_waiting_for_a_writer(db, cypher, another, pool):
    db.load(nx.path_graph(5), "n")
    with writing(another().connection, "n"):
        press_when(pool, lambda: is_blocked(cypher))
        with pytest.raises(KeyboardInterrupt):
            db["n"].power(1)
        wait_until(lambda: not is_blocked(cypher))
        assert db["n"].info().power_radius is None
    assert len(db["n"].power(1)) == 5


def test_during_a_long_query(db, cypher, pool):
    endless = (
        "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b) AS source, 1 AS target"
    )
    running = "SHOW TRANSACTIONS YIELD currentQuery, status WHERE currentQuery = $text AND status = 'Running'"
    press_when(pool, lambda: cypher(running, text=endless))
    with pytest.raises(KeyboardInterrupt):
        db.load(name="n", query=endless)
    wait_until(lambda: not cypher(running, text=endless))
    assert db.list() == []


@pytest.mark.parametrize("moment", ["staging", "retiring", "renaming"])
def test_during_a_write(db, cypher, small_batches, moment):
    db.load(nx.path_graph(5), "replace")
    cypher("MATCH (e:NavNetwork) SET e.version = 'restored'")
    transact, once = db.connection.writing, threading.Lock()

    def interrupted(work, *tag):
        def then_press(run):
            result = work(run)
            if phase(cypher, "replace") == moment and has_staged(cypher) and once.acquire(blocking=False):
                press()
            return result

        return transact(then_press, *tag)

    db.connection.writing = interrupted
    with pytest.raises(KeyboardInterrupt):
        WRITES["replace"](db)
    wait_until(lambda: not writers(cypher))
    nodes = db["replace"].to_networkx().number_of_nodes()
    assert nodes == (5 if moment == "staging" else 50)
    assert node_count(cypher) == nodes + 1


def test_on_the_command_line(db, cypher, cli):
    db.load(nx.path_graph(5), "n")
    with writing(db.connection, "n"):
        command = cli.command("drop n --yes")
        process = subprocess.Popen(command, env=cli.environment, stderr=subprocess.PIPE, text=True)
        wait_until(lambda: is_blocked(cypher))
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].endswith("Interrupted.\n")
    assert process.returncode == 130
    assert db["n"].info().nodes == 5


WRITING_IN_A_KERNEL = """
import ctypes, pathlib, signal
from graphnav.cli.interrupts import exit_on_interrupt
from graphnav.core.drafts import temporary

exit_on_interrupt()
with temporary([draft := pathlib.Path("draft")]):
    draft.touch()
    # As in a kernel, or in `recv` on Windows, no signal reaches the main thread or ends its call.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    print("ready", flush=True)
    ctypes.CDLL(None).pause()
"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_command_ends_while_python_cannot_run_its_handler_and_leaves_no_draft(name, tmp_path):
    command = [sys.executable, "-c", WRITING_IN_A_KERNEL]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        process.send_signal(getattr(signal, name))
    assert process.returncode == 128 + getattr(signal, name)
    assert list(tmp_path.iterdir()) == []
