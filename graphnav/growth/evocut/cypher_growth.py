"""EvoCut growth inside the database, a transaction to each batch of newcomers."""

from typing import Any

from graphnav.growth.evocut.draws import shell_draw
from graphnav.growth.evocut.plan import PlainRule, Plan
from graphnav.growth.evocut.timed_batches import in_timed_batches
from graphnav.store.writer import Writer


def grow_staged(
    writer: Writer, rule: PlainRule, plan: Plan, names: range, first_step: int, *, directed: bool
) -> None:
    """Add newcomers to the staged network, whose nodes have their powers.

    Under proportional choice they follow `plan`. Otherwise the database chooses, and `plan` is filled in.
    """

    def describe(row: int) -> dict[str, Any]:
        index = plan.first + row
        newcomer = {"index": index, "name": str(names[row]), "step": first_step + row}
        if rule.proportional:
            targets = plan.targets[row]
            return newcomer | {"leader": int(plan.leaders[row]), "targets": targets[targets >= 0].tolist()}
        return newcomer | {"draws": [shell_draw(rule.key, index, link) for link in range(rule.links)]}

    def add(begin: int, end: int) -> int:
        records = writer.lease.run(
            "growth/grow",
            network=writer.staged_name,
            newcomers=[describe(row) for row in range(begin, end)],
            radius=min(rule.radius, plan.nodes),
            links=rule.links,
            to_shell=rule.to_shell,
            whole_sphere=rule.whole_sphere,
            directed=directed,
        )
        if not rule.proportional:
            for row, (leader, targets, powerless, empty_shells) in enumerate(records, begin):
                plan.leaders[row], plan.targets[row, : len(targets)] = leader, targets
                plan.fallbacks[:] += powerless, empty_shells
        return end

    in_timed_batches("Growing", range(len(names)), add, seconds=0.5, most=2000)
