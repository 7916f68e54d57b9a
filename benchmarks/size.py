"""One and ten million edges: time, and the peak memory of the command and of the server."""

import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import psutil

from benchmarks.bench import GENERATED, table


def visits(bench, *words):
    """A command's seconds, and the most gigabytes that it and the server held meanwhile."""
    began, server = time.perf_counter(), psutil.Process(bench.address.pid)
    command = [sys.executable, "-m", "graphnav", *map(str, words), "--quiet"]
    child = psutil.Popen(command, env=bench.environment, cwd=bench.folder, stdout=subprocess.DEVNULL)
    peaks = np.zeros(2)
    while child.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peaks = np.maximum(peaks, [child.memory_info().rss, server.memory_info().rss])
        time.sleep(0.02)
    if child.returncode:
        raise RuntimeError(f"{words[0]} failed")
    return time.perf_counter() - began, *(peaks / 2**30).tolist()


def measure(bench, network):
    """`visits` each step of a network's life, and give the gigabytes that it took on disk once learned."""
    [(_, file)] = bench.files(network)
    pairs = np.random.default_rng(1).integers(GENERATED[network][1], size=(100_000, 2))
    np.savetxt(bench.folder / "pairs.txt", pairs, fmt="%d")
    steps = {
        "load": visits(bench, "load", file, "--name", "net"),
        "learn": visits(bench, "learn", "net"),
        "path": visits(bench, "path", "net", *pairs[0]),
        "paths, 100,000 pairs": visits(bench, "paths", "net", "pairs.txt", "--strategy", "landmark"),
    }
    disk = sum(part.stat().st_size for part in (bench.folder / "home").glob("**/databases/neo4j/**/*"))
    return steps | {"drop": visits(bench, "drop", "net", "--yes")}, disk / 2**30


def run(bench):
    bench.db.generate("ba", "warm-up", nodes=100_000).learn(pairs=10_000)
    bench.db.drop("warm-up")
    (small, small_disk), (large, large_disk) = measure(bench, "BA 1M"), measure(bench, "BA 10M")
    row = table(
        "Edges", "1 million, s", "10 million, s", "Ratio", "Python, GB (goal 4)", "Server, GB (goal 6)"
    )
    for step, (time_taken, *peaks) in large.items():
        row(step, small[step][0], time_taken, f"{time_taken / small[step][0]:.1f}×", *peaks)
    print(f"\nOn disk, learned: {small_disk:.2f} GB and {large_disk:.2f} GB.")
