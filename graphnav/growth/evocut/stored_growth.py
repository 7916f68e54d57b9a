"""Growing a stored network by EvoCut."""

from dataclasses import asdict, fields, replace
from typing import Any

from graphnav.core.engines import choose_engine
from graphnav.core.graph import Graph
from graphnav.core.progress import log
from graphnav.errors import InputError, require_one_of
from graphnav.growth.evocut.cypher_balls import pulling_powers
from graphnav.growth.evocut.cypher_growth import grow_staged
from graphnav.growth.evocut.extension import extend_network
from graphnav.growth.evocut.growth import apply_plan, checked_start, first_step, grow_graph, newcomer_names
from graphnav.growth.evocut.plan import PlainRule, Plan
from graphnav.growth.evocut.rule import GrowthRule
from graphnav.store.catalogue import Entry, Summary
from graphnav.store.loading import size_facts
from graphnav.store.writer import Writer

_OPTIONS = [option.name for option in fields(GrowthRule)]
_SMALL_NODES, _SMALL_EDGES = 300, 1000


def rule_for(writer: Writer, options: dict[str, Any], *, extend: bool) -> GrowthRule:
    """The rule that `options` ask for. One that is None takes its default, or to extend, its recorded value.

    Raises:
        InputError: A new network has no radius, or the network to extend was not grown.
    """
    for option in options:
        require_one_of("growth option", option, _OPTIONS)
    given = {option: value for option, value in options.items() if value is not None}
    if extend:
        return replace(_recorded_rule(writer), **given)
    if "radius" not in given:
        raise InputError("Growth needs a radius. Give --radius, such as 2.")
    return GrowthRule(**given)


def grow(
    writer: Writer, *, nodes: int, rule: GrowthRule, start: Graph | None, extend: bool, engine: str = "auto"
) -> Summary:
    """Store a network grown to `nodes` nodes: from `start`, from the default start, or to extend, from itself.

    Unless it is extended, the caller has made sure that the writer's name is free or may be replaced.

    Raises:
        InputError: The job cannot be done, or `rule` is not the one that the network to extend was grown by.
    """
    if extend:
        if start is not None:
            raise InputError(
                "--extend continues the network itself, so it takes no --from. Drop one of them."
            )
        _refuse_another_rule(writer, rule)
        if choose_engine(engine, small=False) == "cypher":
            log.info("--extend always plans in memory. The result is the same.")
        return extend_network(writer, nodes, rule)
    start = checked_start(start, nodes, rule)

    small = nodes <= _SMALL_NODES and len(start.sources) <= _SMALL_EDGES
    if choose_engine(engine, small=small and rule.links == 1 and rule.choice == "max") == "cypher":
        grown = _grow_in_cypher(writer, start, int(nodes), rule)
    else:
        grown = grow_graph(start, nodes, rule)
        writer.stage(grown)
    return writer.commit_network(grown, source=str(rule), growth=asdict(rule), power_radius=rule.radius)


def _grow_in_cypher(writer: Writer, start: Graph, nodes: int, rule: GrowthRule) -> Graph:
    """Stage the start and grow it in place. Returns the nodes and edges that are then staged."""
    first, plain = len(start.names), PlainRule.of(rule, nodes)
    if plain.proportional:
        from graphnav.growth.evocut.kernels.planning import plan_growth

        plan = plan_growth(start.adjacency, nodes, plain)
    else:
        plan = Plan.blank(first, nodes, plain.links)
    writer.stage(start)
    staged = Entry(**size_facts(start))
    radius = min(rule.radius, first)
    powers = pulling_powers(writer.lease.connection, writer.staged_name, first, len(start.sources), radius)
    writer.stage_node_property("power", powers, staged)
    names = newcomer_names(start, nodes)
    grow_staged(writer, plain, plan, names, first_step(start), directed=start.directed)
    grown = apply_plan(start, plan, rule)
    # A newcomer may have joined two components.
    writer.stage_node_property("component", grown.components.tolist(), staged)
    return grown


def _recorded_rule(writer: Writer) -> GrowthRule:
    recorded = writer.existing_entry().growth
    if recorded is None:
        raise InputError(
            f"{writer.name!r} was not grown by EvoCut, so there is nothing to extend. "
            "Grow a copy under a new name, with --from."
        )
    return GrowthRule(**{option: recorded[option] for option in _OPTIONS})


def _refuse_another_rule(writer: Writer, rule: GrowthRule) -> None:
    for option, recorded in asdict(_recorded_rule(writer)).items():
        if (asked := getattr(rule, option)) != recorded:
            raise InputError(
                f"{writer.name!r} was grown with --{option} {recorded}, not {asked}. Leave --{option} out, "
                "or grow a copy by the new rule under a new name, with --from."
            )
