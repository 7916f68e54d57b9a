"""What an engine is asked to grow, and what it chose."""

from typing import NamedTuple

import numpy as np

from graphnav.core.graph import Counts, Indices

POWERLESS, EMPTY_SHELL = range(2)
MAX_TOKEN_RADIUS = 24
"""Tokens take memory in proportion to nodes × radius."""


class Attachment(NamedTuple):
    """An EvoCut rule in the plain values that kernels and queries take."""

    radius: int
    links: int
    proportional: bool
    to_shell: bool
    """Model B."""
    whole_sphere: bool
    key: int

    @property
    def uses_tokens(self) -> bool:
        """Whether leaders are drawn by token. Few nodes gain links from a boundary, so it has no need of them."""
        to_boundary = self.to_shell and not self.whole_sphere and self.radius > 0
        return self.proportional and self.links == 1 and not to_boundary and self.radius <= MAX_TOKEN_RADIUS

    def working_bytes(self, nodes: int, edges: int) -> int:
        """Roughly the most memory that planning takes, beside the graph itself."""
        return nodes * (120 + (32 * self.radius if self.uses_tokens else 0)) + 32 * edges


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
