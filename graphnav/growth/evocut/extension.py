"""Adding newcomers to a stored network in place, so that whatever users attached to its nodes stays."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from graphnav.core.batches import spans
from graphnav.core.graph import Graph
from graphnav.core.progress import log
from graphnav.growth.evocut.growth import grow_graph
from graphnav.growth.evocut.rule import GrowthRule
from graphnav.store.catalogue import Summary
from graphnav.store.lease import BATCH, Chunk
from graphnav.store.loading import describe
from graphnav.store.writer import Writer


def extend_network(writer: Writer, nodes: int, rule: GrowthRule) -> Summary:
    """Plan the newcomers in memory, and commit them as one staged write that also removes the learning."""
    old = writer.existing_entry()
    if nodes == old.nodes:
        log.info(f"{writer.name!r} has that many nodes already, and is unchanged.")
        return Summary.of(old)
    start = writer.current().graph()
    grown = grow_graph(start, nodes, rule)
    entry = replace(describe(grown), source=old.source, growth=old.growth, power_radius=rule.radius)
    if old.learning:
        entry.notes.append("Growth made the earlier learning void. Learn it again.")
    return writer.commit_chunks(_chunks(start, grown, learned=bool(old.learning)), entry, in_order=True)


def _chunks(start: Graph, grown: Graph, *, learned: bool) -> Iterator[Chunk]:
    first, properties = len(start.names), grown.node_properties
    if learned:
        items = np.cumsum(1 + np.bincount(start.sources, minlength=first))
        cuts = np.flatnonzero(np.diff(items // BATCH)) + 1
        for begin, stop in pairwise([0, *cuts.tolist(), first]):
            yield Chunk("forget_learning", {"first": begin, "stop": stop})
    for begin in range(first, len(grown.names), BATCH):
        span = slice(begin, begin + BATCH)
        columns = {
            "names": grown.names[span],
            "components": grown.components[span].tolist(),
            "steps": properties["step"][span].tolist(),
            "leaders": properties["leader"][span].tolist(),
        }
        yield Chunk("newcomers", {"first": begin} | columns)
    sources, targets = grown.sources[len(start.sources) :], grown.targets[len(start.sources) :]
    for span in spans(len(sources), BATCH):
        yield Chunk("newcomer_links", {"sources": sources[span].tolist(), "targets": targets[span].tolist()})
    columns = {"power": properties["power"].tolist()}
    if (grown.components[:first] != start.components).any():  # A newcomer joined two components.
        columns["component"] = grown.components[:first].tolist()
    for key, values in columns.items():
        for span in spans(len(values), BATCH):
            yield Chunk("node_property", {"key": key, "first": span.start, "values": values[span]})
