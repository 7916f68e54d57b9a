"""Growth in memory, held to the pseudocode."""

from collections import Counter
from dataclasses import replace

import evocut_oracle as oracle
import networkx as nx
import numpy as np
import pandas as pd
import psutil
import pytest
from evocut_oracle import VARIANTS, as_graph, edge_set, edges_of, random_start, variant_id
from scipy.stats import chisquare

from graphnav.errors import InputError
from graphnav.growth.evocut.growth import GrowthRule, grow_graph
from graphnav.growth.evocut.kernels import grow_from_urn
from graphnav.growth.evocut.kernels.planning import plan_growth
from graphnav.growth.evocut.plan import PlainRule

RADII = range(6)


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_growth_follows_the_pseudocode(variant):
    for radius in RADII:
        for seed in range(10 * radius, 10 * radius + 10):
            start, rule = random_start(seed), GrowthRule(radius=radius, seed=seed, **variant)
            nodes = len(start) + 20
            plan = plan_growth(as_graph(start).adjacency, nodes, PlainRule.of(rule, nodes))
            if PlainRule.of(rule, nodes).uses_urn:
                expected, leaders, fallbacks = replay(start, plan, rule)
            else:
                expected, leaders, fallbacks = oracle.grow(start, nodes, rule)
            grown = grow_graph(as_graph(start), nodes, rule)
            assert edges_of(grown) == edge_set(expected.edges), rule
            assert len(grown.sources) == len(expected.edges)
            assert grown.node_properties["leader"].dropna().tolist() == list(map(str, leaders))
            assert grown.node_properties["power"].tolist() == oracle.powers(expected, radius)
            assert plan.fallbacks.tolist() == fallbacks


def replay(start, plan, rule):
    """The urn uses its random numbers in its own way, so check that each choice was open to the rule."""
    graph, fallbacks = start.copy(), [0, 0]
    for leader, [target] in zip(plan.leaders.tolist(), plan.targets.tolist(), strict=True):
        power = oracle.powers(graph, rule.radius)
        assert power[leader] or not any(power)
        shell = oracle.shell(graph, leader, rule.radius, rule.shell) if rule.model == "b" else [leader]
        assert target in (shell or [leader])
        fallbacks = [fallbacks[0] + (not any(power)), fallbacks[1] + (not shell)]
        graph.add_edge(len(graph), target)
    return graph, plan.leaders.tolist(), fallbacks


@pytest.mark.parametrize("radius", RADII)
@pytest.mark.parametrize("cached", [0, 1000])
def test_each_node_is_in_the_urn_as_often_as_its_power(radius, cached, monkeypatch):
    monkeypatch.setattr(grow_from_urn, "_CACHED_NODES", cached)
    for seed in range(12):
        start = random_start(seed)
        rule = GrowthRule(model="b", shell="sphere", choice="proportional", radius=radius, seed=seed)
        nodes = len(start) + 3 * seed
        plan = grow_from_urn.Plan.blank(len(start), nodes, 1)
        urn = grow_from_urn.Urn.of(as_graph(start).adjacency, nodes, radius)
        grow_from_urn.grow_from_urn(urn, PlainRule.of(rule, nodes), plan, urn.core_size, nodes)
        graph = start.copy()
        graph.add_edges_from(zip(*(ends.tolist() for ends in plan.edges), strict=True))

        spheres = {}
        for node in graph:
            candidates, size, _ = grow_from_urn.measure_sphere(urn, node)
            ranked = (grow_from_urn.candidate(urn, node, rank) for rank in range(candidates))
            spheres[node] = sorted(found for found in ranked if found >= 0)
            assert spheres[node] == oracle.shell(graph, node, radius, "sphere")
            assert size == len(spheres[node])
        held = urn.own_entries[:nodes].copy()
        for node in range(urn.core_size, nodes):
            holders = [other for other in spheres[urn.parents[node]] if other < node]
            assert urn.totals[node + 1] - urn.totals[node] == urn.own_entries[node] + len(holders)
            held[holders] += 1
        assert held.tolist() == oracle.powers(graph, radius)


def test_the_urn_draws_leaders_by_power_and_targets_uniformly():
    start = nx.lollipop_graph(4, 2)
    start.add_edges_from([(6, 0), (7, 6), (8, 6), (9, 4), (10, 1), (11, 7)])
    power, adjacency, draws = oracle.powers(start, 2), as_graph(start).adjacency, 3000
    expected = {
        (leader, target): draws * power[leader] / sum(power) / len(sphere)
        for leader in start
        if power[leader] and (sphere := oracle.shell(start, leader, 2, "sphere"))
        for target in sphere
    }
    seen = Counter()
    for seed in range(draws):
        rule = GrowthRule(model="b", shell="sphere", choice="proportional", radius=2, seed=seed)
        plan = plan_growth(adjacency, 13, PlainRule.of(rule, 13))
        seen[plan.leaders[0], plan.targets[0, 0]] += 1
    assert set(seen) == set(expected)
    assert chisquare([seen[pair] for pair in expected], list(expected.values())).pvalue > 0.01


