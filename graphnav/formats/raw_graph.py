"""What every reader returns."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Positions = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class RawGraph:
    """A network as its input lists it: one row for each edge listed, its ends as positions in `names`."""

    names: list[str]
    sources: Positions
    targets: Positions
    node_attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    edge_attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    directed: bool | None = None
    """What the input says, or None."""
    two_way: Mask | None = None
    """The rows that the input marks as running both ways, where others do not."""
    notes: tuple[str, ...] = ()
    unordered: bool = False
    """Whether the order of an edge's ends means nothing, as in a symmetric matrix."""
    counts: Positions | None = None
    """How many rows of an earlier input each row stands for."""
    weight: str | None = None
    """The cost that the format defines."""
    multigraph: bool = False
    metadata: dict[str, Any] = field(default_factory=dict)
    exported: bool = False
    """Whether graphnav wrote the input, so that its direction is already decided."""

    def noting(self, *notes: str) -> "RawGraph":
        return replace(self, notes=(*self.notes, *notes))


def directions(two_way: Mask) -> dict[str, Any]:
    """The `directed` and `two_way` of an input that says of each row whether it is undirected."""
    return {"directed": False} if two_way.all() else {"directed": True, "two_way": two_way}
