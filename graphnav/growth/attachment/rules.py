"""The attachment rules: how likely each makes a choice, on one snapshot of a network."""

import numpy as np
from numpy.typing import NDArray

from graphnav.core.graph import Counts, Indices
from graphnav.growth.attachment.shells import BOUNDARY, SPHERE, measure_shells
from graphnav.growth.evocut.kernels.node_lists import NodeLists

Floats = NDArray[np.float64]


def measure_name(radius: int) -> str:
    return f"power-{radius}" if radius else "degree"


def describe_rule(rule: str) -> str:
    """What a newcomer does under a rule, to follow "a newcomer links"."""
    words = rule.split("-")
    radius = next(filter(str.isdigit, words), None)
    measure = f"pulling power at radius {radius}" if radius else "degree"
    leader = (
        f"the node of highest {measure}" if "max" in words else f"a node drawn in proportion to {measure}"
    )
    if words[0] != "model":
        return f"to {leader}"
    return f"to the {'sphere' if 'sphere' in words else 'boundary'} around {leader}"


def rule_ratios(
    neighbours: NodeLists, nodes: int, targets: Indices, links: Counts, radius: int
) -> tuple[Counts, dict[str, Floats]]:
    """Every node's power by radius, and for each rule the targets' probabilities over the uniform one.

    `links` says for each target how many links its newcomer made at once. A `max` rule has that many leaders.
    """
    wanted = np.zeros(nodes, bool)
    wanted[targets] = True
    powers, received = measure_shells(
        neighbours, np.arange(nodes, dtype=np.int32), radius, wanted, by_power=True
    )
    ratios = {"uniform": np.ones(len(targets))}
    for k, power in enumerate(powers):
        names = [measure_name(k), *([f"model-b-{k}", f"model-b-{k}-sphere"] if k else [])]
        # Rows as in `names`. Where every power is 0, a rule prefers no node.
        proportional, strongest = np.ones((2, 3, len(targets)))
        if power.any():
            proportional[:] = power[targets], *received[[BOUNDARY, SPHERE], k][:, targets]
            proportional *= nodes / power.sum()
            # The oldest wins a tie, as in `grow`.
            ranked = np.argsort(-power, kind="stable")[: np.count_nonzero(power)].astype(np.int32)
            for count in set(links.tolist()):
                leaders, own = ranked[:count], targets[links == count]
                shells = measure_shells(neighbours, leaders, k, wanted, by_power=False)[1][
                    [BOUNDARY, SPHERE], k
                ]
                shares = np.vstack([np.isin(own, leaders), shells[:, own]])
                strongest[:, links == count] = shares * nodes / len(leaders)
        for row, name in enumerate(names):
            ratios[name], ratios[f"{name}-max"] = proportional[row], strongest[row]
    return powers, ratios
