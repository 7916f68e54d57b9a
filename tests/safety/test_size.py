"""Ten million edges, within the memory that the docs promise. The benchmarks report the times."""

import pytest

from benchmarks.bench import Bench
from benchmarks.size import measure


@pytest.mark.stress
def test_ten_million_edges_load_learn_answer_and_drop_within_memory():
    with Bench.started() as bench:
        steps, _ = measure(bench, "BA 10M")
        assert bench.driver.execute_query("MATCH (node) RETURN count(node)").records[0][0] == 0
    for step, (_, python_gigabytes, server_gigabytes) in steps.items():
        assert 0 < python_gigabytes < 4, step
        assert 0 < server_gigabytes < 6, step
