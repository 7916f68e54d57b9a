"""Seeded generators: the random models that EvoCut is compared with, and plain shapes."""

import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphnav.core.batches import spans
from graphnav.core.graph import Graph, Indices
from graphnav.core.progress import progress
from graphnav.core.randomness import stream
from graphnav.errors import InputError, require_one_of, whole_number
from graphnav.growth.limits import check_size
from graphnav.growth.models import kernels

Generated = tuple[NDArray[Any], NDArray[Any], str]
"""The edges' two ends, and a description of the network."""

SPSK_RING = 5
_STEPS_PER_SPAN = 1 << 21


def generate_graph(model: str, nodes: int, *, seed: int = 0, **parameters: float) -> Graph:
    """Make a network of exactly `nodes` nodes, named "0", "1" and so on. One seed gives one network.

    The models and their parameters are ba (links), er (probability), dms (links, attractiveness),
    spsk (deletion, mutation), akr (probability, sweeps), path, grid (columns), tree (branching) and star.

    Raises:
        InputError: The model or a parameter is unknown, a value is out of range, or the network cannot fit.

    Example:
        >>> len(generate_graph("ba", 500, links=3, seed=1).sources)
        1491
    """
    require_one_of("model", model, MODELS)
    known = inspect.getfullargspec(MODELS[model]).kwonlyargs
    for name in parameters:
        if name not in known:
            takes = " and ".join(known) or "only a number of nodes"
            raise InputError(f"The {model} model has no parameter {name!r}. It takes {takes}.")
    nodes = whole_number("nodes", nodes, 1)
    check_size(nodes, 0)
    sources, targets, description = MODELS[model](nodes, stream(int(seed), model), **parameters)
    return replace(Graph.numbered(nodes, sources, targets), notes=(f"Generated {description}.",))


def _barabasi_albert(nodes: int, key: int, *, links: int = 3) -> Generated:
    """Barabási and Albert (1999), from a star. A newcomer's own links are its attractiveness."""
    sources, targets = _attach(nodes, key, links, attractiveness=links, oldest=links)
    return sources, targets, f"a Barabási–Albert network (links {links})"


def _initial_attractiveness(
    nodes: int, key: int, *, links: int = 3, attractiveness: float | None = None
) -> Generated:
    """Dorogovtsev, Mendes and Samukhin (2000). The degree exponent is 2 + attractiveness / links."""
    links = whole_number("links", links, 1)
    attractiveness = links / 2 if attractiveness is None else attractiveness
    _require_between("attractiveness", attractiveness, 0, 1e9)
    sources, targets = _attach(nodes, key, links, attractiveness, oldest=0)
    settings = f"links {links}, attractiveness {attractiveness:g}"
    return sources, targets, f"a Dorogovtsev–Mendes–Samukhin network ({settings})"