@pytest.mark.parametrize("choice", ["max", "proportional"])
@pytest.mark.parametrize(("radius", "links"), [(30, 1), (10**12, 1), (3, 4), (10**12, 10**12)])
def test_wide_balls_and_many_links_follow_the_pseudocode(choice, radius, links):
    start = nx.random_labeled_tree(150, seed=1) if links == 4 else nx.path_graph(40)
    rule = GrowthRule(radius=radius, choice=choice, links=links)
    expected, _, _ = oracle.grow(start, len(start) + 12, rule)
    assert edges_of(grow_graph(as_graph(start), len(start) + 12, rule)) == edge_set(expected.edges)


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_growing_further_gives_what_one_longer_run_would(variant):
    for radius in RADII:
        start = as_graph(random_start(radius + 7)) if radius % 2 else None
        rule = GrowthRule(radius=radius, seed=3, **variant)
        whole, resumed = grow_graph(start, 300, rule), grow_graph(grow_graph(start, 70, rule), 300, rule)
        assert resumed.names == whole.names
        assert edges_of(resumed) == edges_of(whole)
        pd.testing.assert_frame_equal(resumed.node_properties, whole.node_properties)


def test_proportional_choice_at_radius_0_is_barabasi_albert():
    degrees = grow_graph(None, 200_000, GrowthRule(radius=0, choice="proportional")).adjacency.degrees
    for degree in range(1, 6):
        assert np.mean(degrees == degree) == pytest.approx(
            4 / (degree * (degree + 1) * (degree + 2)), rel=0.05
        )
    tail = degrees[degrees >= 20]
    assert 1 + len(tail) / np.log(tail / 19.5).sum() == pytest.approx(2.9, abs=0.15)


def test_the_printed_rule_makes_one_hub_at_radius_0_and_says_so():
    grown = grow_graph(None, 1000, GrowthRule(radius=0))
    assert grown.adjacency.degrees.max() == 999
    assert grown.notes[0] == "1 node took every newcomer; node '0' took the most, 998 of 998."
    assert "--choice proportional" in grown.notes[1]


def test_notes_count_the_fallbacks_and_missing_links():
    notes = " ".join(
        grow_graph(as_graph(nx.path_graph(2)), 5, GrowthRule(model="b", radius=9, links=3)).notes
    )
    assert "Every power was 0 for 3 newcomers" in notes
    assert "A shell was empty 8 times" in notes
    assert "1 newcomer found fewer than 3 distinct targets" in notes


@pytest.mark.parametrize("radius", [0, 1, 4, 11])
def test_no_power_of_the_default_start_is_0(radius):
    assert grow_graph(None, 2 * radius + 2, GrowthRule(radius=radius)).node_properties["power"].min() > 0


def test_newcomers_get_new_names_and_the_start_keeps_its_attributes_but_not_its_learning():
    start = replace(
        as_graph(nx.path_graph(3)),
        names=["4", "Ada", "3"],
        node_properties=pd.DataFrame({"born": [1, 2, 2**60 + 1], "flag": [5, 6, 7]}),
        edge_properties=pd.DataFrame({"reward": [1.0, 2.0], "weight": [0.5, 2.0]}),
        directed=True,
        weight="weight",
        metadata={"crs": "epsg:4326"},
    )
    grown = grow_graph(start, 5, GrowthRule(radius=0))
    assert grown.names == ["4", "Ada", "3", "5", "6"]
    assert grown.node_properties.to_dict("list")["born"] == [1, 2, 2**60 + 1, None, None]
    assert grown.node_properties.to_dict("list")["step"] == [None, None, None, 1, 2]
    assert grown.node_properties["leader"].tolist()[3:] == ["Ada", "Ada"]
    assert list(grown.node_properties) == ["born", "step", "leader", "power"]
    assert grown.edge_properties.to_dict("list") == {
        "weight": pytest.approx([0.5, 2] + 4 * [np.nan], nan_ok=True)
    }
    assert (grown.sources.tolist(), grown.targets.tolist()) == ([0, 1, 3, 4, 1, 1], [1, 2, 1, 1, 3, 4])
    assert (grown.directed, grown.weight, grown.metadata) == (True, "weight", {"crs": "epsg:4326"})
    assert "--weight hops" in grown.notes[-1]
    assert list(start.node_properties) == ["born", "flag"]


@pytest.mark.parametrize(
    ("start", "nodes", "options", "cause"),
    [
        (None, 10, {"radius": -1}, "radius must be 0 or more"),
        (None, 10, {"radius": 1.5}, "whole number"),
        (None, 10, {"radius": 1, "links": 0}, "links must be 1 or more"),
        (None, 10, {"radius": 1, "model": "c"}, "no model 'c'"),
        (None, 10, {"radius": 10**12}, "default start for radius"),
        (nx.path_graph(5), 4, {"radius": 1}, "has 5 nodes, more than the 4"),
        (nx.Graph(), 4, {"radius": 1}, "no nodes"),
        (None, 10**12, {"radius": 1}, "can have 50,000,000 nodes"),
        (None, 10**6, {"radius": 1, "links": 10**4}, "edges"),
    ],
)
def test_a_job_that_cannot_be_done_is_refused_with_the_cause(start, nodes, options, cause):
    with pytest.raises(InputError, match=cause):
        grow_graph(None if start is None else as_graph(start), nodes, GrowthRule(**options))


def test_a_job_that_does_not_fit_in_memory_is_refused(monkeypatch):
    scarce = psutil.virtual_memory()._replace(available=10**8)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: scarce)
    with pytest.raises(InputError, match=r"GB of memory, and 0\.1 GB is free"):
        grow_graph(None, 10**7, GrowthRule(radius=2))
