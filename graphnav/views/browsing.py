"""The views of a network in Neo4j Browser. Each draws a readable part of it, however large it is."""

import shlex
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from graphnav.errors import InputError, require_one_of, whole_number
from graphnav.navigation.single_path import Path, find_path
from graphnav.store.finding import resolve
from graphnav.store.snapshot import Snapshot
from graphnav.views.links import Value, find_browser, ready_query, style_sheet


class Shape(NamedTuple):
    """What a view takes. `most` is the largest `top` that keeps it under Browser's 300 nodes."""

    nodes: tuple[str, ...] = ()
    top: int = 0
    most: int = 0


VIEWS = {
    "hotspots": Shape(top=10, most=40),
    "rewards": Shape(top=15, most=140),
    "node": Shape(("NODE",), top=8, most=250),
    "route": Shape(("SOURCE", "TARGET")),
    "ball": Shape(("NODE",), top=5, most=50),
    "growth": Shape(top=15, most=140),
    "style": Shape(),
}
MOST_NODES = 299
ROUTE_END = 12
"""A route of more than twice this many nodes is drawn as its two ends."""
CUT_LINKS, LONGEST_WAY = 3, 99
"""What ball.cypher draws for a node, at most: links in the cut, and hops from the centre."""
REWARDS = (
    "An edge shows the reward of both its directions together. The Table tab gives each arc's own, and its "
    "share of all the reward that leaves its source."
)


@dataclass(frozen=True)
class BrowserView:
    """A link to Neo4j Browser, with a query ready to run. It holds no password."""

    view: str
    url: str
    query: str
    description: str
    """What the drawing shows."""
    instructions: str
    """How to sign in and run it."""

    def __str__(self) -> str:
        return self.url

    def _repr_html_(self) -> str:
        link = f'<a href="{escape(self.url)}" target="_blank" rel="noopener">Open in Neo4j Browser</a>'
        return f'<p class="tex2jax_ignore">{link}. {escape(self.description)} {escape(self.instructions)}</p>'


def browse(
    snapshot: Snapshot,
    view: str | Path,
    nodes: tuple[object, ...],
    *,
    by: str | None,
    strategy: str | None,
    seed: int,
    radius: int | None,
    top: int | None,
    browser_url: str | None,
) -> BrowserView:
    """Check what a view is asked for, and make its link. A Path stands for the route view of itself."""
    browser = find_browser(snapshot.connection, browser_url)
    if isinstance(view, Path):
        description, parameters = _route(snapshot, view)
        view = "route"
    else:
        top = _checked_top(view, nodes, top, by=by, strategy=strategy, radius=radius)
        if view == "route":
            path = find_path(snapshot, nodes[0], nodes[1], strategy or "greedy", by, seed, "auto")
            description, parameters = _route(snapshot, path)
        elif view == "ball":
            description, parameters = _ball(snapshot, str(nodes[0]), by, radius, top)
        elif view == "node":
            description, parameters = _node(snapshot, str(nodes[0]), by, top)
        else:
            description, parameters = _overview(snapshot, view, top), {"top": top}

    instructions = f"{browser.sign_in} Then press ▶ beside the query."
    if view == "style":
        query = f":style {style_sheet()}"
    else:
        query = ready_query(view, network=snapshot.name, **parameters)
        if not browser.managed:
            instructions += (
                f" To see hotspots and rewards, first open the link of `graphnav browse {shlex.quote(snapshot.name)} "
                "style` once. If Browser is somewhere else, set GRAPHNAV_BROWSER_URL."
            )
    return BrowserView(view, browser.link(query), query, description, instructions)


def _checked_top(view: str, nodes: tuple[object, ...], top: int | None, **options: object) -> int:
    require_one_of("view", view, VIEWS)
    shape = VIEWS[view]
    if len(nodes) != len(shape.nodes):
        raise InputError(
            f"The {view} view takes {' and '.join(shape.nodes) or 'no node'}; {len(nodes)} given."
        )
    takes = {"top": shape.top, "by": shape.nodes, "strategy": view == "route", "radius": view == "ball"}
    for option, value in (options | {"top": top}).items():
        if value is not None and not takes[option]:
            raise InputError(f"The {view} view takes no --{option}. Leave it out.")
    if top is None:
        return shape.top
    if (top := whole_number("--top", top, 1)) > shape.most:
        raise InputError(
            f"Browser draws only 300 nodes, so --top is at most {shape.most} in the {view} view."
        )
    return top


def _overview(snapshot: Snapshot, view: str, top: int) -> str:
    if view == "style":
        return (
            "graphnav's style sheet: orange hotspots, names on the nodes and rewards on the edges. For clearer "
            'views, also untick "Connect result nodes" in Browser\'s settings.'
        )
    if view == "growth":
        if not snapshot.entry.growth:
            raise InputError(
                f"{snapshot.name!r} was not grown, so it has no growth to show. See `graphnav grow`."
            )
        return f"The first links that newcomers made, up to {top}. Each points at the node that was joined."
    hotspots = snapshot.require_learned()["hotspots"]
    if view == "rewards":
        return (
            f"The best-rewarded arcs, up to {top}. Large rewards often lie on remote bottlenecks, which every "
            f"walk from behind them must take. {REWARDS}"
        )
    return (
        f"The top {min(top, hotspots)} of {hotspots:,} hotspots, in orange, each with its best link, and the short "
        "paths that join them. An edge shows its reward."
    )


def _node(snapshot: Snapshot, text: str, by: str | None, top: int) -> tuple[str, dict[str, Value]]:
    snapshot.require_learned()
    node = resolve(snapshot, text, by)
    [(degree,)] = snapshot.read("network/degree", index=node.position)
    description = (
        f"The best-rewarded {min(top, degree)} of the {degree:,} arcs that leave {node.name}. {REWARDS}"
    )
    return description, {"index": node.position, "top": top}


def _route(snapshot: Snapshot, path: Path) -> tuple[str, dict[str, Value]]:
    long = len(path.nodes) > 2 * ROUTE_END
    parts = [path.nodes[:ROUTE_END], path.nodes[-ROUTE_END:]] if long else [path.nodes]
    stretches = [snapshot.read("network/nodes", names=part)[0][1] for part in parts]
    description = f"The {path.strategy} route from {path.source} to {path.target}."
    if long:
        description += f" It has {path.length:,} hops, so only the {ROUTE_END} nodes at each end are drawn."
    description += " Arrows show how edges are stored, not the way taken."
    if snapshot.entry.learning:
        description += f" {REWARDS}"
    return description, {"stretches": stretches}


def _ball(
    snapshot: Snapshot, text: str, by: str | None, radius: int | None, top: int
) -> tuple[str, dict[str, Value]]:
    from graphnav.growth.evocut.power import ball

    centre = resolve(snapshot, text, by)
    if radius is None:
        radius = 1 if snapshot.entry.power_radius is None else snapshot.entry.power_radius
    found = ball(snapshot, centre.name, radius)
    reach = min(int(radius), len(found.nodes))  # No ring lies farther out.
    top = min(top, len(found.nodes), (MOST_NODES - 1) // (min(reach, LONGEST_WAY) + 1 + CUT_LINKS))
    description = (
        f"The ball of radius {radius} around {centre.name}: size {len(found.nodes):,}, boundary "
        f"{len(found.boundary):,}, cut {found.cut:,}. Drawn: the {top} of its nodes with the most links in the "
        f"cut, each with its path from the centre and up to {CUT_LINKS} of those links, which end outside the ball."
    )
    return description, {"index": centre.position, "radius": reach, "top": top}