def _attach(nodes: int, key: int, links: int, attractiveness: float, oldest: int) -> tuple[Indices, Indices]:
    links = whole_number("links", links, 1)
    whole_number(f"With {links} links a newcomer, nodes", nodes, links + 1)
    check_size(nodes, (nodes - links) * links)
    targets = np.empty((nodes - links, links), np.int32)
    targets[0] = np.arange(links)
    chosen_by = np.zeros(nodes, np.int32)
    with progress("Attaching", nodes, "nodes") as advance:
        for span in spans(nodes, max(1, _STEPS_PER_SPAN // links)):
            kernels.attach_preferentially(
                targets, chosen_by, max(span.start, links + 1), span.stop, float(attractiveness), oldest, key
            )
            advance(span.stop - span.start)
    return np.repeat(np.arange(links, nodes, dtype=np.int32), links), targets.ravel()


def _erdos_renyi(nodes: int, key: int, *, probability: float | None = None) -> Generated:
    """G(n, p). By default the mean degree is 6, like that of the default Barabási–Albert network."""
    probability = 6 / max(nodes - 1, 6) if probability is None else probability
    _require_between("probability", probability, 0, 1)
    pairs = math.comb(nodes, 2)
    check_size(nodes, expected := pairs * probability)
    # Step from edge to edge along the list of pairs. Ten deviations to spare always reach its end.
    steps = int(expected + 10 * math.sqrt(expected) + 100) if probability else 0
    gaps = np.random.default_rng(key).geometric(probability or 1, steps)
    positions = np.cumsum(gaps.clip(max=pairs + 1, out=gaps), out=gaps) - 1
    positions = positions[: np.searchsorted(positions, pairs)]
    row_starts = np.cumsum(np.arange(nodes))
    rows = np.searchsorted(row_starts, positions, side="right")
    return rows, positions - row_starts[rows - 1], f"an Erdős–Rényi network (probability {probability:.3g})"


def _duplication(nodes: int, key: int, *, deletion: float = 0.55, mutation: float = 0.5) -> Generated:
    """Solé, Pastor-Satorras, Smith and Kepler (2002), from a ring. A copy may end up without links."""
    _require_between("deletion", deletion, 0, 1)
    _require_between("mutation", mutation, 0, nodes)
    whole_number("For the spsk model, nodes", nodes, SPSK_RING)
    rates = float(deletion), float(mutation)
    check_size(nodes, kernels.expected_duplicated_edges(SPSK_RING, nodes, *rates))
    heads, earlier = np.empty(0, np.int32), np.empty(0, np.int32)
    latest, chosen_by = np.full(nodes, -1, np.int32), np.zeros(nodes, np.int32)
    present, arcs = SPSK_RING, 0
    while present < nodes or arcs == 0:
        # One run can have several times the mean number of edges, so the arrays grow as needed.
        check_size(nodes, arcs // 2)
        heads, earlier = (np.pad(column, (0, arcs // 2 + 2 * nodes)) for column in (heads, earlier))
        present, arcs = kernels.duplicate_nodes(heads, earlier, latest, chosen_by, present, arcs, *rates, key)
    settings = f"deletion {deletion:g}, mutation {mutation:g}"
    return heads[1:arcs:2], heads[:arcs:2], f"a Solé–Pastor-Satorras–Smith–Kepler network ({settings})"


def _social_balance(nodes: int, key: int, *, probability: float = 1 / 3, sweeps: int = 40) -> Generated:
    """Antal, Krapivsky and Redner (2005), from random signs. A sweep picks one triad for each link."""
    _require_between("probability", probability, 0, 1)
    sweeps = whole_number("sweeps", sweeps, 0)
    check_size(nodes, pairs := math.comb(nodes, 2))
    friendly = np.tril(np.random.default_rng(key).integers(2, size=(nodes, nodes), dtype=np.bool_), -1)
    with progress("Balancing", pairs * sweeps, "triads") as advance:
        for span in spans(pairs * sweeps, _STEPS_PER_SPAN):
            kernels.balance_triads(friendly, span.start, span.stop, float(probability), key)
            advance(span.stop - span.start)
    sources, targets = np.nonzero(friendly)
    settings = f"probability {probability:.3g}, sweeps {sweeps}"
    return sources, targets, f"the friendly links of an Antal–Krapivsky–Redner network ({settings})"


def _path(nodes: int, key: int) -> Generated:
    return np.arange(nodes - 1), np.arange(1, nodes), "a path"


def _star(nodes: int, key: int) -> Generated:
    return np.zeros(nodes - 1, np.int32), np.arange(1, nodes), "a star around node 0"


def _grid(nodes: int, key: int, *, columns: int | None = None) -> Generated:
    """Filled row by row, and as nearly square as it can be by default. The last row may be short."""
    columns = math.isqrt(nodes - 1) + 1 if columns is None else columns
    columns = whole_number("columns", columns, 1)
    _require_between("columns", columns, 1, nodes)
    check_size(nodes, 2 * nodes)
    across, down = np.flatnonzero(np.arange(1, nodes) % columns), np.arange(nodes - columns)
    rest = f" and a last row of {nodes % columns}" if nodes % columns else ""
    description = f"a {nodes // columns} × {columns} grid{rest}"
    return np.concatenate([across, down]), np.concatenate([across + 1, down + columns]), description


def _tree(nodes: int, key: int, *, branching: int = 2) -> Generated:
    """Filled level by level from node 0."""
    branching = whole_number("branching", branching, 1)
    parents = np.arange(nodes - 1) // min(branching, nodes)
    return parents, np.arange(1, nodes), f"a tree (branching {branching})"


MODELS: dict[str, Callable[..., Generated]] = {
    "ba": _barabasi_albert,
    "er": _erdos_renyi,
    "dms": _initial_attractiveness,
    "spsk": _duplication,
    "akr": _social_balance,
    "path": _path,
    "grid": _grid,
    "tree": _tree,
    "star": _star,
}


def _require_between(what: str, value: Any, low: float, high: float) -> None:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise InputError(f"{what} must be between {low:,.0f} and {high:,.0f}, not {value!r}.")
