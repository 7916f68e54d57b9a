"""What `--weight` names on a stored network."""

import json

from graphnav.core.geography import coordinate_keys
from graphnav.core.reserved import EDGE_PROPERTIES
from graphnav.errors import InputError
from graphnav.navigation.request import GEO, HOPS
from graphnav.store.finding import UnknownPropertyError, link_key, link_keys, node_keys
from graphnav.store.simplified import require_kept_rows
from graphnav.store.snapshot import Snapshot


def resolve_weight(snapshot: Snapshot, asked: str | None) -> str:
    """HOPS, GEO or a stored link property. None stands for the network's default.

    Raises:
        InputError: No link has the property.
    """
    wanted = (snapshot.entry.weight or HOPS) if asked is None else asked
    if wanted.lower() in (HOPS, GEO):
        return wanted.lower()
    require_kept_rows(snapshot, "--weight")
    try:
        return link_key(snapshot, wanted)
    except UnknownPropertyError:
        raise InputError(
            f"No link of {snapshot.name!r} has a property {wanted!r}. {choices(snapshot)}"
        ) from None


def choices(snapshot: Snapshot) -> str:
    """The costs that a network has, as a sentence."""
    numeric = [
        key for key, is_number in snapshot.keep(link_keys).items() if is_number and key not in EDGE_PROPERTIES
    ]
    listed = f"The numeric ones are {', '.join(numeric)}" if numeric else "Its links have no numeric property"
    return f"{listed}; --weight also takes {HOPS} and {GEO}."


def geo_keys(snapshot: Snapshot) -> tuple[str, str]:
    """The node properties that hold latitude and longitude.

    Raises:
        InputError: There are none.
    """
    if keys := coordinate_keys(snapshot.keep(node_keys), json.loads(snapshot.entry.metadata), assume=True):
        return keys
    raise InputError(
        f"The nodes of {snapshot.name!r} have no coordinates in degrees. --weight geo needs latitude and longitude, "
        "lat and lon, or y and x in a geographic system."
    )
