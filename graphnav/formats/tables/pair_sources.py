"""Pairs and routes of node names, from a file or from Python."""

import os
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from graphnav.core.graph import NamedPairs
from graphnav.errors import InputError
from graphnav.formats.tables.pairs import read_pairs, read_routes


def named_pairs(pairs: Any) -> NamedPairs:
    """Pairs from a file, a DataFrame, or any iterable of (source, target)."""
    if isinstance(pairs, str | os.PathLike):
        return read_pairs(pairs)
    if isinstance(pairs, pd.DataFrame):
        ends = (
            pairs[["source", "target"]] if {"source", "target"} <= set(pairs.columns) else pairs.iloc[:, :2]
        )
        pairs = ends.to_numpy(object)
    rows = pairs.tolist() if isinstance(pairs, np.ndarray) else list(pairs)
    try:
        well_formed = set(map(len, rows)) <= {2} and not (rows and isinstance(rows[0], str))
    except TypeError:
        well_formed = False
    if not well_formed:
        raise InputError("Each pair must be two nodes, as in [('a', 'b'), ('a', 'c')].")
    names = list(map(str, chain.from_iterable(rows)))
    return NamedPairs(names, np.arange(len(names)).reshape(-1, 2))


def named_routes(routes: Any) -> list[list[str]]:
    """Routes from a file, or from lists of nodes."""
    if isinstance(routes, str | os.PathLike):
        return read_routes(routes)
    return [list(map(str, route)) for route in routes]
