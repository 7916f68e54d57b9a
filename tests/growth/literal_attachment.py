"""The attachment rules in NetworkX: each snapshot is a graph, and every ball is searched afresh."""

import math
from collections import Counter, defaultdict
from heapq import nlargest
from statistics import fmean, stdev

import networkx as nx
from scipy.optimize import minimize_scalar


def measure(graph, radius):
    """For each proportional rule: every node's power, and the nodes to which it sends its newcomers."""
    power, shells = defaultdict(dict), defaultdict(dict)
    for node in graph:
        distance = nx.single_source_shortest_path_length(graph, node, radius)
        for k in range(radius + 1):
            cut = list(nx.edge_boundary(graph, [other for other in distance if distance[other] <= k]))
            power[k][node] = len(cut)
            shells[f"power-{k}" if k else "degree", k][node] = {node}
            if k:
                shells[f"model-b-{k}", k][node] = {inside for inside, _ in cut}
                shells[f"model-b-{k}-sphere", k][node] = {other for other in distance if distance[other] == k}
    return {name: (power[k], shell) for (name, k), shell in shells.items()}


def ratios_of(measured, target, links):
    """Each rule's probability of a target over the uniform one. Nodes are in order of arrival."""
    yield "uniform", 1
    for name, (power, shell) in measured.items():
        drawn = {node: weight for node, weight in power.items() if weight}
        strongest = dict.fromkeys(nlargest(links, drawn, key=power.get), 1)
        for rule, leaders in [(name, drawn), (f"{name}-max", strongest)]:
            share = sum(
                weight / len(shell[node]) for node, weight in leaders.items() if target in shell[node]
            )
            yield rule, share / sum(leaders.values()) * len(power) if leaders else 1


def replay(rows, radius, snapshots=None):
    """From (node, node, time) rows: for each newcomer its time, and each rule's ratios to uniform choice."""
    first, arrival = {}, {}
    for a, b, time in sorted(rows, key=lambda row: row[2]):
        if a != b:
            first.setdefault((min(a, b), max(a, b)), time)
            arrival.setdefault(a, time)
            arrival.setdefault(b, time)
    start_ends = list(first.values())[len(first) // 10]
    choices = [
        (time, newcomer, target)
        for edge, time in first.items()
        for newcomer, target in (edge, edge[::-1])
        if arrival[target] < arrival[newcomer] == time >= start_ends
    ]
    places = (
        range(len(choices))
        if snapshots is None
        else [i * len(choices) // snapshots for i in range(snapshots)]
    )
    moments = {choices[place][0] for place in places}
    links = Counter(newcomer for _, newcomer, _ in choices)
    newcomers, taken_at = {}, None
    for time, newcomer, target in choices:
        if time in moments and time != taken_at:
            graph = nx.Graph()
            graph.add_nodes_from(
                sorted((n for n in arrival if arrival[n] < time), key=lambda n: (arrival[n], n))
            )
            graph.add_edges_from(edge for edge, made in first.items() if made < time)
            measured, taken_at = measure(graph, radius), time
        if target in graph:
            ratios = newcomers.setdefault(newcomer, (time, defaultdict(list)))[1]
            for rule, ratio in ratios_of(measured, target, links[newcomer]):
                ratios[rule].append(ratio)
    return list(newcomers.values())


def gains(rows, radius, snapshots=None):
    """Each rule's gain, and the two ends of its confidence interval."""
    newcomers = replay(rows, radius, snapshots)
    times = [time for time, _ in newcomers]
    cut = min(map(times.index, dict.fromkeys(times)), key=lambda place: abs(place - 0.7 * len(times)))
    return {rule: _gain([ratios[rule] for _, ratios in newcomers], cut) for rule in newcomers[0][1]}


def _gain(ratios, cut):
    def logs(share, newcomers):
        return [fmean(math.log(1 - share + share * ratio) for ratio in own) for own in newcomers]

    fit = minimize_scalar(
        lambda share: -sum(logs(share, ratios[:cut])), bounds=(0, 0.99), options={"xatol": 1e-7}
    )
    later = logs(fit.x if -fit.fun > math.log(cut) / 2 and fit.x >= 0.0099 else 0, ratios[cut:])
    return [math.exp(fmean(later) + side * 1.96 * stdev(later) / len(later) ** 0.5) for side in (0, -1, 1)]
