"""Awkward surroundings: forks, full or closed streams, pipes and terminals."""

import io
import logging
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import networkx as nx
import pytest

from graphnav.core import progress

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork, /dev/full and a shell")

FORKS = """
import multiprocessing, os, sys, neo4j, graphnav

db = graphnav.connect()
def sizes(_):
    return {db["n"].info().nodes for _ in range(10)}
sizes(None)
with multiprocessing.get_context("fork").Pool(3) as pool:
    print(set().union(*pool.map(sizes, range(6))))

driver = neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=("neo4j", os.environ["NEO4J_PASSWORD"]))
borrowed = graphnav.connect(driver)
transaction = driver.session().begin_transaction()
sys.stdout.flush()
if not os.fork():
    try:
        borrowed.list()
    except graphnav.ServerError as error:
        print(error)
    db.close()
    sys.exit()  # Unlike a pool's worker, this frees every object.
os.wait()
print(transaction.run("RETURN 1").value())
print(sizes(None))
"""


def test_a_handle_works_after_fork_in_the_children_and_the_parent(db, cli):
    db.load(nx.path_graph(5), "n")
    done = subprocess.run([sys.executable, "-c", FORKS], env=cli.environment, capture_output=True, text=True)
    assert done.stderr == ""
    children, borrowed, open_transaction, parent = done.stdout.splitlines()
    assert children == parent == "{5}"
    assert "forked process" in borrowed
    assert open_transaction == "[1]"


def in_shell(arguments, tmp_path, home="home"):
    """Run a command that needs no database."""
    return subprocess.run(
        f"'{sys.executable}' -m graphnav {arguments}",
        shell=True,
        env=os.environ | {"GRAPHNAV_HOME": str(tmp_path / home)},
        capture_output=True,
        text=True,
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["server status", "--help"])
def test_standard_output_on_a_full_disk(command, tmp_path):
    done = in_shell(f"{command} > /dev/full", tmp_path)
    assert done.returncode == 1
    assert re.fullmatch(r"Error: .*No space left on device\.\n", done.stderr)


def test_a_reader_that_has_gone_is_no_error_to_report(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "graphnav", "--version"]
    with os.fdopen(writer) as pipe:
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "")


def test_closed_streams(tmp_path):
    done = in_shell("server status <&- >&-", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_folder_whose_name_is_not_utf_8_can_be_printed(tmp_path):
    assert "caf\\udce9" in in_shell("server status", tmp_path, home="caf\udce9").stdout


class Terminal(io.StringIO):
    def isatty(self):
        return True


def notes_amid_progress(stream, monkeypatch, pause):
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress.log, "handlers", [logging.StreamHandler(stream)])
    with progress.progress("Storing", 4000, "links") as advance:
        advance(1000)
        time.sleep(pause)
        advance(1000)
        progress.log.warning("A note.")
    return stream.getvalue()


def test_piped_progress_is_whole_lines(monkeypatch):
    monkeypatch.setattr(progress, "_FIRST_LINE_SECONDS", 0)
    lines = notes_amid_progress(io.StringIO(), monkeypatch, pause=0.05)
    assert re.fullmatch(
        r"Storing: 25%, 1,000 links, \d+ s\nStoring: 50%, 2,000 links, \d+ s\nA note.\n", lines
    )


def test_on_a_terminal_a_note_erases_the_bar(monkeypatch):
    before_note = notes_amid_progress(Terminal(), monkeypatch, pause=0.6).partition("A note.")[0]
    assert re.search(r"Storing: +50%.*\r +\r$", before_note)


def test_a_package_that_this_platform_lacks_is_named(cli):
    (cli.folder / "edges.csv").write_text("a,b\nb,c\n")
    code = "import sys; sys.modules['pyarrow'] = None; from graphnav.cli import main; main()"
    command = [sys.executable, "-c", code, "load", "edges.csv"]
    done = subprocess.run(command, cwd=cli.folder, env=cli.environment, capture_output=True, text=True)
    assert done.stderr == "Error: This command needs the package pyarrow, which is not installed.\n"
