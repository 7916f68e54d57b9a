"""Routes that people took, held against the hotspots and the strategies."""

from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.core.graph import Counts
from graphnav.core.paths import PathArray
from graphnav.errors import InputError
from graphnav.learning.hotspots import overlap, ranking
from graphnav.navigation.cost_graph import CostGraph, Costs
from graphnav.navigation.evaluation.scoring import Candidate, Evaluation, evaluate
from graphnav.navigation.inputs import Inputs

TOP = 100


def evaluate_routes(inputs: Inputs, strategies: dict[str, Candidate], named: list[list[str]]) -> Evaluation:
    """Score people's routes beside each strategy's between the same ends, and compare their landmarks.

    Raises:
        InputError: No route can be scored.
    """
    graph, flags = inputs.graph, inputs.learned().flags
    positions = graph.positions
    known = [
        [positions[name] for name in route] for route in named if all(name in positions for name in route)
    ]
    routes = PathArray.of([route for route in known if route and route[0] != route[-1]])
    costs = _route_costs(inputs.cost_graph(), routes)
    walkable = ~np.isnan(costs)
    if not walkable.any():
        raise InputError(
            f"None of the {len(named):,} routes joins two nodes of this network along its links."
        )
    scored = routes._replace(costs=costs).where(walkable)
    stops = np.cumsum(scored.sizes)
    ends = np.column_stack([scored.nodes[stops - scored.sizes], scored.nodes[stops - 1]])
    evaluation = evaluate(inputs, strategies, ends, scored)

    passes = np.bincount(PathArray.of([route[1:-1] for route in known]).nodes, minlength=len(flags))
    landmarks = _compare_landmarks(passes, {"flags": flags, "degree": graph.degrees})
    by_flags, by_degree = (row for _, row in landmarks.iterrows())
    finding = (
        f"{by_flags['shared']} of the {by_flags['top']} most flagged nodes are among the {by_flags['top']} that "
        f"people pass through most (Spearman {by_flags['spearman']:.2f}). "
        f"Plain degree finds {by_degree['shared']} (Spearman {by_degree['spearman']:.2f})."
    )
    note = (
        f"Scored {len(ends):,} of {len(named):,} routes: {len(named) - len(known):,} name an unknown node, "
        f"{len(known) - len(walkable):,} end where they start, and {(~walkable).sum():,} make a hop that is no link."
    )
    verdict = f"{evaluation.verdict} {finding}"
    return replace(evaluation, verdict=verdict, notes=(note, *evaluation.notes), landmarks=landmarks)


def _route_costs(graph: CostGraph, routes: PathArray) -> Costs:
    """NaN for a route with a hop that is no link. Backing up to a node that was visited may go against an arrow."""
    owners, tails, heads = routes.hops()
    is_return = pd.DataFrame({"route": routes.owners, "node": routes.nodes}).duplicated().to_numpy()
    is_return = np.delete(is_return, np.cumsum(routes.sizes) - routes.sizes)
    along, against = graph.hop_costs(tails, heads), graph.hop_costs(heads, tails)
    return np.bincount(
        owners, np.where(np.isnan(along) & is_return, against, along), len(routes.sizes)
    ).astype(float)


def _compare_landmarks(passes: Counts, rankings: dict[str, Counts]) -> pd.DataFrame:
    top = max(1, min(TOP, len(passes) // 10, int(np.count_nonzero(passes))))
    most_passed = ranking(passes)[:top]
    correlations = pd.DataFrame({"passes": passes} | rankings).corr("spearman")["passes"]
    rows = [
        (name, top, round(top * overlap(most_passed, ranking(scores))), correlations[name])
        for name, scores in rankings.items()
    ]
    return pd.DataFrame(rows, columns=["ranking", "top", "shared", "spearman"])
