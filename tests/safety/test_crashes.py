"""A killed client or server leaves the whole old state or the whole new one."""

import os
import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import neo4j
import pandas as pd
import pytest
from safety.victim import WRITES, before_each_transaction, use_small_batches, victims_on
from safety.witness import holdings, node_count, phase, restore, wait_until, writers

import graphnav
from graphnav.errors import ServerError
from graphnav.server.managed import ManagedServer

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")

COMMITTED = {"retiring", "renaming", "publishing", "tidying"}


@dataclass
class CleanRun:
    old: tuple
    new: tuple
    transactions: int


def clean_run(db, cypher, victims, write):
    if write != "load":
        network = db.grow(write, nodes=60, radius=2, model="b", links=2, engine="memory")
        network.learn(pairs=200, hotspots=3, engine="memory")
    if write == "refresh":
        cypher("MATCH (n:NavNode {network: 'refresh', index: 7}) DETACH DELETE n")
    if write in ("index", "update"):
        network.index()
    if write == "index":
        network.update(add=pd.DataFrame({"source": [3], "target": ["new"]}))
    old = holdings(cypher, write)
    victims.start(write)
    run = CleanRun(old, None, victims.outcome())
    run.new = holdings(cypher, write)
    assert isinstance(run.transactions, int) and run.new != run.old
    return run


def check_recovery(db, cypher, write, run, reached):
    """One ordinary read is all the repair there is."""
    exists = write in db
    found = holdings(cypher, write)
    assert exists == bool(found[0])
    if reached == "at rest":
        assert found in (run.old, run.new)
    else:
        committed = reached in COMMITTED or (write, reached) == ("drop", "uncatalogued")
        assert found == (run.new if committed else run.old), (write, reached)
    return len(found[0])


def kill_client(db, cypher, victims, write, run, transaction, delay):
    restore(cypher, write, run.old)
    victims.start(write, signal.SIGKILL, transaction, delay)
    outcome = victims.outcome()
    assert outcome == "killed" or isinstance(outcome, int)
    wait_until(lambda: not writers(cypher))
    reached = phase(cypher, write)
    check_recovery(db, cypher, write, run, reached)
    return reached


