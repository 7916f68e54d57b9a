"""What a network from format 1 cannot answer. That format kept one link for all the rows between two nodes."""

from graphnav.errors import InputError
from graphnav.store.catalogue import Entry
from graphnav.store.snapshot import Snapshot


def loss_notes(entry: Entry) -> list[str]:
    """A note for path commands, if the input had more than was stored."""
    if not entry.lost:
        return []
    return [
        f"{entry.name!r} was stored by an earlier graphnav, without the {' and '.join(entry.lost)} of its input. "
        "Loading it again with --replace recovers them."
    ]


def require_kept_rows(snapshot: Snapshot, option: str) -> None:
    """Refuse an option whose answer the merged rows could change.

    Where the input had directions, arrows and `mutual` still hold all of them, so --directed is exact.
    """
    if not snapshot.entry.simplified or (option == "--directed" and "directions" in snapshot.entry.lost):
        return
    if snapshot.read("network/has_link_key", key="rows")[0][0]:
        raise InputError(
            f"{snapshot.name!r} was stored by an earlier graphnav, which kept one of the rows between two nodes. "
            f"The others could change the answer to {option}. Load it again with --replace."
        )
