"""Looking nodes up by their properties, and naming them by one."""

from typing import Any

from graphnav.core.reserved import CLASH_PREFIX, EDGE_PROPERTIES, NUMBERS, PACKED
from graphnav.errors import InputError, NotFoundError, suggest, whole_number
from graphnav.store.snapshot import Node, Snapshot

CANDIDATES = 8
UNSEARCHED = ["network", *NUMBERS, *PACKED]


class UnknownPropertyError(InputError):
    """No node, or no link, has the property."""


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


def find_links(snapshot: Snapshot, text: str, by: str | None, top: int | None) -> list[dict[str, Any]]:
    """The links that hold `text` in any letter case: in `by`, or else in a property that is text.

    Each is given as its source's `name`, `link_target`, and its properties under the prefix `link_`.
    """
    keys = None if by is None else [link_key(snapshot, by)]
    limit = snapshot.links if top is None else top
    rows = snapshot.read("inspection/find_links", text=text, keys=keys, top=limit)
    return [
        {"name": source, "link_target": target}
        | {
            f"link_{CLASH_PREFIX * (key == 'target')}{key}": value
            for key, value in properties.items()
            if key not in EDGE_PROPERTIES
        }
        for source, target, properties in rows
    ]


def find_anywhere(snapshot: Snapshot, text: str, by: str | None, top: int | None) -> list[dict[str, Any]]:
    """The nodes that hold `text`, and then the links. `by` may be a property of either.

    Raises:
        InputError: Neither has the property.
    """
    found: list[dict[str, Any]] = []
    refusals = []
    for find in (find_nodes, find_links):
        try:
            found += find(snapshot, text, by, top) if len(found) != top else []
        except UnknownPropertyError as refusal:
            refusals.append(str(refusal))
    if len(refusals) == 2:
        raise InputError(" ".join(refusals))
    return found[:top]


def resolve(snapshot: Snapshot, text: str, by: str | None) -> Node:
    """The one node whose property `by` is `text`; failing that, the node of that name.

    Raises:
        NotFoundError: There is none.
        InputError: There are several; the message lists them.
    """
    matches = resolve_all(snapshot, text, by)
    if len(matches) > 1:
        listed = "".join(f"\n  {description}" for description in list(matches.values())[:CANDIDATES])
        more = "\n  …" if len(matches) > CANDIDATES else ""
        raise InputError(
            f"Several nodes have the {by} {text!r}. Give one by its name, or pass --any to `path`:{listed}{more}"
        )
    return next(iter(matches))


def resolve_all(snapshot: Snapshot, text: str, by: str | None) -> dict[Node, str]:
    """Every node whose property `by` is `text`, or else the one of that name, each with what tells it from the others.

    Raises:
        NotFoundError: There is none.
    """
    if matches := [] if by is None else find_nodes(snapshot, text, by, None, whole=True):
        [columns] = snapshot.read("network/nodes", names=[match["name"] for match in matches])
        return dict(zip(map(Node, *columns), _descriptions(matches), strict=True))
    try:
        return {snapshot.locate(text): text}
    except NotFoundError:
        if by is None:
            raise
        raise NotFoundError(no_match(by, text)) from None


def no_match(by: str, text: str) -> str:
    return f"No node has the {by} {text!r}. `graphnav find` looks for part of a value."


def labels(snapshot: Snapshot, names: list[str], show: str) -> dict[str, str]:
    """Each node as "value (name)", or as its bare name if it lacks the property."""
    [(values,)] = snapshot.read("inspection/values", names=names, keys=property_keys(snapshot, show))
    return {name: name if value in (None, name) else f"{value} ({name})" for name, value in values}


def property_keys(snapshot: Snapshot, wanted: str) -> list[str]:
    """The stored node properties that a user means by `wanted`: any letter case, and one that clashed first."""
    return _meant(wanted, snapshot.keep(node_keys), f"No node of {snapshot.name!r}")


def link_key(snapshot: Snapshot, wanted: str) -> str:
    """The stored link property that a user means by `wanted`."""
    if wanted not in EDGE_PROPERTIES and snapshot.read("network/has_link_key", key=wanted)[0][0]:
        return wanted
    return _meant(wanted, list(snapshot.keep(link_keys)), f"No link of {snapshot.name!r}")[0]


def node_keys(snapshot: Snapshot) -> list[str]:
    return sorted(
        {key for (keys,) in snapshot.pages("inspection/keys") for key in keys} - {"network", *PACKED}
    )


def link_keys(snapshot: Snapshot) -> dict[str, bool]:
    """Each link property, and whether all its values are numbers."""
    return dict(
        sorted(map(tuple, snapshot.pages("inspection/link_keys")), key=lambda row: (row[0], not row[1]))
    )


def _meant(wanted: str, known: list[str], subject: str) -> list[str]:
    spellings = [f"{CLASH_PREFIX}{wanted}".casefold(), wanted.casefold()]
    exact_first = sorted(known, key=lambda key: key != wanted)
    if keys := [key for spelling in spellings for key in exact_first if key.casefold() == spelling]:
        return keys
    hint = suggest(wanted, known) or (f" They have {', '.join(known)}." if known else "")
    raise UnknownPropertyError(f"{subject} has a property {wanted!r}.{hint}")


def _descriptions(nodes: list[dict[str, Any]]) -> list[str]:
    """Each node's name, and its four longest texts that the nodes do not all share."""
    described = []
    for node in nodes:
        texts = [
            value
            for key, value in node.items()
            if isinstance(value, str) and key != "name" and any(other.get(key) != value for other in nodes)
        ]
        described.append(
            f"{node['name']}: {', '.join(sorted(texts, key=len, reverse=True)[:4])}".removesuffix(": ")
        )
    return described
