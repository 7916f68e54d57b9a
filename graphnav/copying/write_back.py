"""Giving flags and hotspot ranks back to the nodes that a network was copied from."""

import dataclasses
from dataclasses import dataclass

from graphnav.core.batches import spans
from graphnav.core.display import Displayed
from graphnav.errors import ConflictError, InputError
from graphnav.store.connection import Connection
from graphnav.store.lease import BATCH
from graphnav.store.schema import OWN_LABELS
from graphnav.store.writer import Writer


@dataclass(frozen=True)
class WriteBack(Displayed):
    """What a write-back set, or would set."""

    label: str
    properties: tuple[str, str]
    matched: int
    """Original nodes that get a flag."""
    hotspots: int
    """Those of them that also get a rank."""
    unmatched: int
    """Nodes of the network whose original was not found."""
    dry_run: bool


def write_back(
    writer: Writer,
    other: Connection | None,
    *,
    label: str | None,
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
    label, key = label or copy.get("label"), key or copy.get("key")
    if not label or not key:
        raise InputError(
            f"{snapshot.name!r} was not copied by label. Name the original nodes with --label and --key."
        )

    if other is None and "from" in copy:
        raise InputError(f"{snapshot.name!r} was copied from {copy['from']}. Name it with --to-uri.")
    original = other or snapshot.connection

    properties = (f"{prefix}flag", f"{prefix}hotspot_rank")
    learned = {name: values for (rows,) in snapshot.pages("copying/results") for name, *values in rows}
    found = original.read(
        "copying/originals", label=label, own_labels=OWN_LABELS, key=key, properties=properties
    )
    matches = [(node, value, taken) for node, value, taken in found if str(value) in learned]
    if not matches:
        raise InputError(
            f"No :{label} node at {original.address} has a {key!r} that names a node of {snapshot.name!r}."
        )
    mark, marks = f"{label}.{prefix}", copy.get("written", [])
    if key in properties or (any(taken for *_, taken in matches) and mark not in marks and not replace):
        raise ConflictError(
            f"Some :{label} nodes already have {' or '.join(properties)}. Choose another --prefix, or pass --replace."
        )

    rows = [[node, value, *learned[str(value)]] for node, value, _ in matches]
    if not dry_run:
        writer.commit_chunks(
            [], dataclasses.replace(snapshot.entry, copy=copy | {"written": sorted({*marks, mark})})
        )
        for span in spans(len(rows), BATCH):
            original.write("copying/write_back", rows=rows[span], key=key, properties=properties)
    unmatched = len(learned) - len({str(value) for _, value, _ in matches})
    return WriteBack(
        label, properties, len(rows), sum(row[3] is not None for row in rows), unmatched, dry_run
    )
