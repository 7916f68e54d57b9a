"""The views in the managed server's own Browser, and the report, in a real web browser."""

import io
import os
import re
import shutil
from contextlib import redirect_stdout
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright
from servers import ask

import graphnav
from graphnav.cli import app
from graphnav.core.words import decimal
from graphnav.server.browser_style import style_rules
from graphnav.store.connection import query_text

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE = 90_000
# An arrow is drawn from its group's origin along the x axis, so its ends are found from the screen's geometry alone.
READ_DRAWING = """svg => {
  const nodes = [...svg.querySelectorAll("g.node")].map(node => {
    const {e: x, f: y} = node.getCTM(), circle = node.querySelector("circle.b-outline");
    const name = [...node.querySelectorAll("text")].map(line => line.textContent.trim()).join(" ");
    return {name, x, y, fill: circle.getAttribute("fill"), ink: getComputedStyle(node.querySelector("text")).fill};
  });
  const arrows = [...svg.querySelectorAll("g.relationship")].map(arrow => {
    const toLocal = arrow.getCTM().inverse(), path = arrow.querySelector("path.b-outline"), box = path.getBBox();
    const nearest = x => nodes.map(node => [node.name, new DOMPoint(node.x, node.y).matrixTransform(toLocal)])
      .filter(([, at]) => Math.abs(at.y) < 1 && at.x > x - 1).sort((a, b) => a[1].x - b[1].x)[0][0];
    const text = arrow.querySelector("text");
    return {source: nearest(0), target: nearest(box.x + box.width), caption: text.textContent,
            fill: path.getAttribute("fill"), ink: getComputedStyle(text).fill};
  });
  return {nodes, arrows, background: getComputedStyle(svg).backgroundColor};
}"""


class Visit:
    """A page that can reach only `host`. Whatever else it asks for is blocked, and listed in `strayed`."""

    def __init__(self, chromium, host):
        self.strayed, self.dialogs, self._host = [], [], host
        context = chromium.new_context(service_workers="block")
        context.set_default_timeout(PATIENCE)
        context.route(self._is_foreign, self._block)
        context.route_web_socket(self._is_foreign, lambda socket: self.strayed.append(socket.url))
        self.page = context.new_page()
        self.page.on("dialog", lambda dialog: (self.dialogs.append(dialog.message), dialog.dismiss()))

    def _is_foreign(self, url):
        parts = urlsplit(url)
        return parts.scheme not in ("file", "data", "blob") and parts.hostname != self._host

    def _block(self, route):
        self.strayed.append(route.request.url)
        route.abort()

    def sign_in(self, url, address):
        self.page.goto(url)
        self.page.get_by_test_id("username").fill(address.username)
        self.page.get_by_test_id("password").fill(address.password)
        self.page.get_by_test_id("connect").click()

    def wait_until_connected(self):
        self.page.get_by_test_id("frameCommand").filter(has_text=":play start").wait_for()

    def run(self):
        """Press ▶, and return the newest frame."""
        self.page.get_by_test_id("editor-Run").click()
        return self.page.get_by_test_id("frame").first

    def follow(self, view):
        self.page.goto(view.url)
        self.wait_until_connected()
        return self.run()


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def managed(chromium, tmp_path_factory):
    """graphnav's own server, which the shared one need not be."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHNAV_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("GRAPHNAV_HEAP", "512m")
        patch.delenv("GRAPHNAV_BROWSER_URL", raising=False)
        server = graphnav.ManagedServer()
        try:
            yield server.start()
        finally:
            server.stop()


@pytest.fixture(scope="module")
def local(managed, town_graph, awkward_graph, awkward_name):
    with graphnav.connect(local=True) as db:
        db.load(town_graph, "directed")
        db.load(town_graph, "undirected", directed=False)
        db.load(awkward_graph, awkward_name)
        db.grow("grown", nodes=60, radius=1, choice="proportional", engine="memory")
        for name in db:
            db[name].learn(pairs=3_000, hotspots=5, engine="memory")
        yield db


@pytest.fixture(scope="module")
def signed_in(chromium, managed, local):
    visit = Visit(chromium, "127.0.0.1")
    visit.sign_in(local["directed"].browse().url, managed)
    visit.wait_until_connected()
    visit.run().locator("g.node").first.wait_for()
    return visit


@pytest.fixture
def visit(signed_in):
    yield signed_in
    assert signed_in.strayed == []
    assert signed_in.dialogs == []


@pytest.fixture(scope="module")
def command(local):
    """The words of each line that a command prints for people."""

    def run(*words):
        with redirect_stdout(io.StringIO()) as output:
            app([*words, "--local"], standalone_mode=False)
        return [line.split() for line in output.getvalue().splitlines()]

    return run


def drawing_of(frame):
    frame.locator("g.node").first.wait_for()
    return frame.locator("svg:has(g.node)").evaluate(READ_DRAWING)


def contrast(one, other):
    """WCAG's contrast ratio of two rgb() colours."""

    def luminance(colour):
        channels = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


