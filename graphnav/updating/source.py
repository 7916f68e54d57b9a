"""The difference between a copy and its source."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from graphnav.copying.origin import read_source
from graphnav.core.graph import Graph
from graphnav.core.reserved import COPIED
from graphnav.errors import InputError
from graphnav.store.catalogue import CopyFacts, Entry, Summary
from graphnav.store.connection import Connection
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer
from graphnav.updating.change import Change, Link, Properties, difference, links_between, links_of, records
from graphnav.updating.committing import commit_change


def source_of(entry: Entry, own: Connection, other: Connection | None) -> Connection:
    """The database to read a copy from.

    Raises:
        InputError: It is on another server, and `other` is missing or names another database there.
    """
    copy = entry.copy or {}
    if other is None and "from" in copy:
        raise InputError(
            f"{entry.name!r} was copied from {copy['from']}. Connect to it, and pass that as from_database."
        )
    if other and other.database_name != copy.get("database", other.database_name):
        raise InputError(
            f"{entry.name!r} was copied from the database {copy['database']!r}, not {other.database_name!r}. "
            "Name it in NEO4J_FROM_DATABASE."
        )
    return other or own


def follow_source(writer: Writer, source: Connection) -> Summary:
    """Read a copy's source again, and apply the difference. What never came from there is left alone.

    Raises:
        InputError: The source can no longer be copied. Nothing is changed.
    """
    snapshot = writer.current()
    entry, earlier = snapshot.entry, snapshot.entry.copy or {}
    graph, facts = read_source(source, earlier, entry.directed, entry.weight)
    change = _difference(snapshot, graph, earlier)
    return commit_change(writer, snapshot, replace(entry, copy=facts), change, rebuild=True)


def _difference(snapshot: Snapshot, graph: Graph, earlier: CopyFacts) -> Change:
    positions, newcomers, attributes = dict(snapshot.topology.positions), [], {}
    stored = records(snapshot.node_columns(earlier["node_keys"]), snapshot.nodes)
    for name, values in zip(graph.names, records(graph.node_properties, len(graph.names)), strict=True):
        if name not in positions:
            positions[name] = len(positions)
            newcomers.append(values | {"name": name})
        elif changed := difference(stored[positions[name]], values):
            attributes[positions[name]] = changed
    departed = {
        index
        for index, name in enumerate(snapshot.names)
        if name not in graph.positions and "key" in stored[index]  # A node without a key was made by hand.
    }

    def is_hand_made(link: Link) -> bool:
        return COPIED not in link.properties and departed.isdisjoint(link.pair)

    keys = earlier["link_keys"]
    indices, old = np.array([positions[name] for name in graph.names]), snapshot.with_link_columns(keys)
    wanted = links_of(indices[graph.sources], indices[graph.targets], graph.edge_properties)
    surplus = Counter(map(_content, links_of(old.sources, old.targets, old.edge_properties)))
    surplus.subtract(map(_content, wanted))
    pairs = {(min(ends), max(ends)) for (ends, _), count in surplus.items() if count}
    before = links_between(snapshot, pairs)
    copied = [link for link in before if not is_hand_made(link)]
    after = [
        *filter(is_hand_made, before),
        *_matched(copied, [link for link in wanted if link.pair in pairs], keys),
    ]
    return Change(before, after, newcomers, sorted(departed), attributes)


def _matched(stored: list[Link], wanted: list[Link], keys: list[str]) -> list[Link]:
    """The wanted links, each in the place of a stored one where it can be, so that its reward stays.

    `keys` are the properties that the stored links have from the source.
    """

    def copied(link: Link) -> Link:
        return link._replace(properties={key: link.properties[key] for key in keys if key in link.properties})

    def own(link: Link) -> Properties:
        return {key: value for key, value in link.properties.items() if key not in keys}

    matched = []
    likenesses: list[Callable[[Link], Hashable]] = [_content, _kind]
    for likeness in likenesses:
        waiting = defaultdict(list)
        for link in stored:
            waiting[likeness(copied(link))].append(link)
        unmatched = []
        for link in wanted:
            mirror = (
                link._replace(source=link.target, target=link.source)
                if link.properties.get("mutual")
                else link
            )
            if alike := waiting[likeness(link)] or waiting[likeness(mirror)]:
                old = alike.pop()
                matched.append(old._replace(properties=own(old) | link.properties))
            else:
                unmatched.append(link)
        stored, wanted = [link for alike in waiting.values() for link in alike], unmatched
    return matched + wanted


def _content(link: Link) -> tuple[tuple[int, int], str]:
    return link.pair if link.properties.get("mutual") else link[:2], repr(sorted(link.properties.items()))


def _kind(link: Link) -> Hashable:
    return link[:2], repr(link.properties.get("type"))
