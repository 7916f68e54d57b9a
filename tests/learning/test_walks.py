"""The shared rules and the in-memory steps of learning, against literal versions and by their properties."""

from collections import Counter
from itertools import groupby, pairwise, permutations

import literal_navigation as literal
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from graphnav import InputError
from graphnav.core import parallel
from graphnav.core.arcs import Arcs
from graphnav.core.loops import erase_loops
from graphnav.core.paths import PathArray
from graphnav.core.randomness import draw, short_draw, stream
from graphnav.learning import hotspots
from graphnav.learning.learn import start_totals, walked
from graphnav.learning.learned import LearnedGraph
from graphnav.learning.pairs import Pairs
from graphnav.learning.walks import memory as walking
from graphnav.navigation.engines import MemoryEngine
from graphnav.navigation.evaluation import closeness as centrality
from graphnav.navigation.inputs import Inputs
from graphnav.navigation.strategies import STRATEGIES

seeded = settings(derandomize=True, deadline=None)


def arc_rewards(graph, totals):
    arcs = zip(graph.adjacency.tails.tolist(), graph.adjacency.neighbours.tolist(), strict=True)
    return dict(zip(arcs, totals.rewards.tolist(), strict=True))


@seeded
@given(st.lists(st.integers(0, 6), min_size=1, max_size=40))
def test_loops_are_erased_in_the_order_they_closed(walk):
    assert erase_loops(walk, {}) == literal.erase_loops(walk)


@seeded
@given(st.integers(-(2**63), 2**63 - 1), st.integers(0, 2**40))
def test_python_and_numpy_draw_the_same_numbers(seed, position):
    key = stream(seed, "walks")
    assert 0 <= draw(key, position) == draw(key, np.array([position]))[0] < 2**62


def test_numbers_are_uniform_and_unrelated_across_steps_and_walkers():
    numbers = short_draw(draw(stream(1, "walks"), np.arange(400))[:, None], np.arange(400)) % 6
    for first, second in ((numbers[:, :-1:2], numbers[:, 1::2]), (numbers[:-1:2], numbers[1::2])):
        assert stats.chisquare(np.bincount((first * 6 + second).ravel())).pvalue > 0.001


def test_all_pairs_are_each_connected_pair_once_and_draws_are_uniform():
    graph = nx.disjoint_union_all([nx.path_graph(5), nx.empty_graph(2), nx.cycle_graph(3)])
    expected = sorted(pair for part in nx.connected_components(graph) for pair in permutations(part, 2))
    components = literal.as_graph(graph).components
    assert sorted(map(tuple, Pairs(components, "all", 1)[:].tolist())) == expected
    drawn = Counter(map(tuple, Pairs(components, 20_000, 1)[:].tolist()))
    assert sorted(drawn) == expected
    assert stats.chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize("count", [0, -1, "many", 2**31])
def test_a_bad_number_of_pairs_is_refused(count):
    with pytest.raises(InputError, match="pairs"):
        Pairs(np.zeros(5, np.int32), count, 0)


@pytest.mark.parametrize("seed", range(12))
def test_memory_learning_equals_the_pseudocode(seed):
    source = literal.random_graph(seed)
    graph, pairs = literal.as_graph(source), "all" if seed % 2 else 300
    flags, rewards, steps = literal.learn(source, pairs, seed)
    totals = walked(graph, pairs, seed)
    assert totals.flags.tolist() == [flags[node] for node in source]
    assert totals.steps == sum(steps)
    found = arc_rewards(graph, totals)
    assert found == pytest.approx({arc: float(rewards[arc]) for arc in found}, abs=1e-6)


def test_walks_that_outrun_the_window_equal_the_pseudocode():
    source = nx.path_graph(900)
    starts, keys = np.array([[0, 899], [880, 10]], np.int32), np.array([5, 6])
    adjacency = Arcs(*literal.as_graph(source).adjacency, 0)
    found = walking.meet(adjacency, starts, keys, np.array([2**40]))
    assert found.steps.max() > 2 * walking.WINDOW
    for pair, (u, v) in enumerate(starts.tolist()):
        place, walks = literal.two_walks(source, u, v, int(keys[pair]))
        assert (found.places[pair], found.steps[pair]) == (place, sum(map(len, walks)) - 2)
        for walk, span in zip(walks, found.spans[pair], strict=True):
            path = [walk[0], *adjacency.neighbours[found.arcs[slice(*span)]]]
            assert path == nx.shortest_path(source, walk[0], place)


