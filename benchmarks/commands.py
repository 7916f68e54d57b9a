"""Every command and its API call, once each, on small and large networks of several shapes; and first runs."""

import shlex
import sys
import tempfile
from collections import defaultdict
from functools import partial

from benchmarks.bench import named_pairs, seconds, table
from graphnav.formats.reading import read_graph

NETWORKS = ("BA small", "Slashdot", "grid", "path", "star")
SMALL = NETWORKS[:1]
"""Whole-network jobs in Cypher, and `compare`, run on this one alone."""


def jobs(net, folder, pairs, small):
    """Each job's title, command line and API call, in an order in which they can run."""
    source, target = pairs[0]
    ends = shlex.join(pairs[0])
    if small:
        yield (
            "learn --pairs 5000, cypher",
            "--pairs 5000 --engine cypher",
            partial(net.learn, pairs=5000, engine="cypher"),
        )
        yield "power, cypher", "--radius 2 --engine cypher", partial(net.power, 2, engine="cypher")
        yield "compare", "", net.compare
    yield "learn", "--seed 1", net.learn
    yield "info", "", net.info
    yield "hotspots", "", net.hotspots
    yield "rewards", "", partial(net.rewards, top=20)
    yield "find", "42 --top 20", partial(net.find, 42, top=20)
    for engine in ("cypher", "memory"):
        choice = f"--engine {engine}"
        yield (
            f"walk, {engine}",
            f"{source} --steps 100 {choice}",
            partial(net.walk, source, 100, engine=engine),
        )
        for strategy in ("greedy", "landmark", "shortest"):
            call = partial(net.path, source, target, strategy, engine=engine)
            yield f"path, {strategy}, {engine}", f"{ends} --strategy {strategy} {choice}", call
        yield (
            f"paths, {len(pairs)} pairs, {engine}",
            f"pairs.txt {choice}",
            partial(net.paths, pairs, engine=engine),
        )
        yield f"ball, {engine}", f"{source} --radius 2 {choice}", partial(net.ball, source, 2, engine=engine)
    yield "path --explain", f"{ends} --explain", partial(net.explain, source, target)
    yield "evaluate", "", net.evaluate
    yield "power", "--radius 2", partial(net.power, 2)
    yield "degrees", "", net.degrees
    yield "browse", "--no-open", net.browse
    yield "report", "net.html --replace", partial(net.report, folder / "net.html", replace=True)
    yield "export", "net.csv --replace", partial(net.export, folder / "net.csv", replace=True)
    yield "refresh", "", net.refresh


def on_each_network(bench):
    cells, names = defaultdict(dict), []
    for name, file in bench.files(*NETWORKS):
        names.append(name)
        pairs = named_pairs(read_graph(file), 5)
        (bench.folder / "pairs.txt").write_text("".join(f"{source} {target}\n" for source, target in pairs))
        load = (
            seconds(partial(bench.command, "load", file, "--name", "net")),
            seconds(partial(bench.db.load, file, "twin")),
        )
        cells["load"][name] = load
        for title, words, call in jobs(bench.db["net"], bench.folder, pairs, name in SMALL):
            command = partial(bench.command, title.split()[0].rstrip(","), "net", *shlex.split(words))
            cells[title][name] = seconds(command), seconds(call)
            print(name, title, *(f"{taken:.2f}" for taken in cells[title][name]), file=sys.stderr)
        cells["drop"][name] = (
            seconds(partial(bench.command, "drop", "net", "--yes")),
            seconds(partial(bench.db.drop, "twin")),
        )
    row = table("Seconds: command / API", *names)
    for title, found in cells.items():
        row(title, *("{:.1f} / {:.2f}".format(*found[name]) if name in found else "" for name in names))


def first_runs(bench):
    """With an empty cache of compiled code for each command, and again with it filled."""
    (bench.folder / "pairs.txt").write_text("1 2\n" * 1000)
    row = table("Seconds", "First run", "Later runs")
    for words in (
        "generate ba first --nodes 2000 --replace",
        "learn first",
        "paths first pairs.txt",
        "evaluate first",
        "stability first",
        "power first --radius 2",
        "grow grown --nodes 20000 --radius 2 --replace",
        "grow grown --nodes 500 --radius 2 --replace --engine cypher",
        "list",
        "reproduce navigation figures --quick",
        "reproduce evocut figures --quick",
    ):
        with tempfile.TemporaryDirectory() as cache:
            command = partial(bench.command, *words.split(), NUMBA_CACHE_DIR=cache)
            row(f"`{words}`", seconds(command), seconds(command))


def run(bench):
    on_each_network(bench)
    first_runs(bench)
