"""The command that finds one path."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Engine, Name, Replace, Seed, Show
from graphnav.cli.output import aligned_records, shortened
from graphnav.cli.routing import Strategy, with_route_options
from graphnav.cli.session import Session
from graphnav.cli.views import GeoJson, Plot, check_maps, describe_link, write_maps
from graphnav.core.words import amount, counted, decimal
from graphnav.errors import GraphnavError, NoPathError

if TYPE_CHECKING:
    from graphnav.navigation.explanation import Explanation
    from graphnav.navigation.single_path import Path
    from graphnav.network import Network

Labels = dict[str, str]


@command(light=True)
@with_route_options
def path(
    session: Session,
    name: Name,
    source: Annotated[str, Argument(metavar="SOURCE", help="Where to start.")],
    target: Annotated[str, Argument(metavar="TARGET", help="Where to end.")],
    strategy: Strategy = None,
    explain: Annotated[
        bool, Option("--explain", help="Give each hop's reward, and say why it was taken.")
    ] = False,
    any_match: Annotated[
        bool, Option("--any", help="With --by, take the best route between any matches.")
    ] = False,
    alternatives: Annotated[
        int | None, Option(metavar="K", help="Give the K cheapest loopless routes.")
    ] = None,
    show: Show = None,
    plot: Plot = None,
    geojson: GeoJson = None,
    replace: Replace = False,
    seed: Seed = 0,
    engine: Engine = "auto",
    **options: Any,
) -> None:
    """Find a path between two nodes.

    Without --strategy, a learned network also shows greedy's route where that differs.

    Example: graphnav path facebook 0 4000 --explain
    """
    check_maps(plot, geojson, replace)
    network = session.db[name]
    asked = options | {"seed": seed, "engine": engine, "any": any_match, "alternatives": alternatives}
    try:
        found, why = _ask(network, source, target, strategy or "shortest", explain, asked)
    except NoPathError:
        if session.json:
            empty = dict.fromkeys(["path", "length", "cost", "shortest_length"])
            session.show({"source": source, "target": target, "strategy": strategy or "shortest"} | empty)
        raise
    greedy, greedy_why = (
        (None, None) if strategy or alternatives else _greedy_beside(network, found, explain, options)
    )

    show = show or options["by"]
    paths = [found, *found.alternatives, *([greedy] if greedy else [])]
    named = [node for each in paths for node in (*each.nodes, *each.shortest)]
    named += [hop.runner_up for each in (why, greedy_why) if each for hop in each.hops if hop.runner_up]
    labels = network.labels(named, show) if show else {}

    result = _as_json(found) | ({"labels": labels} if labels else {})
    lines = [*describe_path(found, labels), *found.ends, *_hop_table(found, why, labels)]
    for number, other in enumerate(found.alternatives[1:], 2):
        lines += ["", f"Alternative {number}: {_size(other)}.", _spelled(other, labels)]
    if alternatives and len(found.alternatives) < alternatives:
        lines += ["", "There is no other loopless route."]
    if greedy:
        result["greedy"] = _as_json(greedy) | ({"hops": greedy_why.hops} if greedy_why else {})
        lines += [
            "",
            f"Greedy, which climbs the learned rewards, takes {_size(greedy)}:",
            _spelled(greedy, labels),
        ]
        lines += _hop_table(greedy, greedy_why, labels) if explain else []
    if why:
        view = network.browse(why, show=show)
        result |= {"hops": why.hops, "notes": [*found.notes, *why.notes], "browser": view.url}
        lines += ["", f"The {found.strategy} route in Neo4j Browser:", *describe_link(view)]
    session.note(found.notes)
    write_maps(session, network, found, plot, geojson, show=show, replace=replace)
    session.show(result, *lines)


def describe_path(path: "Path", labels: Labels) -> list[str]:
    """A path and its cost, and a cheapest one if it costs more."""
    walked = "" if path.hops_taken is None else f", left of {counted(path.hops_taken, 'step')}"
    size = f"{counted(path.length, 'hop')} by {path.strategy}{walked}{_cost(path.cost, path.weight)}"
    if against := sum(path.against):
        size += f", with {against:,} against an arrow (←)"
    lines = [_spelled(path, labels)]
    if path.shortest == path.nodes:
        return [*lines, f"{size}." if path.strategy == "shortest" else f"{size}; none is shorter."]
    cheapest = f"{path.shortest_length}{_cost(path.shortest_cost, path.weight)}"
    return [
        *lines,
        f"{size}. The shortest has {cheapest}:",
        " → ".join(labels.get(node, node) for node in path.shortest),
    ]


def _ask(
    network: "Network", source: str, target: str, strategy: str, explain: bool, options: dict[str, Any]
) -> "tuple[Path, Explanation | None]":
    if not explain:
        return network.path(source, target, strategy, **options), None
    why = network.explain(source, target, strategy, **options)
    return why.path, why


def _greedy_beside(
    network: "Network", found: "Path", explain: bool, options: dict[str, Any]
) -> "tuple[Path | None, Explanation | None]":
    """Greedy's answer to the same question, if it can give one and that differs."""
    with suppress(GraphnavError):
        same = options | {"directed": found.directed, "by": None}
        greedy, why = _ask(network, found.source, found.target, "greedy", explain, same)
        if greedy.strategy == "greedy" and greedy.nodes != found.nodes:
            return greedy, why
    return None, None


def _as_json(path: "Path") -> dict[str, Any]:
    keys = "source target strategy length cost weight directed links against hops_taken left_out notes"
    result = {key: getattr(path, key) for key in keys.split()} | {"path": path.nodes}
    result |= {
        "shortest_path": path.shortest,
        "shortest_length": path.shortest_length,
        "shortest_cost": path.shortest_cost,
    }
    if path.alternatives:
        result["alternatives"] = [
            {"path": each.nodes, "length": each.length, "cost": each.cost} for each in path.alternatives
        ]
    return result


def _spelled(path: "Path", labels: Labels) -> str:
    from graphnav.navigation.single_path import spelled

    return spelled([labels.get(node, node) for node in path.nodes], path.against)


def _size(path: "Path") -> str:
    return counted(path.length, "hop") + _cost(path.cost, path.weight)


def _cost(cost: float, weight: str) -> str:
    return {"hops": "", "geo": f", {amount(cost)} km"}.get(weight, f", total {weight} {amount(cost)}")


def _hop_table(path: "Path", why: "Explanation | None", labels: Labels) -> list[str]:
    """Each hop with the link that it took and why, if there is anything to say; then the explanation's notes."""
    rows = []
    for number, link in enumerate(path.links):
        row: dict[str, Any] = {"km": path.hop_costs[number]} if path.weight == "geo" else {}
        if why:
            hop = why.hops[number]
            runner_up = (
                hop.runner_up
                and f"{labels.get(hop.runner_up, hop.runner_up)}: {decimal(hop.runner_up_reward or 0)}"
            )
            row |= {"phase": hop.phase, "reward": hop.reward, "runner-up": runner_up}
        cost_first = sorted(link, key=lambda key: key != path.weight)
        row |= {f"{key} " if key in (*row, "from", "to") else key: shortened(link[key]) for key in cost_first}
        rows.append(row | ({"": "against an arrow"} if path.against[number] else {}))
    if not any(rows):
        return []
    names = [labels.get(node, node) for node in path.nodes]
    table = aligned_records(
        [{"from": names[number], "to": names[number + 1]} | row for number, row in enumerate(rows)]
    )
    return ["", *table, *(["", *why.notes] if why and why.notes else [])]
