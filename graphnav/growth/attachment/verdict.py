"""What the gains of the attachment rules say, in plain words."""

from graphnav.growth.attachment.mixtures import Mixture
from graphnav.growth.attachment.rules import describe_rule


def verdict(alone: dict[str, Mixture], with_power: Mixture, mixed: Mixture) -> str:
    """`alone` holds each rule mixed with uniform choice, best first. `with_power` may add power to degree."""
    return " ".join([*_best_rule(alone), *_power(alone, with_power), *_mixture(alone, mixed)])


def _best_rule(alone: dict[str, Mixture]) -> list[str]:
    name, best = next(iter(alone.items()))
    if best.gain().gain_low <= 1:
        return ["No rule clearly predicts the later newcomers better than uniform choice."]
    sentences = [
        f"The best rule is {name}: a newcomer links {describe_rule(name)}. It accounts for "
        f"{best.shares[name]:.0%} of the earlier choices, and uniform choice for the rest. Its gain is {best.gain()}: "
        "the later choices are that many times as likely as under uniform choice."
    ]
    if level := [rule for rule, other in alone.items() if rule != name and best.gain(other).gain_low <= 1]:
        sentences.append(f"These newcomers cannot tell it from {', '.join(level)}.")
    if "degree" not in (name, *level):
        sentences.append(f"Its gain over degree is {best.gain(alone['degree'])}.")
    return sentences


def _power(alone: dict[str, Mixture], with_power: Mixture) -> list[str]:
    if "power-1" not in alone:
        return []
    subject = "Choice in proportion to pulling power, the edges that leave a node's neighbourhood,"
    if (added := with_power.gain(alone["degree"])).gain_low <= 1:
        return [f"{subject} adds nothing to degree."]
    return [f"{subject} multiplies degree's gain by {added}."]


def _mixture(alone: dict[str, Mixture], mixed: Mixture) -> list[str]:
    if len(mixed.shares) <= 2:
        return []
    parts = ", ".join(f"{share:.0%} {rule}" for rule, share in mixed.shares.items() if share >= 0.005)
    better = mixed.gain(next(iter(alone.values()))).gain_low > 1
    outcome = "That beats every single rule." if better else "That is not clearly better than the first row."
    return [f"The best mixture is {parts}, with a gain of {mixed.gain()}. {outcome}"]
