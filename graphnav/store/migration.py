"""Reading what earlier releases stored."""

from typing import Any


def upgraded_chunk(query: str, parameters: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A staged chunk in today's form. An earlier release may have been interrupted before it published its own."""
    if query != "flags":
        return query, parameters
    columns = {"flag": "flags", "nav_route": "routes", "nav_trees": "trees"}
    return "learning", parameters | {"columns": {key: parameters[old] for key, old in columns.items()}}