@pytest.mark.parametrize(("threads", "job_seconds"), [(1, 1e-9), (3, 1e-4), (8, 10)])
def test_threads_and_batch_sizes_change_nothing(monkeypatch, threads, job_seconds):
    graph = literal.as_graph(nx.barabasi_albert_graph(200, 2, seed=1))
    expected = walked(graph, 3_000, 7)
    monkeypatch.setattr(parallel, "thread_count", lambda: threads)
    monkeypatch.setattr(parallel, "JOB_SECONDS", job_seconds)
    totals = start_totals(graph, 3_000, 7)
    totals.walk_to(1_234)
    totals.walk_to(3_000)
    assert np.array_equal(totals.flags, expected.flags)
    assert np.array_equal(totals.rewards, expected.rewards)


@pytest.mark.parametrize("budget", [0, 500, 20_000])
def test_a_budget_takes_the_longest_run_of_pairs_that_fits(budget):
    source = nx.path_graph(30)
    steps = np.cumsum(literal.learn(source, 400, 3)[2])
    totals = start_totals(literal.as_graph(source), 400, 3)
    totals.budget = budget
    totals.walk_to(400)
    assert totals.out_of_budget
    assert totals.pairs == (steps <= budget).sum() == totals.flags.sum()


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([100, 60, 5, 4, 3, 2, 1, 1], 3),
        ([9, 0, 0, 0], 1),
        ([3, 3, 3], 1),
        ([0, 0], 1),
        ([5] * 1500 + [0] * 9000, 1000),
    ],
)
def test_the_knee(flags, expected):
    assert hotspots.knee(np.array(flags[::-1])) == expected


def test_the_lookup_keeps_as_many_hotspots_as_fit(monkeypatch):
    monkeypatch.setattr("graphnav.learning.learned.LARGEST_LOOKUP", 2_000)
    graph = literal.as_graph(nx.path_graph(300))
    learned = LearnedGraph.of(graph, np.arange(300) * 37 % 300, np.zeros(598), 100)
    assert 2 < len(learned.hotspots) < 100
    assert len(learned.lookup.table) <= 2_000
    assert MemoryEngine(Inputs.of_learned(learned)).find(
        STRATEGIES["greedy"], np.array([[0, 299]], np.int32)
    ).split() == [list(range(300))]


@pytest.mark.parametrize("seed", range(4))
def test_the_baselines_equal_their_definitions(seed):
    source = nx.connected_watts_strogatz_graph(30, 4, 0.3, seed=seed)
    graph = literal.as_graph(source)
    ends = Pairs(graph.components, 25, seed)[:]

    def expected(strategy, u, v):
        key = draw(draw(stream(seed, strategy), u), v)
        if strategy == "two-way":
            place, walks = literal.two_walks(source, u, v, key)
            up, down = (literal.erase_loops(walk[: walk.index(place) + 1]) for walk in walks)
            return literal.erase_loops(up + down[::-1]), sum(map(len, walks)) - 2
        walk = [u]
        while walk[-1] != v:
            options = sorted(source[walk[-1]])
            if strategy == "one-way":
                walk.append(options[short_draw(draw(key, 0), len(walk) - 1) % len(options)])
            elif v in options:
                walk.append(v)
            elif fresh := [node for node in options if node not in walk]:
                walk.append(max(fresh, key=source.degree))
            else:
                walk.append(options[short_draw(key, len(walk) - 1) % len(options)])
        return literal.erase_loops(walk), len(walk) - 1

    for strategy in ("one-way", "two-way", "degree"):
        paths = MemoryEngine(Inputs.of_learned(LearnedGraph.of(graph, graph.degrees, None))).find(
            STRATEGIES[strategy], ends, seed
        )
        assert list(zip(paths.split(), paths.steps, strict=True)) == [
            expected(strategy, *pair) for pair in ends.tolist()
        ]


@seeded
@given(st.lists(st.lists(st.integers(0, 3), min_size=0, max_size=7), min_size=1, max_size=5))
def test_a_centre_strategic_path_has_one_peak_at_most(paths):
    def peaks(closeness):
        merged = [-np.inf, *(value for value, _ in groupby(closeness)), -np.inf]
        return sum(a < b > c for (a, b), (_, c) in pairwise(pairwise(merged)))

    routes = PathArray(
        np.array([len(path) for path in paths]), np.array([n for path in paths for n in path], int)
    )
    found = centrality.centre_strategic(routes, farness=np.arange(4))
    assert found.tolist() == [peaks([-node for node in path]) <= 1 for path in paths]


def test_farness_is_the_sum_of_distances():
    source = literal.random_graph(4)
    assert not nx.is_connected(source)
    expected = [sum(nx.single_source_shortest_path_length(source, node).values()) for node in source]
    assert centrality.farness(literal.as_graph(source)).tolist() == expected