def seen(visit, view):
    """A view's arrows, as (source, target, caption), and its nodes' colours, once checked in both themes."""
    frame = visit.follow(view)
    for theme, background in (("dark", "rgb(41, 44, 51)"), ("light", "rgb(249, 252, 255)")):
        visit.page.emulate_media(color_scheme=theme)
        expect(frame.locator("svg:has(g.node)")).to_have_css("background-color", background, timeout=PATIENCE)
        drawing = drawing_of(frame)
        assert all(contrast(node["ink"], node["fill"]) > 4.5 for node in drawing["nodes"])
        assert all(contrast(arrow["ink"], drawing["background"]) > 4.5 for arrow in drawing["arrows"])
        assert all(contrast(arrow["fill"], drawing["background"]) > 2.5 for arrow in drawing["arrows"])
    arrows = {
        (arrow["source"], arrow["target"], arrow["caption"]): arrow["fill"] for arrow in drawing["arrows"]
    }
    return arrows, {node["name"]: node["fill"] for node in drawing["nodes"]}


def test_nothing_lands_on_a_drawing_that_is_run_at_once(visit):
    # Browser has had the server's settings, and with them any command to run, once it lists the labels.
    visit.page.get_by_test_id("navigationDBMS").click()
    visit.page.get_by_test_id("sidebarMetaItem").filter(has_text="NavNode").wait_for()
    visit.page.get_by_test_id("navigationDBMS").click()
    expect(visit.page.get_by_test_id("frame").first.locator("g.node").first).to_be_visible()
    assert not re.search(
        r":style|:config", " ".join(visit.page.get_by_test_id("frameCommand").all_text_contents())
    )


@pytest.mark.parametrize("name", ["directed", "undirected"])
def test_rewards_are_drawn_as_the_command_line_prints_them(visit, local, command, name):
    arcs = [tuple(line[:3]) for line in command("rewards", name, "--top", "1000")[1:]]
    assert set(seen(visit, local[name].browse("rewards", top=6))[0]) == set(arcs[:6])

    exits = [arc for arc in arcs if arc[0] == "1"]
    arrows, _ = seen(visit, local[name].browse("node", 1))
    assert set(arrows) == set(exits)
    assert arrows[exits[0]] not in [arrows[arc] for arc in exits[1:]] != []

    arrows, nodes = seen(visit, local[name].browse("hotspots", top=2))
    hotspots = [line[0] for line in command("hotspots", name, "--top", "2")[1:]]
    assert (
        {next(arc for arc in arcs if arc[0] == hotspot) for hotspot in hotspots} <= set(arrows) <= set(arcs)
    )
    assert {node for node, fill in nodes.items() if fill == nodes[hotspots[0]]} == set(hotspots)


@pytest.mark.parametrize("name", ["directed", "undirected"])
def test_a_route_is_drawn_as_explain_prints_it(visit, local, command, name):
    lines = command("path", name, "3", "17", "--strategy", "greedy", "--explain")
    phases = {
        (line[0], line[1], line[3]): line[2]
        for line in lines
        if {"climb", "lookup", "descent"} & set(line[2:3])
    }
    arrows, nodes = seen(visit, local[name].browse("route", 3, 17))
    assert set(arrows) == set(phases)
    assert (
        len({(phases[hop], arrows[hop]) for hop in arrows})
        == len(set(arrows.values()))
        == len(set(phases.values()))
    )
    assert [list(nodes.values()).count(nodes[end]) for end in ("3", "17")] == [1, 1]


@pytest.mark.parametrize("name", ["directed", "undirected"])
def test_a_ball_and_its_cut_stand_out(visit, local, name):
    ball = local[name].ball(7, 1)
    arrows, nodes = seen(visit, local[name].browse("ball", 7, top=2))
    colours = {(fill, node == "7", node in ball.nodes) for node, fill in nodes.items()}
    assert len(colours) == len(set(nodes.values())) == 3
    assert all(source in ball.nodes for source, _, _ in arrows)
    assert (
        len({(fill, arrow[1] in ball.nodes) for arrow, fill in arrows.items()})
        == len(set(arrows.values()))
        == 2
    )


