"""Deciding a network's direction, and merging equal rows into links."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.raw_graph import Mask, Positions, RawGraph

# An input that does not say is directed if this share of its pairs is listed both ways.
DIRECTED_SHARE = 0.05


class Links(NamedTuple):
    sources: Positions
    targets: Positions
    properties: pd.DataFrame
    directed: bool
    notes: list[str]


class _Listed(NamedTuple):
    """Rows of the input. Two rows have the same `pair` or `content` regardless of their direction."""

    row: Positions
    sources: Positions
    targets: Positions
    two_way: Mask
    counts: Positions
    pair: Positions
    content: Positions
    """Numbers the pair and the attributes together."""

    def take(self, rows: Positions | Mask) -> "_Listed":
        arrays: list[Any] = [array[rows] for array in self]
        return _Listed(*arrays)

    def both_ways(self, groups: Positions) -> Mask:
        """For each row, whether its group runs in both directions. A self-loop does."""
        up, down = np.zeros((2, groups.max(initial=0) + 1), bool)
        up[groups[(self.sources <= self.targets) | self.two_way]] = True
        down[groups[(self.sources >= self.targets) | self.two_way]] = True
        both: Mask = (up & down)[groups]
        return both


def merge_rows(raw: RawGraph, properties: pd.DataFrame, directed: bool | None, mutual_only: bool) -> Links:
    """One link for each distinct row, in order of appearance. `directed` is the user's choice, if any.

    Raises:
        InputError: `mutual_only` leaves no edge.
    """
    listed = _listed(raw, properties, all_two_way=raw.unordered and bool(directed))
    notes = []
    if mutual_only and (raw.directed is not False or directed):
        kept = listed.both_ways(listed.pair)
        if not (kept & (listed.sources != listed.targets)).any():
            raise InputError("No edge runs both ways, so --mutual-only would leave none. Load without it.")
        notes.append(f"Left out {counted((~kept).sum(), 'row')} between nodes that are joined one way only.")
        listed = listed.take(kept)

    directed, reason = _direction(listed, raw, directed)
    notes.append(reason)
    if directed:
        listed = _split_two_way(listed)
    links = pd.factorize(2 * listed.content + (directed & (listed.sources > listed.targets)))[0]
    # factorize numbers in order of appearance, so a link's first row raises the running maximum.
    first = np.flatnonzero(np.diff(np.maximum.accumulate(links), prepend=-1))
    counts = np.bincount(links, listed.counts).astype(np.int64)
    sources, targets = listed.sources[first], listed.targets[first]
    mutual = listed.both_ways(links)[first] & (sources != targets)

    properties = properties.take(listed.row[first]).dropna(axis="columns", how="all").reset_index(drop=True)
    if (counts > 1).any():
        properties["rows"] = pd.arrays.IntegerArray(counts, counts == 1)
    if mutual.any():
        properties["mutual"] = pd.arrays.BooleanArray(mutual, ~mutual)
    if repeats := len(links) - len(first):
        mirrored = f", and {counted(mutual.sum(), 'link')} listed both ways as mutual" if mutual.any() else ""
        notes.append(
            f"Merged {counted(repeats, 'repeated row')}: the property rows keeps their number{mirrored}."
        )
    if loops := np.count_nonzero(sources == targets):
        notes.append(f"Kept {counted(loops, 'self-loop')}, which paths and walks skip.")
    return Links(sources, targets, properties, directed, notes)


def _listed(raw: RawGraph, properties: pd.DataFrame, all_two_way: bool) -> _Listed:
    sources, targets, rows = raw.sources, raw.targets, len(raw.sources)
    low, high = np.minimum(sources, targets).astype(np.int64), np.maximum(sources, targets)
    content = pair = pd.factorize(low << 32 | high)[0]
    for _, column in properties.items():
        if content.max(initial=-1) + 1 == rows:
            break
        # Lists cannot be hashed, and 1 equals True.
        codes, values = pd.factorize(column.map(repr) if column.dtype == object else column)
        content = pd.factorize(content * (len(values) + 1) + codes)[0]
    two_way = np.full(rows, all_two_way) if raw.two_way is None else raw.two_way | all_two_way
    counts = np.ones(rows, np.int64) if raw.counts is None else raw.counts
    return _Listed(np.arange(rows), sources, targets, two_way, counts, pair, content)


def _direction(listed: _Listed, raw: RawGraph, chosen: bool | None) -> tuple[bool, str]:
    """The default direction by the first rule that fits, and a note that names the rule."""
    joins = listed.sources != listed.targets
    if chosen is not None:
        word = "directed" if chosen else "undirected"
        return chosen, f"The network is {word}, as --{word} says."
    if (
        raw.directed is not False
        and not raw.exported
        and joins.any()
        and listed.both_ways(listed.content).all()
    ):
        directed, reason = False, "every row has its mirror image"
    elif raw.directed is not None:
        directed, reason = raw.directed, "the input says"
    else:
        pairs = np.count_nonzero(np.bincount(listed.pair[joins]))
        both = np.count_nonzero(np.bincount(listed.pair[joins & listed.both_ways(listed.pair)]))
        directed = bool(both and both / pairs >= DIRECTED_SHARE)
        reason = (
            f"the input does not say and lists {both:,} of {counted(pairs, 'pair')} both ways, "
            f"which is {'at least' if directed else 'under'} {DIRECTED_SHARE:.0%}"
        )
    word, other = ("directed", "undirected") if directed else ("undirected", "directed")
    return directed, f"The network is {word}, as {reason}. --{other} overrules that."


def _split_two_way(listed: _Listed) -> _Listed:
    """Follow each two-way row with its mirror image. The two share the rows that it stood for."""
    split = listed.two_way & (listed.sources != listed.targets)
    listed = listed.take(np.repeat(np.arange(len(split)), 1 + split))
    mirror = np.diff(listed.row, prepend=-1) == 0
    shared = np.maximum((listed.counts + ~mirror) // 2, 1)
    return listed._replace(
        sources=np.where(mirror, listed.targets, listed.sources),
        targets=np.where(mirror, listed.sources, listed.targets),
        two_way=np.zeros(len(mirror), bool),
        counts=np.where(np.repeat(split, 1 + split), shared, listed.counts),
    )
