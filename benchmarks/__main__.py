"""Run the benchmarks on a fresh Neo4j with GDS, and print their tables as Markdown.

python -m benchmarks [PART…]
"""

import importlib
import sys

from benchmarks.bench import Bench

PARTS = (
    "loading",
    "updating",
    "learning",
    "paths",
    "routes",
    "indexing",
    "processes",
    "growth",
    "attachment",
    "brokers",
    "quality",
    "commands",
    "size",
)


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()!r}. Choose from {', '.join(PARTS)}.")
    for part in parts:
        with Bench.started() as bench:
            print(f"\n## {part}\n", flush=True)
            importlib.import_module(f"benchmarks.{part}").run(bench)


main(sys.argv[1:] or PARTS)
