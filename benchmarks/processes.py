"""Whole processes: one path, `--help`, and a million paths."""

from functools import partial

from benchmarks.bench import HERE, named_pairs, race, ratio, table

MILLION, SAMPLE = 1_000_000, 10_000


def run(bench):
    singles = []
    row = table(
        "A million pairs",
        "`graphnav paths`, s",
        "with `--json`",
        "with `--csv`",
        "`shortestPath`, s",
        "Ratio (goal 20×)",
    )
    for network in bench.networks("facebook", "Enron", "Slashdot"):
        pairs = named_pairs(network.graph(), MILLION)
        (bench.folder / "pairs.txt").write_text("".join(f"{source} {target}\n" for source, target in pairs))
        *ours, peer = race(
            *(
                partial(bench.command, "paths", network.name, "pairs.txt", *form)
                for form in ([], ["--json"], ["--csv"])
            ),
            partial(bench.peer, "shortest_paths", network=network.name, pairs=pairs[:SAMPLE]),
        )
        peer *= MILLION / SAMPLE
        row(network.name, *ours, peer, ratio(peer / max(ours), 20))
        times = race(
            partial(bench.command, "path", network.name, *pairs[0]),
            partial(bench.command, "--help"),
            partial(bench.python, HERE / "peers/one_query.py", "shortest_paths", network.name, *pairs[0]),
            runs=9,
        )
        singles.append((network.name, *times))

    row = table(
        "Seconds",
        "One-query script",
        "`graphnav path`",
        "Ratio (goal 1×, aim 2×)",
        "`--help`",
        "Ratio (goal 3×)",
    )
    for name, path, helped, script in singles:
        row(name, script, path, ratio(script / path, 1), helped, ratio(script / helped, 3))
