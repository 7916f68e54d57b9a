"""What a run of EvoCut produced, in sentences, and which option would change it."""

import numpy as np

from graphnav.core.words import counted
from graphnav.growth.evocut.plan import EMPTY_SHELL, POWERLESS, Plan
from graphnav.growth.evocut.rule import GrowthRule


def growth_notes(plan: Plan, rule: GrowthRule, names: list[str], weight: str | None) -> tuple[str, ...]:
    """Who took the newcomers of this run, and how often a rule had to fall back."""
    newcomers = len(plan.leaders)
    if not newcomers:
        return ("The start already has that many nodes, so none was added.",)
    taken = np.bincount(plan.edges[1])
    takers, top = np.count_nonzero(taken), int(taken.argmax())
    notes = [
        f"{counted(takers, 'node')} took every newcomer; "
        f"node {names[top]!r} took the most, {taken[top]:,} of {newcomers:,}."
    ]
    powerless = plan.fallbacks[POWERLESS]
    if takers * 10 <= newcomers - powerless:
        notes += _remedies(rule)
    if powerless:
        leader = "the oldest node led" if rule.choice == "max" else "the leader was drawn uniformly"
        notes.append(
            f"Every power was 0 for {counted(powerless, 'newcomer')}, so {leader}. "
            "A smaller --radius or a wider start avoids that."
        )
    if empty := plan.fallbacks[EMPTY_SHELL]:
        notes.append(f"A shell was empty {counted(empty, 'time')}, so its leader took the link.")
    if short := np.count_nonzero((plan.targets >= 0).sum(axis=1) < rule.links):
        notes.append(f"{counted(short, 'newcomer')} found fewer than {rule.links:,} distinct targets.")
    if rule.model == "a" and rule.shell == "sphere":
        notes.append("Model A links to the leader itself, so --shell had no effect.")
    if weight:
        notes.append(
            f"The new links have no cost by {weight!r}, so routes reach newcomers only with --weight hops."
        )
    return tuple(notes)


def _remedies(rule: GrowthRule) -> list[str]:
    remedies = []
    if rule.choice == "max":
        remedies.append(
            "The strongest node always leads, as in the paper; --choice proportional spreads links."
        )
    if rule.model == "b" and rule.shell == "boundary" and rule.radius and rule.links == 1:
        remedies.append("A boundary holds no leaf, so newcomers gain no links; --shell sphere lets them.")
    return remedies
