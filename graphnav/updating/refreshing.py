"""`refresh`: taking in edits, and then following a copy's source."""

from dataclasses import replace

from graphnav.core.reserved import COPIED
from graphnav.errors import InputError
from graphnav.store.catalogue import Summary
from graphnav.store.connection import Connection
from graphnav.store.writer import writing
from graphnav.updating.edits import take_in_edits
from graphnav.updating.source import follow_source, source_of


def refresh(connection: Connection, name: str, other: Connection | None) -> Summary:
    """Each of the two steps is one write. The summary's notes say what they did. `other` holds a copy's source.

    Raises:
        ConflictError: The edits cannot be made into a network; the message says what to mend.
        InputError: The source is not given, or can no longer be copied.
    """
    with writing(connection, name) as writer:
        entry = writer.existing_entry()
        if other and not entry.is_copy:
            raise InputError(f"{name!r} is not a copy, and has no source to read. Leave out --from-uri.")
        can_follow = COPIED in (entry.copy or {}).get("link_keys", [])
        source = source_of(entry, connection, other) if can_follow else None
        summary = take_in_edits(writer)
    notes = summary.notes
    if source:
        with writing(connection, name) as writer:
            summary = follow_source(writer, source)
        notes += (f"Read {entry.source} again.", *summary.notes)
    elif entry.is_copy:
        notes += (
            "The source was not read, as an earlier graphnav did not record how it made this copy. "
            "Load it once more with --replace, and refresh will follow it from then on.",
        )
    return replace(summary, notes=tuple(dict.fromkeys(notes)) or ("No node or link has changed.",))
