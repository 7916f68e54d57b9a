"""Giving flags and hotspot ranks back to the nodes that a network was copied from."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from graphnav.copying.origin import listed
from graphnav.core.batches import spans
from graphnav.core.display import Displayed
from graphnav.errors import ConflictError, InputError
from graphnav.store.catalogue import CopyFacts, Entry
from graphnav.store.connection import Connection
from graphnav.store.schema import OWN_LABELS
from graphnav.store.writer import Writer


@dataclass(frozen=True)
class WriteBack(Displayed):
    """What a write-back set, or would set."""

    label: str
    """The originals' label, or several joined by "|"."""
    properties: tuple[str, str]
    matched: int
    """Original nodes that get a flag."""
    hotspots: int
    """Those of them that also get a rank."""
    unmatched: int
    """Nodes of the network whose original was not found."""
    dry_run: bool


def with_earlier_marks(copy: CopyFacts | None, replaced: Entry | None) -> CopyFacts | None:
    """Let a network that replaces another from the same server recognise what that one wrote back."""
    earlier, copy = (replaced and replaced.copy) or {}, copy or {}
    if "written" in earlier and earlier.get("from") == copy.get("from"):
        return copy | {"written": earlier["written"]}
    return copy or None


def write_back(
    writer: Writer,
    other: Connection | None,
    *,
    label: str | Sequence[str] | None,
    key: str | None,
    prefix: str,
    replace: bool,
    dry_run: bool,
) -> WriteBack:
    """Set `<prefix>flag` and `<prefix>hotspot_rank` on the originals. An interrupted run is mended by another.

    Raises:
        InputError: It is not known which nodes are the originals.
        ConflictError: They have such properties already, and not from this network.
    """
    snapshot = writer.current()
    snapshot.require_learned()
    copy = snapshot.entry.copy or {}
    labels, key = listed(label or copy.get("labels")), key or copy.get("key")
    if not labels or not key:
        raise InputError(
            f"{snapshot.name!r} was not copied by label. Name the original nodes with --label and --key."
        )

    if other is None and "from" in copy:
        raise InputError(f"{snapshot.name!r} was copied from {copy['from']}. Name it with --to-uri.")
    original = other or snapshot.connection

    properties = (f"{prefix}flag", f"{prefix}hotspot_rank")
    learned = {name: values for (rows,) in snapshot.pages("copying/results") for name, *values in rows}
    found = original.read(
        "copying/originals", labels=labels, own_labels=OWN_LABELS, key=key, properties=properties
    )
    matches = [row for row in found if str(row["key"]) in learned]
    label = "|".join(labels)
    if not matches:
        raise InputError(
            f"No :{label} node at {original.address} has a {key!r} that names a node of {snapshot.name!r}."
        )
    marks = set(copy.get("written", []))
    is_foreign = any(
        row["taken"] and marks.isdisjoint(f"{each}.{prefix}" for each in row["labels"]) for row in matches
    )
    if key in properties or (is_foreign and not replace):
        raise ConflictError(
            f"Some :{label} nodes already have {' or '.join(properties)}. Choose another --prefix, or pass --replace."
        )

    rows = [[node, value, *learned[str(value)]] for node, value, *_ in matches]
    if not dry_run:
        written = sorted(marks | {f"{each}.{prefix}" for each in labels})
        writer.commit_entry(dataclasses.replace(snapshot.entry, copy=copy | {"written": written}))
        for span in spans(len(rows), snapshot.entry.node_batch):
            original.write("copying/write_back", rows=rows[span], key=key, properties=properties)
    unmatched = len(learned) - len({str(row["key"]) for row in matches})
    return WriteBack(
        label, properties, len(rows), sum(row[3] is not None for row in rows), unmatched, dry_run
    )