def test_a_killed_client_leaves_the_old_state_or_the_new(db, cypher, server):
    reached = set()
    with victims_on(server) as victims:
        for write in ("replace", "learn", "drop"):
            run = clean_run(db, cypher, victims, write)
            for transaction in (2, run.transactions // 2, run.transactions - 6):
                reached.add(kill_client(db, cypher, victims, write, run, transaction, 0))
    assert reached >= {"staging", "retiring", "renaming", "publishing", "uncatalogued"}


@pytest.mark.parametrize(("write", "late"), [("update", "publishing"), ("index", "tidying")])
def test_a_killed_update_or_index_leaves_the_old_state_or_the_new(db, cypher, server, write, late):
    with victims_on(server) as victims:
        run = clean_run(db, cypher, victims, write)
        aims = (2, run.transactions * 2 // 3)
        reached = [kill_client(db, cypher, victims, write, run, transaction, 0) for transaction in aims]
    assert reached == ["staging", late]
    assert node_count(cypher) == len(run.new[0])


def test_the_next_write_survives_a_repair_that_was_killed_too(db, cypher, server):
    with victims_on(server) as victims:
        run = clean_run(db, cypher, victims, "replace")
        restore(cypher, "replace", run.old)
        for transaction in (run.transactions // 2, 2):
            victims.start("replace", signal.SIGKILL, transaction)
            assert victims.outcome() == "killed"
            wait_until(lambda: not writers(cypher))
            assert phase(cypher, "replace") in COMMITTED
    WRITES["replace"](db)
    assert holdings(cypher, "replace") == run.new


@contextmanager
def client_of(address):
    auth = (address.username, address.password)
    with neo4j.GraphDatabase.driver(address.uri, auth=auth, notifications_min_severity="OFF") as driver:

        def cypher(query, **parameters):
            with driver.session() as session:
                return session.run(query, parameters).values()

        yield graphnav.connect(driver), cypher


@pytest.mark.stress
def test_many_killed_clients(db, cypher, server):
    dice, tally = random.Random(1), Counter()
    with victims_on(server) as victims:
        for write in WRITES:
            run = clean_run(db, cypher, victims, write)
            for transaction in range(run.transactions):
                tally[kill_client(db, cypher, victims, write, run, transaction, dice.uniform(0, 0.01))] += 1
            print(write, dict(tally), flush=True)
    assert node_count(cypher) == sum(len(holdings(cypher, write)[0]) for write in WRITES)
    assert tally.total() - tally["at rest"] >= 100
    assert all(tally[state] >= 3 for state in ("staging", "retiring", "renaming", "publishing"))


def kill_server_under(address, aims, delay):
    """Bring every write to the transaction that `aims` gives it, let them all go on, and kill the server."""
    arrived, go_on = set(), threading.Event()

    def work(write):
        def hold(number):
            if number >= aims[write]:
                arrived.add(write)
                go_on.wait()

        with graphnav.connect(address.uri, (address.username, address.password)) as db:
            before_each_transaction(db, hold)
            try:
                WRITES[write](db)
            except ServerError:
                assert go_on.is_set()
            finally:
                arrived.add(write)

    with ThreadPoolExecutor(len(aims)) as pool:
        done = pool.map(work, aims)
        try:
            wait_until(lambda: arrived == set(aims))
        finally:
            go_on.set()
        time.sleep(delay)
        os.kill(address.pid, signal.SIGKILL)
        list(done)


@pytest.mark.stress
def test_many_killed_servers(tmp_path, monkeypatch):
    """Starting is slow, so each kill interrupts all the writes."""
    dice, tally, own = random.Random(2), Counter(), ManagedServer(tmp_path)
    try:
        address = own.start()
        with client_of(address) as (db, cypher), victims_on(address) as victims:
            runs = {write: clean_run(db, cypher, victims, write) for write in WRITES}
        use_small_batches(monkeypatch.setattr)
        for _ in range(6):
            with client_of(address) as (db, cypher):
                for write, run in runs.items():
                    restore(cypher, write, run.old)
            aims = {write: dice.randrange(1, run.transactions) for write, run in runs.items()}
            kill_server_under(address, aims, dice.uniform(0, 0.05))
            address = own.start()
            with client_of(address) as (db, cypher):
                reached = {write: phase(cypher, write) for write in WRITES}
                sizes = [check_recovery(db, cypher, write, runs[write], reached[write]) for write in WRITES]
                assert node_count(cypher) == sum(sizes)
            tally.update(reached.values())
            print(dict(tally), flush=True)
    finally:
        own.stop()
    assert all(tally[state] for state in ("staging", "retiring", "renaming", "publishing"))


@pytest.mark.stress
def test_a_reader_who_may_not_tidy_up_reads_past_the_leftovers(tmp_path):
    own = ManagedServer(tmp_path)
    try:
        with client_of(own.start()) as (db, cypher):
            db.generate("path", "n", nodes=5)
            cypher(
                "CREATE (:NavFence {network: 'n'}), (:NavNode {network: 'n\\tstaged', index: 0, name: '0'})"
            )
        own.stop()
        read_only = ManagedServer(tmp_path, settings={"server.databases.default_to_read_only": "true"})
        with client_of(read_only.start()) as (db, cypher):
            assert list(db) == ["n"]
            assert db["n"].path(0, 4, "shortest").length == 4
            with pytest.raises(ServerError, match=r"read.only"):
                db.drop("n")
    finally:
        own.stop()


@pytest.mark.stress
def test_a_star_of_half_a_million_leaves_and_a_scattered_network_fit_a_small_heap(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHNAV_HEAP", "256m")
    own = ManagedServer(tmp_path)
    try:
        with client_of(own.start()) as (db, cypher):
            assert db.generate("star", "star", nodes=500_001).info().edges == 500_000
            db.drop("star")
            # Scattered links are the heaviest to commit: each touches two nodes that no other does.
            db.generate("er", "scattered", nodes=300_000, probability=1e-5).learn(pairs=100)
            db.drop("scattered")
            assert node_count(cypher) == 0
    finally:
        own.stop()
