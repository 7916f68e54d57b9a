import networkx as nx
import pytest

AWKWARD = [
    "it's",
    'say "so"',
    "back`tick",
    "back\\slash\\",
    "$network $x$",
    "\\u0027}) DETACH DELETE node //",
    "a;b&cmd=play#c?arg=%27+",
    "<img src=x onerror=alert(1)>",
    "</td><script>alert(1)</script>",
    "{{ 7 * 7 }} {name}",
    "東京 😀 /*",
]


@pytest.fixture(scope="session")
def awkward_name():
    """A network's name that means something to Cypher, URLs, HTML, Jinja and TeX."""
    return " ".join(AWKWARD[:8] + AWKWARD[9:])


@pytest.fixture(scope="session")
def awkward_graph():
    """A wheel of such names."""
    names = [*AWKWARD, "two\nlines\x1b"]
    return nx.relabel_nodes(nx.wheel_graph(len(names)), dict(enumerate(names)))


@pytest.fixture(scope="session")
def town_graph():
    """A strongly connected MultiDiGraph with one-way and two-way links, parallel links and a self-loop."""
    graph = nx.MultiDiGraph(nx.gnm_random_graph(30, 40, seed=2, directed=True))
    nx.add_cycle(graph, range(30))
    graph.add_edges_from([(1, 0), (8, 7), (7, 7), (7, 8, {"bus": True}), (0, 1, {"bus": True})])
    return nx.relabel_nodes(graph, str)


@pytest.fixture
def novel(db):
    network = db.load(nx.les_miserables_graph(), "novel")
    network.learn(seed=1, engine="memory")
    return network
