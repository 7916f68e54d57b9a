"""Reading what earlier releases stored."""

from typing import Any


def upgraded_entry(properties: dict[str, Any]) -> dict[str, Any]:
    """An entry in today's form. The nodes and links of format 1 are those of an undirected network in format 2."""
    if properties.get("format_version") != 1:
        return properties
    lost = {
        "directions": properties.get("directed"),
        "repeated rows": any(note.startswith("Merged ") for note in properties.get("notes", [])),
    }
    upgraded = properties | {
        "links": properties.get("edges", 0),
        "directed": False,
        "simplified": True,
        "lost": [what for what, was_there in lost.items() if was_there],
    }
    if "copy_label" in properties:
        upgraded["copy_labels"] = [upgraded.pop("copy_label")]
    return upgraded | ({"learning_directed": False} if "learning_pairs" in properties else {})


def upgraded_chunk(query: str, parameters: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A staged chunk in today's form. An earlier release may have been interrupted before it published its own."""
    if query == "rewards":
        return query, {"skip": 0} | parameters
    if query != "flags":
        return query, parameters
    columns = {"flag": "flags", "nav_route": "routes", "nav_trees": "trees"}
    return "learning", parameters | {"columns": {key: parameters[old] for key, old in columns.items()}}
