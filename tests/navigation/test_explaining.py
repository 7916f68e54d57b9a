"""Explaining a path, and naming its nodes by a property."""

from itertools import pairwise, permutations

import literal_navigation as literal
import networkx as nx
import pytest

from graphnav import InputError, NotFoundError


def test_each_greedy_hop_has_its_phase_reward_and_runner_up(db):
    graph = nx.convert_node_labels_to_integers(nx.les_miserables_graph())
    network = db.load(graph, "net")
    network.learn(pairs=8, hotspots=3, seed=1)
    _, rewards, ranked = literal.stored_learning(network)
    told = ""
    for source, target in list(permutations(graph, 2))[::131]:
        why = network.explain(source, target, "greedy")
        told += " ".join(why.notes)
        phases = [hop.phase for hop in why.hops]
        assert phases == sorted(phases, key=["climb", "lookup", "descent"].index)
        assert [(hop.source, hop.target) for hop in why.hops] == list(pairwise(why.path.nodes))
        for hop in why.hops:
            arc = (int(hop.source), int(hop.target))[:: -1 if hop.phase == "descent" else 1]
            assert hop.reward == rewards[arc]
            if hop.phase != "lookup":
                start = source if hop.phase == "climb" else target
                assert arc in pairwise(literal.climb(graph, rewards, ranked, start))
            if hop.runner_up is not None:
                assert hop.runner_up_reward == rewards[arc[0], int(hop.runner_up)] <= hop.reward
                assert graph.has_edge(arc[0], int(hop.runner_up))
    assert "backed up" in told
    assert "loop" in told


def test_a_landmark_path_names_its_landmark_and_its_shortcut(db):
    network = db.load(nx.cycle_graph(9), "ring")
    network.learn()
    explained = [network.explain(0, target, "landmark") for target in range(1, 9)]
    assert all("landmark" in why.notes[0] for why in explained)
    assert all({hop.phase for hop in why.hops} <= {"climb", "shortcut", "descent"} for why in explained)
    assert network.explain(0, 0).hops == []


@pytest.fixture
def flights(db):
    graph = nx.DiGraph([("LHR", "SYD"), ("SYD", "LHR"), ("CBR", "SYD"), ("LGW", "LHR")])
    cities = {"LHR": "London", "LGW": "London", "SYD": "Sydney", "CBR": "Canberra"}
    nx.set_node_attributes(graph, cities, "City")
    nx.set_node_attributes(graph, {"LHR": "Heathrow", "LGW": "Gatwick"}, "name")
    return db.load(graph, "flights")


def test_a_hop_against_a_one_way_edge_is_marked(db, flights):
    assert flights.path("LGW", "CBR", directed=False).against == [False, False, True]
    assert [hop.against for hop in flights.explain("CBR", "LGW", directed=False).hops] == [False, False, True]
    assert db.load(nx.path_graph(3), "undirected").path(2, 0, "shortest").against == [False, False]


def test_nodes_are_named_by_a_property(flights):
    assert flights.path("sydney", "Canberra", by="city", directed=False).nodes == ["SYD", "CBR"]
    assert flights.path("Heathrow", "SYD", by="name").source == "LHR"
    assert flights.labels(["LHR", "SYD"], "name") == {"LHR": "Heathrow (LHR)", "SYD": "SYD"}
    with pytest.raises(InputError, match=r"(?s)Several.*LHR: Heathrow.*LGW: Gatwick"):
        flights.path("London", "Sydney", "shortest", by="city")
    with pytest.raises(NotFoundError, match="No node has the city 'Paris'"):
        flights.path("Paris", "Sydney", "shortest", by="city")
    with pytest.raises(InputError, match="Did you mean 'City'"):
        flights.path("London", "Sydney", "shortest", by="cty")


def test_find_looks_in_every_property_and_puts_whole_matches_first(flights):
    assert flights.find("london")["name"].tolist() == ["LHR", "LGW"]
    assert flights.find("wick")["attr_name"].tolist() == ["Gatwick"]
    assert flights.find("SYD")["name"].tolist() == ["SYD"]
    assert flights.find("wick", by="city").empty
    assert flights.find("flights").empty


def test_find_searches_an_attribute_whose_name_is_like_ours(db):
    source = nx.path_graph(3)
    source.nodes[1]["nav_area"] = "Biscay"
    assert db.load(source, "seas").find("biscay")["name"].tolist() == ["1"]
