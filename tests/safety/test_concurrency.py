"""Writers take turns, a writer that lost its turn is harmless, and readers see one version."""

import logging
import os
import signal
import threading

import networkx as nx
import psutil
import pytest
from safety.victim import victims_on
from safety.witness import (
    everything,
    has_staged,
    holdings,
    is_blocked,
    node_count,
    phase,
    wait_until,
    writers,
)

from graphnav.errors import ConflictError, GraphnavError, ServerError
from graphnav.store.writer import writing

TAKE_OVER = """
SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.graphnav.network = $name
TERMINATE TRANSACTIONS id YIELD message RETURN message
"""
posix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")


def replacing(graph):
    return lambda db: db.load(graph, "n", replace=True)


def test_a_second_writer_waits_and_a_reader_does_not(db, cypher, another, paused, pool, caplog):
    caplog.set_level(logging.INFO, "graphnav")
    db.load(nx.path_graph(5), "n")
    finish = paused(replacing(nx.cycle_graph(9)), lambda: has_staged(cypher))
    before = everything(cypher)
    second = pool.submit(lambda: another()["n"].power(0))
    wait_until(lambda: is_blocked(cypher))
    assert db["n"].path(0, 4, "shortest").length == 4
    assert everything(cypher) == before
    db.load(nx.path_graph(2), "other")
    finish()
    assert list(second.result()["power"]) == [2] * 9
    assert "Waiting for another command" in caplog.text
    assert node_count(cypher) == 10 + 3


def test_a_reader_waits_for_a_write_that_is_half_published(db, cypher, another, paused, pool):
    db.load(nx.path_graph(5), "n")
    finish = paused(replacing(nx.cycle_graph(9)), lambda: phase(cypher, "n") == "renaming")
    reading = pool.submit(lambda: another()["n"].to_networkx())
    with pytest.raises(TimeoutError):
        reading.result(timeout=0.5)
    finish()
    assert reading.result().number_of_edges() == 9


def test_two_loads_of_one_name_store_it_once(cypher, another, pool):
    loads = [pool.submit(another().load, nx.path_graph(50), "n") for _ in range(4)]
    assert sorted(type(load.exception()).__name__ for load in loads) == ["ConflictError"] * 3 + ["NoneType"]
    assert node_count(cypher) == 51


@pytest.mark.parametrize("moment", ["staging", "renaming"])
def test_a_writer_that_lost_its_lock_does_no_harm(db, cypher, paused, moment):
    db.load(nx.path_graph(5), "n")
    arrived = (lambda: has_staged(cypher)) if moment == "staging" else (lambda: phase(cypher, "n") == moment)
    finish = paused(replacing(nx.cycle_graph(9)), arrived)
    assert cypher(TAKE_OVER, name="n")
    db.load(nx.star_graph(3), "n", replace=True)
    after = everything(cypher)
    with pytest.raises(ConflictError, match="took over"):
        finish()
    assert everything(cypher) == after
    assert node_count(cypher) == 5


def test_a_lost_lock_that_nobody_wants_costs_nothing(db, cypher, paused):
    db.load(nx.path_graph(5), "n")
    finish = paused(replacing(nx.cycle_graph(9)), lambda: has_staged(cypher))
    assert cypher(TAKE_OVER, name="n")
    assert finish().info().nodes == 9


def test_a_lock_lost_before_the_fences_stand_stops_the_writer(db, cypher, paused):
    db.load(nx.path_graph(5), "n")
    before = everything(cypher)
    finish = paused(replacing(nx.cycle_graph(9)), lambda: writers(cypher))
    assert cypher(TAKE_OVER, name="n")
    with pytest.raises(ServerError):
        finish()
    assert everything(cypher) == before


def test_a_fence_that_goes_while_a_writer_waits_for_it_lets_nothing_through(db, cypher, driver, pool):
    db.load(nx.path_graph(5), "n")
    with pytest.raises(ConflictError), writing(db.connection, "n") as writer, driver.session() as session:
        takeover = session.begin_transaction()
        takeover.run("MATCH (fence:NavFence) DELETE fence").consume()
        dropping = pool.submit(writer.drop)
        wait_until(lambda: is_blocked(cypher))
        takeover.commit()
        dropping.result()
    assert db["n"].info().nodes == 5


