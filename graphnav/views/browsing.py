"""The views of a network in Neo4j Browser. Each draws a readable part of it, however large it is."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape
from typing import NamedTuple

from graphnav.errors import GraphnavError, InputError, require_one_of, whole_number
from graphnav.navigation.explanation import Explanation, explain
from graphnav.navigation.request import Request
from graphnav.navigation.single_path import Path, find_path
from graphnav.navigation.strategies import SHORTEST, strategy_named
from graphnav.server.browser_style import style_sheet
from graphnav.server.release import DRAWING_FUNCTIONS
from graphnav.store.finding import property_keys
from graphnav.store.snapshot import Snapshot
from graphnav.views import contents
from graphnav.views.links import Browser, find_browser
from graphnav.views.queries import view_query


class Signature(NamedTuple):
    """What a view takes. `most` is the largest `top` that keeps it under Browser's 300 nodes."""

    nodes: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    top: int = 0
    most: int = 0


VIEWS = {
    "hotspots": Signature((), ("top", "show"), top=7, most=40),
    "rewards": Signature((), ("top", "show"), top=10, most=140),
    "node": Signature(("NODE",), ("top", "show", "by"), top=8, most=250),
    "route": Signature(("SOURCE", "TARGET"), ("show", "by", "strategy", "weight", "directed")),
    "ball": Signature(("NODE",), ("top", "show", "by", "radius"), top=5, most=50),
    "growth": Signature((), ("top", "show"), top=8, most=99),
    "style": Signature(),
}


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
    view: str | Path | Explanation,
    nodes: tuple[object, ...],
    *,
    by: str | None = None,
    show: str | None = None,
    strategy: str | None = None,
    weight: str | None = None,
    directed: bool | None = None,
    seed: int = 0,
    radius: int | None = None,
    top: int | None = None,
    browser_url: str | None = None,
) -> BrowserView:
    """Check what a view is asked for, and make its link. A Path or an Explanation stands for its route view."""
    browser = find_browser(snapshot.connection, browser_url)
    options = {
        "by": by,
        "strategy": strategy,
        "weight": weight,
        "directed": directed,
        "radius": radius,
        "top": top,
    }
    if isinstance(view, str):
        top = _checked_top(view, nodes, top, options | {"show": show})
    else:
        _refuse_others("A route that is already found", options, ())
        top = 0

    match view:
        case "style":
            query, description = f":style {style_sheet()}", "The colours and captions of graphnav's views."
            return BrowserView("style", browser.link(query), query, description, _how_to_run(browser))
        case "hotspots":
            held = contents.hotspots(snapshot, top)
        case "rewards":
            held = contents.rewards(snapshot, top)
        case "growth":
            held = contents.growth(snapshot, top)
        case "node":
            held = contents.node(snapshot, str(nodes[0]), by, top)
        case "ball":
            held = contents.ball(snapshot, str(nodes[0]), by, radius, top)
        case _:
            if isinstance(view, str):
                strategy = strategy or _default_strategy(snapshot, directed)
                request = Request(strategy, weight=weight, directed=directed, by=by, seed=seed)
                view = explain(snapshot, find_path(snapshot, nodes[0], nodes[1], request))
            elif isinstance(view, Path):
                view = _explained_now(snapshot, view)
            held, view = contents.route(snapshot, view), "route"
    return _linked(snapshot, browser, view, held, show or by)


def _default_strategy(snapshot: Snapshot, directed: bool | None) -> str:
    """Greedy, whose hops the rewards explain, unless nothing was learned in the direction that is asked for."""
    learning = snapshot.entry.learning
    return "greedy" if learning and directed in (None, learning["directed"]) else "shortest"


def _explained_now(snapshot: Snapshot, path: Path) -> Explanation:
    """A Path may be older than the learning. It has phases only if its strategy still takes it."""
    if len(snapshot.read("network/nodes", names=path.nodes)[0]["indices"]) < len(path.nodes):
        raise InputError(f"Some nodes of this path are not in {snapshot.name!r}. Ask for the path again.")
    if strategy_named(path.strategy).needs_learning:
        with suppress(GraphnavError):
            request = Request(path.strategy, weight=path.weight, directed=path.directed)
            if find_path(snapshot, path.source, path.target, request).nodes == path.nodes:
                return explain(snapshot, path)
    return replace(explain(snapshot, replace(path, strategy=SHORTEST.name)), path=path)


def _linked(
    snapshot: Snapshot, browser: Browser, view: str, held: contents.Contents, show: str | None
) -> BrowserView:
    [(functions,)] = snapshot.read("views/functions", names=list(DRAWING_FUNCTIONS))
    drawn = functions == len(DRAWING_FUNCTIONS)
    query = view_query(
        view,
        held.parameters | {"network": snapshot.name},
        held.columns,
        drawn=drawn,
        show=show and property_keys(snapshot, show)[0],
    )
    instructions = [_how_to_run(browser)]
    if not drawn:
        remedy = (
            "Run `graphnav server stop`, and the next command starts it with APOC."
            if browser.managed
            else f"It must allow {', '.join(DRAWING_FUNCTIONS)}."
        )
        instructions.append(
            f"Drawing needs the APOC plugin, and this server has none, so you get a table. {remedy}"
        )
    elif not browser.managed:
        instructions.append(
            f"For colours and numbers, open the link of `graphnav browse {shlex.quote(snapshot.name)} style` once."
        )
    if not browser.managed:
        instructions.append("If Browser is somewhere else, set GRAPHNAV_BROWSER_URL.")
    description = f"{held.subject} {held.legend}" if drawn else held.subject
    return BrowserView(view, browser.link(query), query, description, " ".join(instructions))


def _how_to_run(browser: Browser) -> str:
    return f"{browser.sign_in} Then press ▶ beside the query."


def _checked_top(view: str, nodes: tuple[object, ...], top: int | None, options: Mapping[str, object]) -> int:
    require_one_of("view", view, VIEWS)
    takes = VIEWS[view]
    if len(nodes) != len(takes.nodes):
        raise InputError(
            f"The {view} view takes {' and '.join(takes.nodes) or 'no node'}; {len(nodes)} given."
        )
    _refuse_others(f"The {view} view", options, takes.options)
    if top is None:
        return takes.top
    if (top := whole_number("--top", top, 1)) > takes.most:
        raise InputError(
            f"Browser draws only 300 nodes, so --top is at most {takes.most} in the {view} view."
        )
    return top


def _refuse_others(subject: str, options: Mapping[str, object], allowed: tuple[str, ...]) -> None:
    for option, value in options.items():
        if value is not None and option not in allowed:
            flag = "undirected" if value is False else option
            raise InputError(f"{subject} takes no --{flag}. Leave it out.")
