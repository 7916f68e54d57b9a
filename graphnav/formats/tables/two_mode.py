"""Tables whose two columns name different kinds of node, so that user 1 is not film 1."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.formats.raw_graph import Positions, RawGraph
from graphnav.formats.tables.table import Table
from graphnav.formats.tables.titles import PEOPLE, ROLES, THINGS, means, named_ends, paired_titles, word


def require_one_mode(table: Table, ends: tuple[int, int], raw: RawGraph) -> None:
    """Ask where the columns share ids, though their titles or their numbering suggest two kinds of node."""
    titles = [table.titles[at] for at in ends]
    one, other = (re.sub("s?(id|no|number)?$", "", word(title), count=1) for title in titles)
    # Two words for people may name one kind of node, as may any word beside a role.
    people, roles = (sum(means(title, words) for title in titles) for words in (PEOPLE, ROLES))
    if people == 2 or roles or one in other or other in one or paired_titles(titles):
        return
    titled_apart = all(means(title, PEOPLE, THINGS, ".+id") for title in titles)
    if (titled_apart or _numbered_apart(raw)) and (shared := np.isin(raw.sources, raw.targets)).any():
        name = raw.names[raw.sources[shared.argmax()]]
        raise table.error(
            f"is {titles[0]} {name!r} the same node as {titles[1]} {name!r}? "
            "Say --two-mode if the columns hold two kinds of node, or --one-mode if they hold one.",
            shared.argmax(),
        )


def _numbered_apart(raw: RawGraph) -> bool:
    """Whether both columns count up from 0 or from 1 without a gap, and one goes further."""
    fewer, more = sorted(map(pd.unique, (raw.sources, raw.targets)), key=len)
    first = int("0" not in raw.names)
    return 1 < len(fewer) < len(more) == len(raw.names) and all(
        {raw.names[node] for node in nodes} == set(map(str, range(first, first + len(nodes))))
        for nodes in (fewer, more)
    )


def modes_of(table: Table, ends: tuple[int, int]) -> tuple[str, str]:
    """What the two kinds are called: by the columns' titles, if those tell."""
    source, target = (table.titles[at] for at in ends)
    telling = table.has_titles and source != target and not named_ends([source, target])
    return (source, target) if telling else ("left", "right")


def as_two_mode(raw: RawGraph, modes: tuple[str, str], *listed: Positions) -> RawGraph:
    """Make separate nodes of sources and targets, named MODE:NAME. `listed` are each mode's nodes, if known."""
    known = [2 * nodes + side for side, nodes in enumerate(listed)]
    ends = np.column_stack([2 * raw.sources, 2 * raw.targets + 1]).ravel()
    positions, keys = pd.factorize(np.concatenate([*known, ends]))
    positions = positions[len(positions) - len(ends) :]
    kinds = np.array(modes, object)[keys % 2].tolist()
    names = [f"{mode}:{raw.names[key // 2]}" for mode, key in zip(kinds, keys.tolist(), strict=True)]
    example = f", with names such as {names[0]!r} and {names[-1]!r}" if names else ""
    raw = raw.noting(f"The network is two-mode{example}.")
    nodes = pd.DataFrame({"mode": kinds})
    return replace(raw, names=names, sources=positions[::2], targets=positions[1::2], node_attributes=nodes)
