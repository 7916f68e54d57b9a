"""Finding the links that the rows of an update stand for."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from graphnav.core.reserved import EDGE_PROPERTIES
from graphnav.errors import NotFoundError
from graphnav.formats.values import as_name, as_text
from graphnav.store.catalogue import Entry
from graphnav.updating.change import Link


def _signature(link: Link, keys: Sequence[str], *, directed: bool) -> Hashable:
    """Values compare by their spelling, since a small table may type a column otherwise than the whole input did."""
    values = (link.properties.get(key) for key in keys)
    spelled = (
        as_name(value) if type(value) is float else as_text(value) if value is not None else None
        for value in values
    )
    return link[:2] if directed else link.pair, *zip(keys, spelled, strict=True)


def matching_links(
    entry: Entry, names: list[str], links: list[Link], rows: list[Link], keys: Sequence[str], role: str
) -> dict[int, Link]:
    """The places of the links that agree with a row in ends and `keys`, each with the last such row."""
    places = defaultdict(list)
    for place, link in enumerate(links):
        places[_signature(link, keys, directed=entry.directed)].append(place)
    found = [places[_signature(row, keys, directed=entry.directed)] for row in rows]
    if missing := [row for row, some in zip(rows, found, strict=True) if not some]:
        row = missing[0]
        values = ", ".join(f"{key} = {row.properties.get(key)!r:.60}" for key in keys)
        raise NotFoundError(
            f"Nothing was changed, as {len(missing):,} of the rows to {role} matched no link. {entry.name!r} has no "
            f"link {spelled_ends(names, row)}{values and f' with {values}'}."
        )
    return {place: row for row, some in zip(rows, found, strict=True) for place in some}


def with_added(links: list[Link], new: list[Link], *, directed: bool) -> list[Link]:
    """A new link that equals another merges with it, as its rows would have in one input."""

    def content(link: Link) -> Hashable:
        return _signature(link, sorted(link.properties.keys() - EDGE_PROPERTIES), directed=directed)

    links, places = list(links), {content(link): place for place, link in enumerate(links)}
    for link in new:
        if (place := places.get(content(link))) is None:
            links.append(link)
            continue
        old = links[place]
        values = {"rows": sum(_count(each) for each in (old, link))}
        if link.source != old.source or link.properties.get("mutual"):
            values["mutual"] = True
        links[place] = with_values(old, values)
    return links


def _count(link: Link) -> int:
    rows = link.properties.get("rows")
    return rows if isinstance(rows, int) else 1


def with_values(link: Link, values: dict[str, Any]) -> Link:
    merged = link.properties | values
    return link._replace(properties={key: value for key, value in merged.items() if value is not None})


def spelled_ends(names: list[str], link: Link) -> str:
    return f"{names[link.source]!r} → {names[link.target]!r}"
