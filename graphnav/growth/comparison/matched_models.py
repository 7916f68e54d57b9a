"""The models that a real network is compared with, each set as near to its size and density as it goes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from scipy.optimize import brentq

from graphnav.core.graph import Graph
from graphnav.growth.evocut import GrowthRule, grow_graph
from graphnav.growth.models import SPSK_RING, generate_graph
from graphnav.growth.models.kernels import expected_duplicated_edges

EVOCUT = "EvoCut"

# Radius 0 is left out: there the variants are a star or Barabási–Albert.
_RULES = [
    GrowthRule(model=model, choice=choice, shell=shell, radius=radius)
    for model, choice, shell in [
        ("a", "max", "boundary"),
        ("b", "max", "boundary"),
        ("a", "proportional", "boundary"),
        ("b", "proportional", "boundary"),
        ("b", "proportional", "sphere"),
    ]
    for radius in (1, 2)
]
_DMS_EXPONENTS = (2.5, 5)
_SPSK_DELETIONS = (0.5, 0.7)


@dataclass(frozen=True)
class MatchedModel:
    name: str
    make: Callable[[int], Graph]
    """Takes a seed."""
    random: bool = True


def variant_name(rule: GrowthRule) -> str:
    """A short name for a rule's options other than its radius, such as "B proportional sphere"."""
    return f"{rule.model.upper()} {rule.choice}{' sphere' if rule.shell == 'sphere' else ''}"


def match_models(nodes: int, edges: float) -> list[MatchedModel]:
    """EvoCut's variants, BA, DMS and SPSK, each aiming at `edges` edges on `nodes` nodes."""
    # Newcomers with m links each make m × (nodes - m) edges.
    links = max(1, round((nodes - math.sqrt(max(nodes**2 - 4 * edges, 0))) / 2))
    matched = [_grown(nodes, replace(rule, links=links)) for rule in _RULES]
    matched.append(_generated("BA", nodes, links=links))
    for exponent in _DMS_EXPONENTS:
        matched.append(_generated("DMS", nodes, links=links, attractiveness=(exponent - 2) * links))
    for deletion in _SPSK_DELETIONS:
        mutation = _mutation_for(nodes, edges, deletion)
        matched.append(_generated("SPSK", nodes, deletion=deletion, mutation=mutation))
    return matched


def _grown(nodes: int, rule: GrowthRule) -> MatchedModel:
    return MatchedModel(
        f"{EVOCUT} {variant_name(rule)} (radius {rule.radius}, links {rule.links})",
        lambda seed: grow_graph(None, nodes, replace(rule, seed=seed)),
        random=(rule.model, rule.choice) != ("a", "max"),
    )


def _generated(model: str, nodes: int, **parameters: float) -> MatchedModel:
    settings = ", ".join(f"{name} {value:g}" for name, value in parameters.items())
    return MatchedModel(
        f"{model} ({settings})", lambda seed: generate_graph(model.lower(), nodes, seed=seed, **parameters)
    )


def _mutation_for(nodes: int, edges: float, deletion: float) -> float:
    """The mutation rate at which SPSK expects that many edges, or the nearest that it has."""

    def excess(mutation: float) -> float:
        return expected_duplicated_edges(SPSK_RING, nodes, deletion, mutation) - edges

    if excess(0.0) >= 0:
        return 0.0
    return nodes if excess(float(nodes)) <= 0 else round(brentq(excess, 0, nodes), 2)
