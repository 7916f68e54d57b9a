import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from safety.victim import before_each_transaction, use_small_batches

import graphnav


@pytest.fixture
def small_batches(monkeypatch):
    use_small_batches(monkeypatch.setattr)


@pytest.fixture
def another(db, driver):
    """Make another client of the same database."""
    return lambda: graphnav.connect(driver)


@pytest.fixture
def pool():
    with ThreadPoolExecutor(8) as threads:
        yield threads


@pytest.fixture
def paused(another, pool):
    """Start `write(db)` and hold it before the first transaction at which `condition()` is true.

    Returns a function that lets it go on and gives its result.
    """
    go_on = threading.Event()

    def start(write, condition):
        client, arrived = another(), threading.Event()

        def hold(_):
            if arrived.is_set() or condition():
                arrived.set()
                go_on.wait()

        before_each_transaction(client, hold)
        future = pool.submit(write, client)
        while not arrived.wait(0.05):
            assert not future.done(), future.exception() or "the write ended without pausing"
        return lambda: (go_on.set(), future.result())[1]

    yield start
    go_on.set()
