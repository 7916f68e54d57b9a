"""The views in the managed server's own Browser, and the report, in a real web browser."""

import os
import re
import shutil
from urllib.parse import urlsplit

import networkx as nx
import pytest
from playwright.sync_api import Error, expect, sync_playwright

import graphnav

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE = 90_000
ORANGE = "rgb(255,184,108)"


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

    def run(self):
        """Press ▶ once the server has sent its style sheet, and return the newest frame."""
        self.page.get_by_test_id("frameCommand").filter(has_text=":style").wait_for()
        self.page.get_by_test_id("editor-Run").click()
        return self.page.get_by_test_id("frame").first

    def follow(self, view):
        self.page.goto(view.url)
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
def local(managed, awkward_graph, awkward_name):
    with graphnav.connect(local=True) as db:
        db.load(nx.les_miserables_graph(), "novel")
        db.load(awkward_graph, awkward_name)
        db.grow("grown", nodes=60, radius=1, choice="proportional", engine="memory")
        for name in db:
            db[name].learn(seed=1, engine="memory")
        yield db


@pytest.fixture(scope="module")
def signed_in(chromium, managed, local):
    visit = Visit(chromium, "127.0.0.1")
    visit.sign_in(local["novel"].browse().url, managed)
    visit.run().locator("g.node").first.wait_for()  # The query outlasts the sign-in.
    return visit


@pytest.fixture
def visit(signed_in):
    yield signed_in
    assert signed_in.strayed == []
    assert signed_in.dialogs == []


def drawn(frame):
    """The captions of a frame's nodes and of its edges."""
    frame.locator("g.node").first.wait_for()
    nodes = [caption.strip() for caption in frame.locator("g.node").all_text_contents()]
    return nodes, frame.locator("g.relationship").all_text_contents()


@pytest.mark.parametrize(
    ("name", "words", "expected"),
    [
        ("novel", ["hotspots"], "Gavroche"),
        ("novel", ["rewards"], "Myriel"),
        ("novel", ["node", "Cosette"], "Cosette"),
        ("novel", ["route", "Napoleon", "Gavroche"], "Napoleon"),
        ("novel", ["ball", "Myriel"], "Valjean"),
        ("grown", ["growth"], "4"),
    ],
)
def test_each_view_draws_nodes_and_rewards(visit, local, name, words, expected):
    view = local[name].browse(*words)
    frame = visit.follow(view)
    nodes, edges = drawn(frame)
    assert expected in nodes
    assert len(nodes) < 300
    assert frame.locator(f'g.node circle[fill="{ORANGE}"]').count() >= 1

    rewards = [str(reward) for reward in local[name].to_pandas()[1]["reward"]]
    values = [caption.rstrip("…") for caption in edges if re.match(r"\d+\.\d", caption)]
    assert len(values) >= len(edges) / 2 > 0
    assert all(any(reward.startswith(value) for reward in rewards) for value in values)


def test_browser_adds_no_edges_of_its_own_and_tabulates_shares(visit, local):
    frame = visit.follow(local["novel"].browse("node", "Gavroche", top=8))
    drawn(frame)
    frame.get_by_test_id("cypherFrameSidebarTable").click()
    best = local["novel"].rewards("Gavroche").iloc[0]
    expect(frame.locator("tbody tr").first).to_contain_text(f"{best.reward:.2f}{100 * best.share:.1f}")
    settings = visit.page.evaluate("JSON.parse(localStorage['neo4j.settings'])")
    assert settings["autoComplete"] is False


def test_awkward_names_stay_text_in_browser(visit, local, awkward_graph, awkward_name):
    frame = visit.follow(local[awkward_name].browse("node", "it's", top=20))
    assert len(drawn(frame)[0]) == len(awkward_graph)
    frame.get_by_test_id("cypherFrameSidebarTable").click()
    expect(frame).to_contain_text("<img src=x onerror=alert(1)>")
    assert frame.locator("img[src=x]").count() == 0


def test_the_style_link_holds_the_sheet_that_the_server_applies(visit, local):
    visit.follow(local["novel"].browse("style"))
    frames = visit.page.get_by_test_id("frame").filter(has_text="node.NavHotspot {").locator("pre")
    expect(frames).to_have_count(2, timeout=PATIENCE)
    from_link, from_server = frames.all_text_contents()
    assert from_link == from_server
    assert ORANGE in from_link


def test_the_managed_server_is_known_by_its_address(managed, local):
    with graphnav.connect(managed.uri, (managed.username, managed.password)) as db:
        assert db["novel"].browse() == local["novel"].browse()


def test_a_link_names_the_server_to_a_browser_elsewhere(chromium, managed, local):
    visit = Visit(chromium, "127.0.0.1")
    view = local["novel"].browse(browser_url=f"{managed.browser}index.html")
    assert "dbms=" in view.url
    visit.sign_in(view.url, managed)
    assert "Valjean" in drawn(visit.run())[0]
    assert visit.strayed == []


def test_the_report_shows_its_pictures_and_asks_for_nothing(chromium, local, awkward_name, tmp_path):
    visit = Visit(chromium, None)
    visit.page.goto(local[awkward_name].report(tmp_path / "report.html").as_uri())
    assert visit.page.locator("h1").text_content() == awkward_name
    assert visit.page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
    assert visit.page.locator("script").count() == 0
    assert visit.strayed == visit.dialogs == []


def test_a_request_to_another_host_would_be_caught(chromium, managed):
    visit = Visit(chromium, None)
    with pytest.raises(Error):
        visit.page.goto(managed.browser)
    assert visit.strayed == [managed.browser]
