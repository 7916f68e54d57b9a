"""What an engine is asked to grow, and what it chose."""

from typing import NamedTuple

import numpy as np

from graphnav.core.graph import Counts, Indices
from graphnav.core.randomness import stream
from graphnav.growth.evocut.rule import GrowthRule

POWERLESS, EMPTY_SHELL = range(2)
MAX_URN_RADIUS = 24
"""The urn takes memory in proportion to nodes × radius."""


class PlainRule(NamedTuple):
    """An EvoCut rule in the plain values that kernels and queries take."""

    radius: int
    links: int
    proportional: bool
    to_shell: bool
    """Model B."""
    whole_sphere: bool
    key: int

    @classmethod
    def of(cls, rule: GrowthRule, nodes: int) -> "PlainRule":
        links = min(rule.links, max(2, int(nodes)))  # A newcomer cannot have more links than there are nodes.
        proportional, key = rule.choice == "proportional", stream(rule.seed, "evocut")
        return cls(rule.radius, links, proportional, rule.model == "b", rule.shell == "sphere", key)

    @property
    def uses_urn(self) -> bool:
        """Whether leaders are drawn from an urn. A boundary rule needs none, since few nodes gain links."""
        to_boundary = self.to_shell and not self.whole_sphere and self.radius > 0
        return self.proportional and self.links == 1 and not to_boundary and self.radius <= MAX_URN_RADIUS

    def working_bytes(self, nodes: int, edges: int) -> int:
        """Roughly the most memory that planning takes, beside the graph itself."""
        return nodes * (120 + (32 * self.radius if self.uses_urn else 0)) + 32 * edges


class Plan(NamedTuple):
    """The choices of the newcomers, a row to each. The first newcomer's index is `first`."""

    first: int
    leaders: Indices
    """Each newcomer's first leader."""
    targets: Indices
    """The nodes that each newcomer links to, padded with -1."""
    fallbacks: Counts
    """How often every power was 0 (POWERLESS), and how often a shell was empty (EMPTY_SHELL)."""

    @classmethod
    def blank(cls, first: int, nodes: int, links: int) -> "Plan":
        targets = np.full((nodes - first, links), -1, np.int32)
        return cls(first, np.zeros(nodes - first, np.int32), targets, np.zeros(2, np.int64))

    @property
    def nodes(self) -> int:
        return self.first + len(self.leaders)

    @property
    def edges(self) -> tuple[Indices, Indices]:
        """The new edges, from newcomer to target, oldest first."""
        rows, columns = np.nonzero(self.targets >= 0)
        return (self.first + rows).astype(np.int32), self.targets[rows, columns]
