"""Looking nodes up by their properties, and naming them by one."""

from typing import Any

from graphnav.core.reserved import CLASH_PREFIX, NUMBERS, PACKED
from graphnav.errors import InputError, NotFoundError, suggest, whole_number
from graphnav.store.snapshot import Node, Snapshot

CANDIDATES = 8
UNSEARCHED = ["network", *NUMBERS, *PACKED]


def find_nodes(
    snapshot: Snapshot, text: str, by: str | None, top: int | None, *, whole: bool = False
) -> list[dict[str, Any]]:
    """The properties of the nodes that hold `text` in any letter case: whole matches first, then by degree."""
    keys = None if by is None else property_keys(snapshot, by)
    limit = snapshot.nodes if top is None else whole_number("--top", top, 1)
    rows = snapshot.read(
        "inspection/find", text=text, keys=keys, unsearched=UNSEARCHED, whole=whole, top=limit
    )
    return [properties for (properties,) in rows]


def resolve(snapshot: Snapshot, text: str, by: str | None) -> Node:
    """The one node whose property `by` is `text`; failing that, the node of that name.

    Raises:
        NotFoundError: There is none.
        InputError: There are several; the message lists them.
    """
    matches = [] if by is None else find_nodes(snapshot, text, by, CANDIDATES + 1, whole=True)
    if len(matches) > 1:
        listed = "".join(f"\n  {_describe(properties)}" for properties in matches[:CANDIDATES])
        more = "\n  …" if len(matches) > CANDIDATES else ""
        raise InputError(f"Several nodes have the {by} {text!r}. Give one by its name instead:{listed}{more}")
    try:
        return snapshot.locate(matches[0]["name"] if matches else text)
    except NotFoundError:
        if by is None:
            raise
        raise NotFoundError(
            f"No node has the {by} {text!r}. `graphnav find` looks for part of a value."
        ) from None


def labels(snapshot: Snapshot, names: list[str], show: str) -> dict[str, str]:
    """Each node as "value (name)", or as its bare name if it lacks the property."""
    [(values,)] = snapshot.read("inspection/values", names=names, keys=property_keys(snapshot, show))
    return {name: name if value in (None, name) else f"{value} ({name})" for name, value in values}


def property_keys(snapshot: Snapshot, wanted: str) -> list[str]:
    """The stored properties that a user means by `wanted`: any letter case, and one that clashed first."""
    known = snapshot.keep(_all_keys)
    spellings = [f"{CLASH_PREFIX}{wanted}".casefold(), wanted.casefold()]
    if keys := [key for spelling in spellings for key in known if key.casefold() == spelling]:
        return keys
    hint = suggest(wanted, known) or f" Its nodes have {', '.join(known)}."
    raise InputError(f"No node of {snapshot.name!r} has a property {wanted!r}.{hint}")


def _all_keys(snapshot: Snapshot) -> list[str]:
    return sorted(
        {key for (keys,) in snapshot.pages("inspection/keys") for key in keys} - {"network", *PACKED}
    )


def _describe(properties: dict[str, Any]) -> str:
    texts = [
        value
        for key, value in properties.items()
        if isinstance(value, str) and key not in ("name", "network")
    ]
    return f"{properties['name']}: {', '.join(sorted(texts, key=len, reverse=True)[:4])}"
