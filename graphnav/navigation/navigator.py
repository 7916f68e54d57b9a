"""Every strategy on a network in memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from graphnav.engines.memory import climbing, search, trees, walking
from graphnav.engines.memory.kernels import paced
from graphnav.engines.shapes import Forest, Lookup, Routes
from graphnav.graph import Adjacency, Counts, Graph, Indices
from graphnav.navigation.hotspots import build_lookup, hotspots_of, landmarks_of
from graphnav.rules.randomness import draw, stream

MOST_WALK_STEPS = 200_000_000
"""A random-walk baseline gives up on a pair after this many steps: a second or two."""
MOST_DEGREE_HOPS = 5_000_000


@dataclass(frozen=True, eq=False)
class Guide:
    """What navigation is told: each arc's reward, the hotspots in order, their lookup, and the landmarks."""

    adjacency: Adjacency
    rewards: NDArray[np.float64]
    hotspots: Indices
    lookup: Lookup
    landmarks: Indices

    @classmethod
    def of(
        cls, graph: Graph, flags: Counts, rewards: NDArray[np.float64], hotspots: int | None = None
    ) -> "Guide":
        """Choose hotspots and landmarks by `flags`. There are fewer hotspots if their lookup would not fit."""
        chosen = hotspots_of(flags, hotspots)
        lookup = build_lookup(graph.adjacency, graph.components, chosen)
        return cls(graph.adjacency, rewards, chosen[: len(lookup.rows)], lookup, landmarks_of(flags))

    @classmethod
    def by_degree(cls, graph: Graph, hotspots: int) -> "Guide":
        """The same scheme with nothing learned: degrees stand in for both the flags and the rewards."""
        degrees = graph.adjacency.degrees.astype(np.int64)
        return cls.of(graph, degrees, degrees[graph.adjacency.neighbours].astype(np.float64), hotspots)

    @cached_property
    def terrain(self) -> climbing.Terrain:
        ranks = np.full(self.adjacency.nodes, -1, np.int32)
        ranks[self.hotspots] = np.arange(len(self.hotspots))
        return climbing.Terrain(self.adjacency, self.rewards, ranks, np.full_like(ranks, -1))

    @cached_property
    def forest(self) -> Forest:
        return trees.grow_forest(self.adjacency, self.rewards, self.landmarks)

    def routes(self, strategy: str, ends: Indices) -> Routes:
        """`greedy` or `landmark` paths between distinct nodes whose component has a hotspot or landmark."""
        if strategy == "greedy":
            terrain = self.terrain
            return joined(
                paced(lambda part: climbing.greedy_routes(terrain, self.lookup, ends[part]), _all(ends))
            )
        forest = self.forest
        return joined(paced(lambda part: trees.landmark_routes(forest, ends[part]), _all(ends)))

    def routes_anywhere(self, strategy: str, ends: Indices, components: Indices) -> Routes:
        """Paths between any distinct, connected nodes: exact ones where there is nothing to go by."""
        roots = self.hotspots if strategy == "greedy" else self.landmarks
        guided = np.isin(components[ends[:, 0]], components[roots])
        sizes = np.empty(len(ends), np.int32)
        sizes[guided], nodes = self.routes(strategy, ends[guided])
        sizes[~guided], exact_nodes = shortest_routes(self.adjacency, ends[~guided])
        merged, is_guided = np.empty(sizes.sum(), np.int32), np.repeat(guided, sizes)
        merged[is_guided], merged[~is_guided] = nodes, exact_nodes
        return Routes(sizes, merged)


def shortest_routes(adjacency: Adjacency, ends: Indices) -> Routes:
    """Exact paths between distinct, connected nodes."""
    return joined(paced(lambda part: search.shortest_routes(adjacency, ends[part]), _all(ends)))


def baseline_routes(adjacency: Adjacency, strategy: str, ends: Indices, seed: int) -> tuple[Routes, Counts]:
    """A baseline's paths between distinct, connected nodes, empty where it gave up, and the hops it took.

    A pair's random numbers depend on the seed and its two nodes alone.
    """
    keys = draw(draw(stream(seed, strategy), ends[:, 0].astype(np.int64)), ends[:, 1].astype(np.int64))

    def walk(part: slice) -> tuple[Routes, Counts]:
        if strategy == "degree":
            return climbing.degree_routes(adjacency, ends[part], keys[part], MOST_DEGREE_HOPS)
        return walking.met_routes(
            adjacency, ends[part], keys[part], MOST_WALK_STEPS, 1 if strategy == "one-way" else 2
        )

    parts = list(paced(walk, _all(ends)))
    return joined(routes for routes, _ in parts), np.concatenate(
        [np.empty(0, np.int64), *(hops for _, hops in parts)]
    )


def joined(parts: Iterator[Routes]) -> Routes:
    """Batches of routes as one."""
    empty = np.empty(0, np.int32)
    return Routes(*(np.concatenate(column) for column in zip(Routes(empty, empty), *parts, strict=True)))


def _all(ends: Indices) -> slice:
    return slice(0, len(ends))
