"""Ordered pairs of distinct, connected nodes."""

from math import gcd

import numpy as np

from graphnav.core.graph import Counts, Indices
from graphnav.core.randomness import draw
from graphnav.errors import InputError, whole_number

MOST_PAIRS = 2**30
"""More could overflow a reward, and would take hours."""


class Pairs:
    """A fixed sequence of pairs: `count` uniform draws, or with "all", each pair once.

    Raises:
        InputError: No two nodes are connected, or the count is out of range.
    """

    def __init__(self, components: Indices, count: int | str, key: int) -> None:
        self._sizes = np.bincount(components)
        self._members = np.argsort(components, kind="stable").astype(np.int32)
        self._first_member = np.cumsum(self._sizes) - self._sizes
        self._first_pair = np.concatenate([[0], np.cumsum(self._sizes * (self._sizes - 1))])
        self._key = key
        self.possible = int(self._first_pair[-1])
        if not self.possible:
            raise InputError(
                "The network has no edges, or none that lie on a directed cycle, so there is nowhere to walk."
            )
        if isinstance(count, str) and count != "all":
            raise InputError(f"The number of pairs is a whole number or 'all', not {count!r}.")
        self.exhaustive = count == "all"
        self.count = self.possible if self.exhaustive else whole_number("The number of pairs", count, 1)
        if self.count > MOST_PAIRS:
            raise InputError(f"{self.count:,} pairs are over the limit of {MOST_PAIRS:,}. Ask for fewer.")

    @classmethod
    def up_to(cls, components: Indices, count: int, key: int) -> "Pairs":
        """`count` pairs, or all of them where those are fewer."""
        pairs = cls(components, count, key)
        return cls(components, "all", key) if pairs.possible <= count else pairs

    def __getitem__(self, span: slice) -> Indices:
        """A row for each pair in the span: its source and its target."""
        numbers = np.arange(*span.indices(self.count))
        ranks = (numbers * self._stride() if self.exhaustive else draw(self._key, numbers)) % self.possible
        component = np.searchsorted(self._first_pair, ranks, side="right") - 1
        source, target = np.divmod(ranks - self._first_pair[component], self._sizes[component] - 1)
        target += target >= source
        places: Counts = self._first_member[component][:, None] + np.column_stack([source, target])
        return self._members[places]

    def _stride(self) -> int:
        """Striding by the golden ratio visits every pair, and makes a run that is cut short a fair sample."""
        stride = round(self.possible * 0.618034)
        while gcd(stride, self.possible) != 1:
            stride += 1
        return stride
