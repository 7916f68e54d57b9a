"""The link that each hop of a path takes, as the database holds it now. It imports nothing heavy."""

import math
from typing import Any, NamedTuple

from graphnav.core.reserved import EDGE_PROPERTIES
from graphnav.navigation.request import GEO, HOPS, Metric
from graphnav.store.snapshot import Snapshot
from graphnav.store.values import native


class Link(NamedTuple):
    cost: float
    against: bool
    """Whether the hop goes against its arrow."""
    attributes: dict[str, Any]


def links_taken(snapshot: Snapshot, metric: Metric, hops: list[list[int]]) -> list[Link | None]:
    """For each hop the cheapest link that the metric allows, one along its arrow if that is as cheap, or None."""
    lengths = _great_circles(snapshot, hops) if metric.weight == GEO else [1] * len(hops)
    options: list[list[Link]] = [[] for _ in hops]
    for hop, along, stored in snapshot.read("navigation/hops", hops=hops):
        properties = {key: native(value) for key, value in sorted(stored.items())}
        cost = lengths[hop] if metric.weight in (HOPS, GEO) else properties.get(metric.weight)
        passes = all(condition.passes(properties.get(condition.key)) for condition in metric.link_filters)
        if (
            passes
            and (along or not metric.directed)
            and isinstance(cost, int | float)
            and math.isfinite(cost)
        ):
            attributes = {key: value for key, value in properties.items() if key not in EDGE_PROPERTIES}
            options[hop].append(Link(cost, not along, attributes))
    return [
        min(links, key=lambda link: (link.cost, link.against, repr(link.attributes)), default=None)
        for links in options
    ]


def _great_circles(snapshot: Snapshot, hops: list[list[int]]) -> list[float]:
    import numpy as np

    from graphnav.core.geography import great_circle
    from graphnav.navigation.weights import geo_keys

    [(places,)] = snapshot.read("navigation/coordinates", hops=hops, keys=geo_keys(snapshot))
    ends = np.array(places, float).reshape(-1, 2, 2)
    lengths: list[float] = great_circle(ends[:, 0], ends[:, 1]).tolist()
    return lengths
