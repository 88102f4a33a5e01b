"""A long list of small Sylver Coinage positions: planning it, and reading its table."""

import json
import random
from collections.abc import Iterator
from itertools import islice

import pandas as pd

from benchmarks.harness import Bench, best_seconds
from cgtatlas.sylver.position import Position, spaced

COUNT = 100_000


def _by_genus() -> Iterator[Position]:
    """Every position with gcd 1. A child takes away a generator above the largest gap."""
    level = [Position((2, 3))]
    while True:
        yield from level
        level = [
            Position.from_gaps([*parent.gaps(), generator])
            for parent in level
            for generator in parent.generators
            if generator > parent.scaled_frobenius
        ]


def run(bench: Bench) -> None:
    lines = [spaced(position.generators) for position in islice(_by_genus(), COUNT)]
    random.Random(0).shuffle(lines)
    folder = bench.folder()
    lists = {"one": lines[:1], "all": lines, "one more": [*lines, "5 32"]}
    for name, listed in lists.items():
        (folder / name).write_text("\n".join(listed))

    def words(name: str) -> list[object]:
        return ["run", "sylver_solve", "--positions", folder / name, "--store", folder / "store"]

    def dry_run(name: str) -> float:
        return best_seconds(lambda: bench.cgtatlas(*words(name), "--dry-run"))

    baseline, seconds = dry_run("one"), dry_run("all")
    bench.record(f"dry run of {COUNT:,} positions", seconds, "s", at_most=3)
    bench.record("  over a dry run of one position", seconds / baseline, "times")

    solved = bench.cgtatlas(*words("all"), "--json")
    bench.record("solving them", solved.seconds, "s")
    bench.record("  shards", json.loads(solved.out)["computed"], "shards")
    bench.record("dry run with all of them stored", dry_run("all"), "s", at_most=3)
    bench.record("  and with one more in the file", dry_run("one more"), "s", at_most=3)

    table = folder / "store/tables/sylver_solutions"
    pd.read_parquet(table).to_parquet(folder / "own.parquet")
    seconds = best_seconds(lambda: pd.read_parquet(table))
    baseline = best_seconds(lambda: pd.read_parquet(folder / "own.parquet"))
    bench.record("pandas reads the table", seconds, "s", at_most=1)
    bench.record("  over one file that pandas wrote", seconds / baseline, "times")
    bench.record(
        "  its size", sum(part.stat().st_size for part in table.glob("part-*")) / 1e6, "MB"
    )
