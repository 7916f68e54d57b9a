"""A change to some links and nodes of a stored network, and the network that results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.batches import spans
from graphnav.core.graph import Graph, Indices
from graphnav.store.snapshot import Snapshot
from graphnav.store.values import native

Properties = dict[str, Any]
Pair = tuple[int, int]
PAIRS_A_READ = 2_000


class Link(NamedTuple):
    source: int
    target: int
    properties: Properties
    id: str | None = None
    """Its element id, if it is stored."""

    @property
    def pair(self) -> Pair:
        return min(self.source, self.target), max(self.source, self.target)


@dataclass(frozen=True, eq=False)
class Change:
    """Nodes have their indices from before the change, and newcomers those that follow."""

    before: list[Link]
    """Every stored link between some pairs of nodes."""
    after: list[Link]
    """The links that those pairs are to have."""
    newcomers: list[Properties] = field(default_factory=list)
    """Each new node's `name` and attributes."""
    departed: list[int] = field(default_factory=list)
    attributes: dict[int, Properties] = field(default_factory=dict)
    """What to set on nodes that stay."""

    @cached_property
    def added(self) -> list[Link]:
        return [link for link in self.after if link.id is None]

    @cached_property
    def removed(self) -> list[Link]:
        kept = {link.id for link in self.after}
        return [link for link in self.before if link.id not in kept]

    @cached_property
    def altered(self) -> dict[str, Properties]:
        """What to set on links that stay, by element id."""
        old = {link.id: link.properties for link in self.before}
        changes = {link.id: difference(old[link.id], link.properties) for link in self.after if link.id}
        return {link: values for link, values in changes.items() if values}

    def staying(self, nodes: int) -> np.ndarray:
        """Which of a network's nodes stay, and then a mark for each newcomer."""
        stays = np.ones(nodes + len(self.newcomers), bool)
        stays[self.departed] = False
        return stays

    def numbering(self, nodes: int) -> Indices:
        """The index that each node has afterwards, if it stays."""
        return np.cumsum(self.staying(nodes), dtype=np.int32) - np.int32(1)

    def applied_to(self, old: Graph) -> Graph:
        """The graph afterwards, with the same link columns."""
        nodes, keys = len(old.names), list(old.edge_properties.columns)
        low, high = np.minimum(old.sources, old.targets), np.maximum(old.sources, old.targets)
        touched = [low << 32 | high for low, high in {link.pair for link in self.before}]
        kept = ~pd.Series(low.astype(np.int64) << 32 | high).isin(touched).to_numpy()
        new, numbering = links_graph(self.after, keys), self.numbering(nodes)
        names = np.array(old.names + [node["name"] for node in self.newcomers], object)
        columns = {
            key: np.concatenate([old.edge_properties[key].to_numpy(object)[kept], new.edge_properties[key]])
            for key in keys
        }
        return replace(
            old,
            names=names[self.staying(nodes)].tolist(),
            sources=numbering[np.concatenate([old.sources[kept], new.sources])],
            targets=numbering[np.concatenate([old.targets[kept], new.targets])],
            edge_properties=pd.DataFrame(columns, dtype=object),
        )


def difference(old: Properties, new: Properties) -> Properties:
    """What must be set to turn one map into another. `repr` tells 1 from True, and finds NaN equal to itself."""
    return {key: new.get(key) for key in old | new if repr(old.get(key)) != repr(new.get(key))}


def links_between(snapshot: Snapshot, pairs: Iterable[Pair]) -> list[Link]:
    """The stored links between some distinct pairs of nodes."""
    known = sorted(pair for pair in pairs if max(pair) < snapshot.nodes)
    return [
        Link(source, target, {key: native(value) for key, value in properties.items()}, link)
        for span in spans(len(known), PAIRS_A_READ)
        for source, target, properties, link in snapshot.read("updating/links_between", pairs=known[span])
    ]


def links_of(sources: np.ndarray, targets: np.ndarray, properties: pd.DataFrame) -> list[Link]:
    return list(map(Link, sources.tolist(), targets.tolist(), records(properties, len(sources))))


def links_graph(links: list[Link], keys: Sequence[str]) -> Graph:
    """Some links as arrays, with some of their properties and no names."""
    sources, targets = np.array([link[:2] for link in links], np.int32).reshape(-1, 2).T
    columns = {key: pd.Series([link.properties.get(key) for link in links], dtype=object) for key in keys}
    return Graph([], sources, targets, edge_properties=pd.DataFrame(columns))


def records(frame: pd.DataFrame, rows: int) -> list[Properties]:
    """Each row as a map of the values that are set."""
    maps: list[Properties] = [{} for _ in range(rows)]
    for key, column in frame.items():
        is_set = column.notna().to_numpy()
        for row, value in zip(np.flatnonzero(is_set).tolist(), column[is_set].tolist(), strict=True):
            maps[row][str(key)] = value
    return maps