def test_leaders_stand_out(visit, local):
    newcomers = local["grown"].to_pandas()[0].dropna(subset="step").nsmallest(4, "step")
    arrows, nodes = seen(visit, local["grown"].browse("growth", top=4))
    assert set(arrows) == {(row.name, row.leader, f"step {row.step}") for row in newcomers.itertuples()}
    leaders = set(newcomers["leader"])
    assert {nodes[node] for node in leaders}.isdisjoint(nodes[node] for node in set(nodes) - leaders)


def test_the_table_holds_the_numbers_and_names_stay_text(visit, local, awkward_graph, awkward_name):
    frame = visit.follow(local[awkward_name].browse("node", "it's", top=20))
    assert len(drawing_of(frame)["nodes"]) == len(awkward_graph)
    frame.get_by_test_id("cypherFrameSidebarTable").click()
    expect(frame).to_contain_text("<img src=x onerror=alert(1)>")
    assert frame.locator("img[src=x]").count() == 0
    rewards = frame.locator("tbody tr td:nth-child(4)").all_text_contents()
    assert rewards == [f'"{decimal(reward)}"' for reward in local[awkward_name].rewards("it's")["reward"]]
    assert frame.locator("tbody em", has_text="null").count() == 0
    assert frame.locator("tbody td:has(pre)").count() == 1  # The last cell, which holds the drawing.
    frame.get_by_test_id(
        "cypherFrameSidebarVisualization"
    ).click()  # Browser opens the next frame on this tab.


def test_the_style_link_sets_the_rules_that_the_page_starts_with(visit, managed, local):
    def stored():
        return visit.page.evaluate("JSON.parse(localStorage['neo4j.grass'])")

    visit.page.goto(f"{managed.browser}graphnav.js")  # Browser itself would overwrite what is stored here.
    visit.page.evaluate("localStorage['neo4j.grass'] = JSON.stringify({'node.Mine': {color: 'red'}})")
    visit.page.goto(local["directed"].browse("style").url)
    assert stored().items() >= (style_rules() | {"node.Mine": {"color": "red"}}).items()
    visit.wait_until_connected()
    visit.run()
    visit.page.wait_for_function("() => !localStorage['neo4j.grass'].includes('node.Mine')")
    assert stored() == style_rules()


def test_the_managed_server_has_only_the_apoc_that_draws(managed):
    functions = ask(managed, "SHOW USER DEFINED FUNCTIONS YIELD name RETURN name ORDER BY name")
    assert [name for (name,) in functions] == sorted(re.findall(r"apoc[\w.]+", query_text("views/drawing")))
    procedures = ask(managed, "SHOW PROCEDURES YIELD name WHERE name STARTS WITH 'apoc' RETURN name")
    assert all(name in functions for name in procedures)  # Two of the functions are procedures too.


def test_the_managed_server_is_known_by_its_address(managed, local):
    with graphnav.connect(managed.uri, (managed.username, managed.password)) as db:
        assert db["directed"].browse() == local["directed"].browse()


def test_a_link_names_the_server_to_a_browser_elsewhere(chromium, managed, local):
    visit = Visit(chromium, "127.0.0.1")
    view = local["directed"].browse("node", 7, browser_url=f"{managed.browser}index.html")
    assert "dbms=" in view.url
    visit.sign_in(view.url, managed)
    visit.wait_until_connected()
    assert "7" in [node["name"] for node in drawing_of(visit.run())["nodes"]]
    assert visit.strayed == []


def test_the_report_shows_its_pictures_and_asks_for_nothing(chromium, local, awkward_name, tmp_path):
    visit = Visit(chromium, None)
    visit.page.goto(local[awkward_name].report(tmp_path / "report.html").as_uri())
    assert visit.page.locator("h1").text_content() == awkward_name
    assert visit.page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
    assert visit.page.locator("script").count() == 0

    visit.page.set_viewport_size({"width": 390, "height": 800})
    visit.page.wait_for_function(
        "() => [...document.images].every(image => image.naturalWidth <= image.width)"
    )
    assert visit.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert visit.strayed == visit.dialogs == []


def test_a_request_to_another_host_would_be_caught(chromium, managed):
    visit = Visit(chromium, None)
    with pytest.raises(Error):
        visit.page.goto(managed.browser)
    assert visit.strayed == [managed.browser]
