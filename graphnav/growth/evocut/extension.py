"""Adding newcomers to a stored network in place, so that whatever users attached to its nodes stays."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphnav.core.batches import spans
from graphnav.core.graph import Graph
from graphnav.core.progress import log
from graphnav.core.reserved import PACKED
from graphnav.growth.evocut.growth import grow_graph
from graphnav.growth.evocut.rule import GrowthRule
from graphnav.store.catalogue import Entry, Summary
from graphnav.store.lease import Chunk
from graphnav.store.loading import describe, reward_chunks
from graphnav.store.sizing import BATCH
from graphnav.store.writer import Writer, node_property_chunks


def extend_network(writer: Writer, nodes: int, rule: GrowthRule) -> Summary:
    """Plan the newcomers in memory, and commit them as one staged write that also removes the learning."""
    old = writer.existing_entry()
    if nodes == old.nodes:
        log.info(f"{writer.name!r} has that many nodes already, and is unchanged.")
        return Summary.of(old)
    snapshot = writer.current()
    start = replace(snapshot.topology, node_properties=snapshot.node_columns(["step"]))
    grown = grow_graph(start, nodes, rule)
    kept = {
        key: getattr(old, key) for key in ("source", "growth", "lost", "indexes", "node_sizes", "link_sizes")
    }
    entry = replace(describe(grown), power_radius=rule.radius, **kept)
    if old.learning:
        entry.notes.append("Growth made the earlier learning void. Learn it again.")
    return writer.commit_chunks(_chunks(old, start, grown), entry, in_order=True)


def _chunks(old: Entry, start: Graph, grown: Graph) -> Iterator[Chunk]:
    first, properties = len(start.names), grown.node_properties
    if old.learning:
        for span in spans(first, old.node_batch):
            yield Chunk("forget_learning", {"first": span.start, "stop": span.stop, "keys": PACKED})
        unset = np.full(len(start.sources), None)
        yield from reward_chunks(old, start, unset, unset)
    for begin in range(first, len(grown.names), BATCH):
        span = slice(begin, begin + BATCH)
        columns = {
            "names": grown.names[span],
            "components": grown.components[span].tolist(),
            "steps": properties["step"][span].astype(int).tolist(),
            "leaders": properties["leader"][span].tolist(),
        }
        yield Chunk("newcomers", {"first": begin} | columns)
    sources, targets = grown.sources[len(start.sources) :], grown.targets[len(start.sources) :]
    for span in spans(len(sources), BATCH):
        yield Chunk("newcomer_links", {"sources": sources[span].tolist(), "targets": targets[span].tolist()})
    yield from node_property_chunks(old, "power", properties["power"].tolist())
    if (grown.components[:first] != start.components).any():  # A newcomer joined two components.
        yield from node_property_chunks(old, "component", grown.components[:first].tolist())
