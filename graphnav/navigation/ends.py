"""The nodes that a batch names. One that is unknown spoils only its own rows."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.graph import Counts, Indices
from graphnav.navigation.engines import Engine
from graphnav.store.finding import no_match, property_keys
from graphnav.store.snapshot import Snapshot

SUGGESTED = 5
"""Near names take a scan, so only the first few unknown ones get them."""


class Ends(NamedTuple):
    """What became of a list of names."""

    given: list[str]
    nodes: Indices
    """-1 for a name that stands for no node, or for several."""
    errors: dict[str, str]

    @classmethod
    def locate(cls, snapshot: Snapshot, engine: Engine, given: list[str], by: str | None) -> "Ends":
        """Find each name by the property `by`, and failing that as a node's own name."""
        matches = {} if by is None else snapshot.keep(_names_by_value, tuple(property_keys(snapshot, by)))
        options = [matches.get(text.lower(), [text]) for text in given] if matches else None
        nodes = engine.locate(
            given if options is None else [names[0] if len(names) == 1 else "" for names in options]
        )
        errors: dict[str, str] = {}
        for text in dict.fromkeys(given[at] for at in np.flatnonzero(nodes < 0).tolist()):
            if names := matches.get(text.lower()):
                errors[text] = (
                    f"Several nodes have the {by} {text!r}: {', '.join(names[:8])}. Give one by its name."
                )
            elif by is not None:
                errors[text] = no_match(by, text)
            elif len(errors) < SUGGESTED:
                errors[text] = str(snapshot.no_such_node(text))
            else:
                errors[text] = f"{snapshot.name!r} has no node {text!r}."
        return cls(given, nodes, errors)

    def columns(self, engine: Engine, sources: Counts, targets: Counts) -> dict[str, Any]:
        """`source` and `target` for some rows of positions among the given names. An unknown name stays as given."""
        if not self.errors:
            return {
                "source": engine.name_column(self.nodes[sources]),
                "target": engine.name_column(self.nodes[targets]),
            }
        shown, known = np.array(self.given, object), self.nodes >= 0
        shown[known] = engine.names(self.nodes[known])
        return {
            "source": pd.Series(shown[sources], dtype="str"),
            "target": pd.Series(shown[targets], dtype="str"),
        }

    def error_column(self, sources: Counts, targets: Counts) -> dict[str, Any]:
        """`error` for those rows, if any name of the whole batch has one."""
        if not self.errors:
            return {}
        errors = np.array([self.errors.get(text) for text in self.given], object)
        return {
            "error": pd.Series(
                np.where(self.nodes[sources] < 0, errors[sources], errors[targets]), dtype="string"
            )
        }


def _names_by_value(snapshot: Snapshot, keys: tuple[str, ...]) -> dict[str, list[str]]:
    columns = snapshot.node_columns(list(dict.fromkeys([*keys, "name"])))
    names: dict[str, list[str]] = {}
    for key in keys:
        values = columns[key].dropna()
        for value, name in zip(values.tolist(), columns["name"][values.index].tolist(), strict=True):
            if name not in (found := names.setdefault(str(value).lower(), [])):
                found.append(name)
    return names
