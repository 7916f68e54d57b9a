"""The report, the plots, and what notebooks display."""

import re
from base64 import b64decode
from html import escape, unescape

import networkx as nx
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from graphnav import ConflictError, InputError, NotLearnedError
from graphnav.learning import learn as learning
from graphnav.views.learning_plots import backbone


def text_of(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_the_report_agrees_with_the_commands(novel, cli):
    assert cli.json("report novel novel.html")["file"] == "novel.html"
    page = (cli.folder / "novel.html").read_text(encoding="utf-8")
    text, top = text_of(page), novel.hotspots().iloc[0]
    assert "Nodes 77 Edges 254" in text
    assert f"{top['name']} 1 {top.flag:,} {top.degree}" in text
    evaluation = novel.evaluate()
    assert evaluation.verdict in text
    opening = text.partition("Summary")[0]
    assert "undirected network has 77 nodes and 254 edges" in opening
    assert f"meet most often at {top['name']}" in opening
    for strategy, stretch in evaluation.table.set_index("strategy")["stretch"][
        ["greedy", "landmark"]
    ].items():
        assert f" {strategy} {stretch - 1:.1%} " in text
        assert f"{stretch - 1:.1%} longer" in opening
        assert f"{stretch - 1:.1%} longer" in evaluation.verdict
    assert novel.degrees().verdict in text
    assert page.count("<img") == 3
    assert all(address.startswith("data:") for address in re.findall(r'(?:src|srcset|href)="([^"]*)', page))


@pytest.mark.parametrize(
    ("graph", "learn", "says"),
    [
        (nx.path_graph(2), True, "Strategies compared"),
        (nx.disjoint_union_all([nx.path_graph(2)] * 100), True, "Strategies compared"),
        (nx.path_graph(5), False, "are missing. Run graphnav learn tiny"),
        (nx.empty_graph(1), False, "no edge to walk on"),
    ],
)
def test_tiny_and_unlearned_networks_have_reports(db, tmp_path, graph, learn, says):
    network = db.load(graph, "tiny")
    if learn:
        network.learn(engine="memory")
    text = text_of(network.report(tmp_path / "tiny.html").read_text(encoding="utf-8"))
    assert says in text
    assert not re.search(r"\bnan\b|None", text)


def test_a_report_labels_nodes_lists_brokers_and_draws_a_map(db, tmp_path):
    graph = nx.barbell_graph(12, 1)
    for node, values in graph.nodes(data=True):
        values |= {"city": f"City{node}", "lat": node % 5, "lon": node}
    network = db.load(graph, "placed")
    network.learn(engine="memory")
    page = network.report(tmp_path / "placed.html", show="city").read_text("utf-8")
    top = network.hotspots()["name"][0]
    assert f"meet most often at City{top} ({top})" in text_of(page)
    assert re.search(r"Brokers .* City12 \(12\) .* Reward backbone", text_of(page))
    _, backbone_plot, map_plot, _ = (
        b64decode(svg).decode() for svg in re.findall(r'src="[^,]*,([^"]*)', page)
    )
    assert "sum of both directions" in backbone_plot
    assert f"City{top} ({top})" in map_plot
    with pytest.raises(InputError, match="property 'town'"):
        network.report(tmp_path / "other.html", show="town")


def test_no_file_is_overwritten_unasked(db, tmp_path):
    network, file = db.load(nx.path_graph(3), "plain"), tmp_path / "mine.html"
    file.write_text("mine")
    with pytest.raises(ConflictError, match="--replace"):
        network.report(file)
    assert file.read_text() == "mine"
    for name, cause in (("report.pdf", "end its name in .html"), ("absent/report.html", "no folder")):
        with pytest.raises(InputError, match=cause):
            network.report(tmp_path / name)
    network.report(file, replace=True)
    assert "<h1>plain</h1>" in file.read_text(encoding="utf-8")
    assert list(tmp_path.iterdir()) == [file]


def test_a_network_where_no_walkers_met_has_a_report(db, tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "STEP_BUDGET", 0)
    network = db.load(nx.path_graph(200), "line")
    assert network.learn().pairs == 0
    assert network.report(tmp_path / "line.html").read_text("utf-8").count("<img") == 3


def test_plots_return_axes(novel):
    mine = Figure().subplots()
    assert novel.plot_flags(mine) is mine
    curve, hotspots, knee = mine.lines
    assert list(curve.get_ydata()) == sorted(novel.to_pandas()[0]["flag"], reverse=True)
    assert list(hotspots.get_ydata()) == list(novel.hotspots()["flag"])
    assert knee.get_xdata()[0] == len(novel.hotspots())

    assert "Valjean" in [text.get_text() for text in novel.plot_backbone().texts]
    assert novel.plot_degrees().figure is pyplot.gcf()  # So that a notebook shows it.
    pyplot.close("all")


def test_plots_of_learning_need_it(db):
    network = db.load(nx.path_graph(3), "plain")
    for plot in (network.plot_flags, network.plot_backbone):
        with pytest.raises(NotLearnedError):
            plot()


def test_the_backbone_is_the_best_rewarded_forest_on_its_nodes(novel):
    learned = novel._learned()
    forest = nx.relabel_nodes(backbone(learned), dict(enumerate(learned.graph.names)))
    best = nx.maximum_spanning_tree(novel.to_networkx().subgraph(forest), "reward")
    assert set(novel.hotspots()["name"]) <= set(forest)
    assert forest.size("reward") == pytest.approx(best.size("reward"))


def test_a_directed_backbone_sums_the_arcs_that_rewards_lists(db, town_graph):
    network = db.load(town_graph, "town")
    network.learn(pairs=3_000, engine="memory")
    learned, rewards = network._learned(), network.rewards().set_index(["source", "target"])["reward"]
    forest = nx.relabel_nodes(backbone(learned), dict(enumerate(learned.graph.names)))
    assert learned.directed
    assert nx.is_tree(forest)
    for one, other, reward in forest.edges(data="reward"):
        assert reward == pytest.approx(rewards.get((one, other), 0) + rewards.get((other, one), 0))


def test_notebooks_show_results_with_names_as_text(db, awkward_graph, awkward_name):
    network = db.load(awkward_graph, awkward_name)
    learned = network.learn(engine="memory")
    image, script = (name for name in awkward_graph if name.startswith("<"))
    evaluation, fit = network.evaluate(), network.degrees()
    for result, shown in [
        (db, awkward_name),
        (network, awkward_name),
        (network.info(), awkward_name),
        (learned, f"{learned.steps:,}"),
        (network.path(image, script), image),
        (network.explain(image, script), script),
        (network.ball(image, 1), script),
        (network.stability(seeds=2, hotspots=12), script),
        (evaluation, evaluation.verdict),
        (fit, fit.verdict),
    ]:
        page = result._repr_html_()
        assert escape(shown) in page
        assert set(re.findall(r"<(\w+)", page)) <= {
            "div",
            "strong",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
            "br",
        }


def test_a_long_result_is_cut_short(db):
    page = db.load(nx.star_graph(999), "star").ball(0, 1)._repr_html_()
    assert "and 960 more" in page
    assert len(page) < 1000
