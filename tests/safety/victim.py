"""The writes that get interrupted, and a process that forks a client for each, so that none spends time starting."""

import itertools
import json
import os
import subprocess
import sys
import threading
import traceback
from contextlib import contextmanager
from datetime import date

import networkx as nx
import pandas as pd

import graphnav

WRITES = {
    "load": lambda db: db.load(nx.barabasi_albert_graph(50, 2, seed=1), "load"),
    "replace": lambda db: db.load(nx.barabasi_albert_graph(50, 2, seed=1), "replace", replace=True),
    "learn": lambda db: db["learn"].learn(pairs=300, hotspots=5, seed=2, engine="memory"),
    "power": lambda db: db["power"].power(1, engine="memory"),
    "grow": lambda db: db.grow("grow", nodes=50, radius=1, links=2, replace=True, engine="memory"),
    "grow in cypher": lambda db: db.grow("grow in cypher", nodes=30, radius=1, replace=True, engine="cypher"),
    "extend": lambda db: db.grow("extend", nodes=80, extend=True, engine="memory"),
    "refresh": lambda db: db["refresh"].refresh(),
    "update": lambda db: db["update"].update(
        add=pd.DataFrame({"source": range(20), "target": range(50, 70), "day": date(2024, 1, 2)}),
        remove=pd.DataFrame({"source": [0], "target": [1]}),
    ),
    "index": lambda db: db["index"].index(),
    "drop": lambda db: db.drop("drop"),
}
"""Each works on the network of its own name."""


def use_small_batches(assign=setattr):
    """Make a write to a small network take many transactions, as one to a large network does."""
    from graphnav.learning import storage
    from graphnav.navigation.index import storage as index_storage
    from graphnav.store import lease, loading, sizing
    from graphnav.updating import chunks, edits

    for module in (lease, loading, sizing, chunks, edits):
        assign(module, "BATCH", 32)
    assign(storage, "CHUNK_BYTES", 4000)
    assign(index_storage, "ENTRIES_A_BATCH", 50)


def before_each_transaction(db, hook):
    """Call `hook` with the number of each of a writer's own transactions as it is about to begin."""
    numbers, writing = itertools.count(), db.connection.writing

    def watched(work, tag=None):
        if tag:
            hook(next(numbers))
        return writing(work, tag)

    db.connection.writing = watched


class Victims:
    """Runs one client at a time, which sends itself a signal `delay` seconds after a transaction begins."""

    def __init__(self, process):
        self._process = process

    def start(self, write, signal=0, transaction=None, delay=0):
        """Return the client's process id. Without a signal it runs in the parent, which warms that up."""
        print(json.dumps([write, signal, transaction, delay]), file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())

    def outcome(self):
        """Wait for the client. Return its number of transactions, its error's name, or "killed"."""
        return json.loads(self._process.stdout.readline())


@contextmanager
def victims_on(server):
    variables = {
        "NEO4J_URI": server.uri,
        "NEO4J_USERNAME": server.username,
        "NEO4J_PASSWORD": server.password,
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, __file__], env=os.environ | variables, **pipes) as process:
        yield Victims(process)


def _client(write, signal, transaction, delay):
    begun = []

    def aim(number):
        begun.append(number)
        if number == transaction and delay:
            threading.Timer(delay, os.kill, (os.getpid(), signal)).start()
        elif number == transaction:
            os.kill(os.getpid(), signal)

    try:
        with graphnav.connect() as db:
            before_each_transaction(db, aim)
            WRITES[write](db)
    except Exception as error:
        traceback.print_exc()
        return type(error).__name__
    return len(begun)


def _serve():
    use_small_batches()
    for line in sys.stdin:
        job = json.loads(line)
        if not job[1]:
            print(os.getpid(), flush=True)
            print(json.dumps(_client(*job)), flush=True)
            continue
        receiver, sender = os.pipe()
        if (child := os.fork()) == 0:
            os.write(sender, json.dumps(_client(*job)).encode())
            os._exit(0)
        os.close(sender)
        print(child, flush=True)
        with os.fdopen(receiver) as report:
            outcome = report.read() or '"killed"'
        os.waitpid(child, 0)
        print(outcome, flush=True)


if __name__ == "__main__":
    _serve()
