"""Path quality at the default settings, and the landmark kernel against our own exact search, on one thread."""

from functools import partial
from statistics import mean

from benchmarks.bench import race, ratio, table
from graphnav.formats.reading import read_graph
from graphnav.learning.learn import walked
from graphnav.learning.learned import LearnedGraph
from graphnav.navigation.evaluation.scoring import candidates, sample_pairs
from graphnav.navigation.inputs import Inputs
from graphnav.navigation.strategies import STRATEGIES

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
    for name, file in bench.files(
        "facebook", "Enron", "GitHub", "Slashdot", "CondMat", "Gnutella", "power grid", "CAIDA"
    ):
        graph = read_graph(file, directed=False)
        totals = walked(graph)
        learned = LearnedGraph.of(graph, totals.flags, totals.rewards)
        rows, ends = candidates(Inputs.of_learned(learned), 0), sample_pairs(graph, PAIRS, 1)
        distances = rows["shortest"].find(ends).sizes - 1
        found = [
            ((rows[strategy + variant].find(ends).sizes - 1) / distances).mean()
            for strategy in ("greedy", "landmark")
            for variant in ("", "-by-degree")
        ]
        stretches.append(found)
        guided = ends[graph.components[ends[:, 0]] == graph.components[learned.hotspots[0]]]
        finders = (STRATEGIES[name].finder(rows[name].engine.inputs) for name in ("landmark", "shortest"))
        ours, exact = race(*(partial(finder, guided, 0) for finder in finders))
        timings = ours / len(guided) * 1e6, exact / len(guided) * 1e6, ratio(exact / ours, 1)
        row(name, len(learned.hotspots), *(f"{stretch:.3f}" for stretch in found), *timings)
    if stretches:
        row("Mean", "", *(f"{mean(column):.3f}" for column in zip(*stretches, strict=True)), "", "", "")
