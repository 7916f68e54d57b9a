"""Path quality at the default settings, and the landmark kernel against our own exact search, on one thread."""

from functools import partial
from statistics import mean

from benchmarks.bench import REAL, race, ratio, table
from graphnav.engines.memory import search, trees
from graphnav.formats.reading import read_graph
from graphnav.navigation.evaluation import sample_pairs
from graphnav.navigation.learning import walked
from graphnav.navigation.navigator import Guide, shortest_routes

PAIRS = 100_000


def run(bench):
    stretches = []
    titles = (
        "Hotspots",
        "`greedy`",
        "by degree",
        "`landmark`",
        "by degree",
        "`landmark`, µs",
        "Exact, µs",
        "Ratio (goal 1×)",
    )
    row = table("Stretch", *titles)
    for name, file in bench.files(*REAL):
        graph = read_graph(file)
        tally = walked(graph)
        guide = Guide.of(graph, tally.flags, tally.rewards)
        guides = guide, Guide.by_degree(graph, len(guide.hotspots))
        ends = sample_pairs(graph, PAIRS, 1)
        distances = shortest_routes(graph.adjacency, ends).sizes - 1
        found = [
            ((one.routes_anywhere(strategy, ends, graph.components).sizes - 1) / distances).mean()
            for strategy in ("greedy", "landmark")
            for one in guides
        ]
        stretches.append(found)
        guided = ends[graph.components[ends[:, 0]] == graph.components[guide.landmarks[0]]]
        ours, exact = race(
            partial(trees.landmark_routes, guide.forest, guided),
            partial(search.shortest_routes, graph.adjacency, guided),
        )
        timings = ours / len(guided) * 1e6, exact / len(guided) * 1e6, ratio(exact / ours, 1)
        row(name, len(guide.hotspots), *(f"{stretch:.3f}" for stretch in found), *timings)
    if stretches:
        row("Mean", "", *(f"{mean(column):.3f}" for column in zip(*stretches, strict=True)), "", "", "")
