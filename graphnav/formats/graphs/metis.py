"""METIS graphs: line i lists the neighbours of node i, and a blank line is a node without edges."""

import re

import numpy as np
import pandas as pd

from graphnav.formats.files import File
from graphnav.formats.graphs.numbered import node_positions, numbered_names, require_possible, whole_numbers
from graphnav.formats.literals import parse_texts
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.values import MAX_COLUMNS


def read(file: File) -> RawGraph:
    """Read the neighbours, with the node sizes, node weights and edge weights that the header announces."""
    lines = [(line, text) for line, text in enumerate(file.lines(), 1) if not text.lstrip().startswith("%")]
    start = next((at for at, (_, text) in enumerate(lines) if text.strip()), None)
    if start is None:
        raise file.error("there are only comments.")
    nodes, edges, titles, weighted = _header(file, *lines[start])
    body = lines[start + 1 :]
    if len(body) < nodes:
        raise file.error(
            f"the file ends before the last of its {nodes:,} nodes. Is it cut off?", file.last_line
        )
    if extra := next((line for line, text in body[nodes:] if text.strip()), None):
        raise file.error(f"the header declares only {nodes:,} nodes, and a blank line counts as one.", extra)

    # To the 10th DIMACS challenge, code 100 means parallel edges and self-loops. To METIS it means node sizes.
    if (
        titles == ["size"]
        and not weighted
        and sum(len(text.split()) for _, text in body) != nodes + 2 * edges
    ):
        titles = []

    neighbours: list[int] = []
    weights: list[str] = []
    degrees, node_values = [], []
    for line, text in body[:nodes]:
        words = text.split()
        links = words[len(titles) :]
        if len(words) < len(titles) or (weighted and len(links) % 2):
            raise file.error("a weight that the header announces is missing.", line)
        node_values.append(whole_numbers(file, words[: len(titles)], line))
        neighbours += node_positions(file, links[:: 1 + weighted], nodes, line)
        weights += links[1::2] if weighted else []
        degrees.append(len(links) // (1 + weighted))

    sources, targets = np.repeat(np.arange(nodes), degrees), np.array(neighbours, np.int64)
    if len(targets) + np.count_nonzero(sources == targets) < 2 * edges:
        cause = f"the file holds {len(targets) // 2:,} of the {edges:,} edges that its header declares."
        raise file.error(f"{cause} Is it cut off?", file.last_line)
    if (lone := ~pd.Index(targets * nodes + sources).isin(sources * nodes + targets)).any():
        source, target = sources[lone.argmax()], targets[lone.argmax()]
        raise file.error(
            f"node {source + 1} lists {target + 1}, which does not list it back.", body[source][0]
        )
    once = sources <= targets
    return RawGraph(
        numbered_names(nodes),
        sources[once],
        targets[once],
        pd.DataFrame(node_values, columns=titles) if titles else pd.DataFrame(),
        pd.DataFrame({"weight": parse_texts(weights)[once]} if weighted else {}),
        directed=False,
        unordered=True,
    )


def _header(file: File, line: int, text: str) -> tuple[int, int, list[str], bool]:
    """The counts, the titles of the values that open each line, and whether edges have weights."""
    numbers = whole_numbers(file, text.split(), line)
    nodes, edges, code, constraints = [*numbers, 0, 0, 0, 0][:4]
    if not 2 <= len(numbers) <= 4 or not re.fullmatch("[01]{1,3}", str(code)) or constraints > MAX_COLUMNS:
        raise file.error("a header such as 'NODES EDGES 011' should stand here.", line)
    require_possible(file, nodes, edges, line)
    sizes, node_weights, edge_weights = (digit == "1" for digit in f"{code:03}")
    weights = numbered_names(constraints, "weight_") if constraints > 1 else ["weight"]
    return nodes, edges, ["size"] * sizes + weights * node_weights, edge_weights
