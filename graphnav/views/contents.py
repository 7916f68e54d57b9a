"""What each view holds: its query's parameters, its table's columns, and the words that explain it."""

from typing import NamedTuple

from graphnav.core.words import amount, counted, decimal
from graphnav.errors import InputError
from graphnav.navigation.explanation import Explanation, Hop
from graphnav.navigation.request import GEO, HOPS
from graphnav.store.finding import resolve
from graphnav.store.snapshot import Snapshot
from graphnav.views.queries import Value

MOST_NODES = 299
"""Browser draws no more than 300."""
ROUTE_END = 10
"""A route of more than twice this many hops is drawn as its two ends."""
LONGEST_WAY = 99
"""The most hops from the centre that ball.cypher draws."""
CUT_EDGES, FEWEST_CUT_EDGES = 8, 3
"""The cut edges that a ball's nodes share between them, and the fewest that each one gets."""
ENDS = {"source": "source", "target": "target"}
ARCS = ENDS | {"reward": "reward", "share": "share"}
PHASE_KEYS = {
    "climb": "Green arrows climb from the start.",
    "lookup": "Orange arrows cross between hotspots.",
    "shortcut": "Orange arrows take a shortcut.",
    "descent": "Blue arrows descend to the end.",
}


class Contents(NamedTuple):
    """One view of one network."""

    parameters: dict[str, Value]
    columns: dict[str, str]
    """Each title in the Table tab, with its key in the view's arrows."""
    subject: str
    legend: str
    """How to read the drawing."""


def hotspots(snapshot: Snapshot, top: int) -> Contents:
    """The top hotspots, their best exits and the paths between them."""
    count = snapshot.require_learned()["hotspots"]
    return Contents(
        {"top": top},
        {"rank": "rank", "source": "source", "flag": "flag"} | ARCS,
        f"The top {min(top, count)} of {counted(count, 'hotspot')}, where random walkers met most often, each with "
        "its best exit and a short path to a higher one.",
        f"{_reward_legend(snapshot)} The top ones are larger.",
    )


def rewards(snapshot: Snapshot, top: int) -> Contents:
    """The best-rewarded arcs."""
    subject = (
        f"The best-rewarded arcs, up to {top}. Large rewards often lie on remote bottlenecks, which every walk from "
        "behind them must take."
    )
    return Contents({"top": top}, ARCS, subject, _reward_legend(snapshot))


def node(snapshot: Snapshot, text: str, by: str | None, top: int) -> Contents:
    """The best-rewarded arcs that leave a node."""
    legend, name = _reward_legend(snapshot), resolve(snapshot, text, by).name
    subject = f"The best-rewarded exits of {name}, up to {top}."
    return Contents({"name": name, "top": top}, ARCS, subject, f"{name} is green. {legend}")


def route(snapshot: Snapshot, explanation: Explanation) -> Contents:
    """A route, with the phase and the number of each hop."""
    path, hops = explanation.path, explanation.hops
    subject = f"The {path.strategy} route from {path.source} to {path.target}."
    weighted = path.weight != HOPS
    costs = path.hop_costs if weighted else [None] * len(hops)
    names, drawn = path.nodes, [_arrow(hop, cost) for hop, cost in zip(hops, costs, strict=True)]
    if (left_out := len(hops) - 2 * ROUTE_END) > 1:
        subject += f" It has {len(hops):,} hops, so one arrow stands for all but {ROUTE_END} at each end."
        names = names[: ROUTE_END + 1] + names[-ROUTE_END - 1 :]
        drawn[ROUTE_END:-ROUTE_END] = [["GAP", None, counted(left_out, "hop")]]

    columns, legend = dict(ENDS), ["It starts at the green node and ends at the blue one."]
    if any(hop.reward is not None for hop in hops):
        columns["reward"] = "reward"
    if weighted and hops:
        columns["cost"] = "caption"
        legend.append(
            f"Each number is the hop's {'length in kilometres' if path.weight == GEO else path.weight}."
        )
    elif "reward" in columns:
        descends = any(hop.phase == "descent" for hop in hops)
        legend.append(
            "Each number is the hop's reward"
            + (": on a descent, that of walkers from the end." if descends else ".")
        )
    legend += [key for phase, key in PHASE_KEYS.items() if any(hop.phase == phase for hop in hops)]
    if any(path.against):
        legend.append("Pink arrows run against a one-way link.")
    parameters: dict[str, Value] = {"nodes": names, "hops": drawn, "version": snapshot.entry.version}
    return Contents(parameters, columns, subject, " ".join(legend))


def ball(snapshot: Snapshot, text: str, by: str | None, radius: int | None, top: int) -> Contents:
    """A ball and its cut."""
    from graphnav.growth.evocut.power import ball as find_ball

    centre = resolve(snapshot, text, by).name
    if radius is None:
        radius = 1 if snapshot.entry.power_radius is None else snapshot.entry.power_radius
    found = find_ball(snapshot, centre, radius)
    radius_reached = min(int(radius), len(found.nodes))
    most_cut = max(FEWEST_CUT_EDGES, CUT_EDGES // max(1, min(top, len(found.boundary))))
    top = min(top, len(found.nodes), (MOST_NODES - 1) // (min(radius_reached, LONGEST_WAY) + 1 + most_cut))
    return Contents(
        {"name": centre, "radius": radius_reached, "top": top, "most_cut": most_cut},
        ENDS | {"target_distance": "distance", "cut_edge": "caption"},
        f"The ball of radius {radius} around {centre} holds {counted(len(found.nodes), 'node')}, and its cut, the "
        f"edges that leave it, has {found.cut:,}. Here are the {top} of its nodes with the most such edges, and up to "
        f"{most_cut} for each.",
        'The ball is green, and its centre large. Pink arrows are the cut: "2 of 30" is one of a node\'s 30 edges in '
        "it. Arrows point away from the centre, since a ball ignores the direction of links.",
    )


def growth(snapshot: Snapshot, top: int) -> Contents:
    """The first steps of a grown network."""
    if not snapshot.entry.growth:
        raise InputError(
            f"{snapshot.name!r} was not grown, so it has no growth to show. See `graphnav grow`."
        )
    return Contents(
        {"top": top},
        {"step": "step", "newcomer": "source", "target": "target", "target_power_now": "power_now"},
        f"The first links that newcomers made, up to {top}.",
        "A wide arrow points from a newcomer to the node that it joined. Leaders, which newcomers picked for their "
        "pulling power, are large and yellow. Other newcomers are blue, and the initial nodes grey.",
    )


def _reward_legend(snapshot: Snapshot) -> str:
    ignored = not snapshot.require_learned()["directed"] and snapshot.entry.directed
    return (
        "An arrow carries the reward that walkers earned by going its way, and a wide orange one is its node's best "
        "exit. Hotspots are orange."
    ) + (" Learning ignored the direction of links." if ignored else "")


def _arrow(hop: Hop, cost: float | None) -> list[Value]:
    """A hop as route.cypher takes it."""
    kind = "AGAINST" if hop.against else hop.phase.upper() if hop.phase in PHASE_KEYS else "HOP"
    reward = None if hop.reward is None else float(decimal(hop.reward).replace(",", ""))
    return [kind, reward] if cost is None else [kind, reward, amount(cost)]
