"""Choosing and checking a new network's default cost."""

from dataclasses import replace

import numpy as np

from graphnav.core.geography import coordinate_keys, coordinates
from graphnav.core.graph import Graph
from graphnav.core.reserved import EDGE_PROPERTIES
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.literals import NUMBER


def with_default_cost(graph: Graph, chosen: str | None, defined: str | None) -> Graph:
    """Take the cost that the user chose, or else the one that the format defines, or else hops.

    Raises:
        InputError: No link has that cost, or one has a cost that is negative or not a number.
    """
    links = graph.edge_properties
    numeric = [str(key) for key in links if links[key].dtype.kind in "if" and key not in EDGE_PROPERTIES]
    keys = coordinate_keys(graph.node_properties.columns, graph.metadata)
    if defined is None and "length" in numeric and ("osmid" in links or "crs" in graph.metadata):
        defined = "length"  # OSMnx
    available = defined in links or (defined == "geo" and keys is not None)
    weight = chosen if chosen is not None else defined if available else None
    listed = ", ".join(map(repr, numeric[:20])) + ", …" * (len(numeric) > 20)

    if weight is None or weight == "hops":
        offer = f" --weight takes a cost from a numeric property: {listed}." if numeric else ""
        return replace(graph, notes=(*graph.notes, f"Paths count hops, not weights.{offer}"))
    if weight == "geo":
        if keys is None:
            raise InputError(
                "--weight geo needs the node properties latitude and longitude, lat and lon, or y and x in a "
                "geographic system. Join them with --nodes."
            )
        lacking = np.isnan(coordinates(graph.node_properties[list(keys)])[:, 0])
        costless, unit = lacking[graph.sources] | lacking[graph.targets], "great-circle kilometres"
    else:
        choices = f"The numeric link properties are {listed}." if numeric else "No link property is numeric."
        _require_costs(graph, weight, choices)
        costless, unit = links[weight].isna().to_numpy(), repr(weight)
    note = f"Paths are the cheapest by {unit}{'' if chosen else ', as the input defines'}"
    note += f", and leave out {counted(costless.sum(), 'link')} without that cost." if costless.any() else "."
    return replace(graph, weight=weight, notes=(*graph.notes, f"{note} --weight hops counts hops."))


def _require_costs(graph: Graph, weight: str, choices: str) -> None:
    if weight not in graph.edge_properties or weight in EDGE_PROPERTIES:
        raise InputError(f"No link has the cost {weight!r}. {choices} --weight also takes hops and geo.")
    costs = graph.edge_properties[weight].dropna()
    if costs.dtype.kind in "if":
        unfit, fault = costs[costs < 0], "a cost cannot be negative. Mend it, or load with --weight hops."
    else:
        odd = costs[np.array([not NUMBER.fullmatch(str(cost)) for cost in costs], bool)]
        unfit, fault = costs if odd.empty else odd, f"that is not a number. {choices}"
    if not unfit.empty:
        link, [value] = unfit.index[0], unfit.iloc[:1].tolist()
        ends = f"{graph.names[graph.sources[link]]!r} → {graph.names[graph.targets[link]]!r}"
        raise InputError(f"The link {ends} has {weight} = {value!r:.60}, and {fault}")