@posix
def test_a_frozen_process_is_taken_over_and_harmless_when_it_wakes(db, cypher, server):
    db.load(nx.path_graph(5), "replace")
    with victims_on(server) as victims:
        frozen = victims.start("replace", signal.SIGSTOP, 4, 0.002)
        try:
            wait_until(lambda: psutil.Process(frozen).status() == psutil.STATUS_STOPPED)
            assert cypher(TAKE_OVER, name="replace")
            db.load(nx.star_graph(3), "replace", replace=True)
            after = everything(cypher)
        finally:
            os.kill(frozen, signal.SIGCONT)
        assert victims.outcome() in ("ConflictError", "ServerError")
    assert everything(cypher) == after
    assert node_count(cypher) == 5


def test_readers_never_see_a_mixture(db, another, pool, small_batches):
    graphs = [nx.barabasi_albert_graph(40, 2, seed=seed) for seed in (1, 2)]
    pairs = [(source, 39 - source) for source in range(6)]
    questions = [
        lambda network: network.paths(pairs, "shortest", engine="cypher")["length"].tolist(),
        lambda network: network.paths(pairs, "shortest", engine="memory")["length"].tolist(),
        lambda network: sorted(network.to_networkx().edges),
    ]
    check_readers(db, another, pool, [replacing(graph) for graph in graphs], questions)


def test_readers_never_see_a_mixture_of_two_learnings(db, another, pool, small_batches):
    db.load(nx.barabasi_albert_graph(40, 2, seed=1), "n")
    pairs = [(source, 39 - source) for source in range(20)]
    questions = [
        lambda network: network.paths(pairs, "greedy", engine="cypher")["path"].tolist(),
        lambda network: network.paths(pairs, "greedy", engine="memory")["path"].tolist(),
        lambda network: network.rewards().to_numpy().tolist(),
    ]
    writes = [
        lambda db, seed=seed: db["n"].learn(pairs=100, hotspots=2 + seed, seed=seed, engine="memory")
        for seed in (1, 2)
    ]
    check_readers(db, another, pool, writes, questions)


def check_readers(db, another, pool, writes, questions):
    """Ask each question over and over while the two writes alternate."""
    right = [[] for _ in questions]
    for write in writes:
        write(db)
        for answers, question in zip(right, questions, strict=True):
            answers.append(question(db["n"]))
    assert all(first != second for first, second in right)
    done = threading.Event()

    def ask(question):
        network, answers = another()["n"], []
        while not (answers and done.is_set()):
            answers.append(question(network))
        return answers

    readers = [pool.submit(ask, question) for question in questions]
    try:
        for write in writes * 2:
            write(db)
    finally:
        done.set()
    for reader, answers in zip(readers, right, strict=True):
        assert all(answer in answers for answer in reader.result())


def test_first_writes_race_to_create_the_constraints(db, cypher, another, pool):
    for (name,) in cypher("SHOW CONSTRAINTS YIELD name WHERE name STARTS WITH 'graphnav_'"):
        cypher(f"DROP CONSTRAINT {name}")
    loads = [pool.submit(another().load, nx.path_graph(5), f"n{number}") for number in range(4)]
    assert [load.result().info().edges for load in loads] == [4] * 4
    assert len(cypher("SHOW CONSTRAINTS YIELD name WHERE name STARTS WITH 'graphnav_'")) == 6


def test_two_writers_and_all_their_lanes_around_one_hub(db, cypher, another, pool, small_batches):
    def write(client):
        client.load(nx.star_graph(400), "n", replace=True).learn(pairs=500, hotspots=1, engine="memory")

    list(pool.map(write, [another(), another()]))
    raced = holdings(cypher, "n")
    write(db)
    assert holdings(cypher, "n") == raced


def test_an_error_in_the_middle_of_a_write_leaves_nothing(db, cypher, small_batches):
    db.load(nx.path_graph(5), "n")
    before = everything(cypher)
    with pytest.raises(GraphnavError), writing(db.connection, "n") as writer:
        writer.stage(db["n"].graph())
        writer.stage(db["n"].graph())  # The server refuses the repeated names.
    assert everything(cypher) == before
