"""One figure on demand, from the command's start to its file."""

import json
import statistics
import sys

from benchmarks.harness import Bench

_EMPTY_PLOT = """
import sys, pandas, pyarrow.parquet
from matplotlib.figure import Figure
figure = Figure()
figure.subplots()
figure.savefig(sys.argv[1])
"""


def run(bench: Bench) -> None:
    store, folder = bench.folder(), bench.folder()
    bench.cgtatlas("run", "--store", store)
    names = json.loads(bench.cgtatlas("figure", "--json").out)
    empty = [sys.executable, "-c", _EMPTY_PLOT, folder / "empty.svg"]
    baseline = statistics.median(bench.command(empty).seconds for _ in range(5))
    bench.record("a script that loads pandas and saves empty axes", baseline, "s")
    for what, flags in {
        "SVG": ["-o", folder / "a.svg"],
        "PDF, print theme, 85 mm wide": [
            "-o",
            folder / "a.pdf",
            "--theme",
            "print",
            "--size",
            "85mm",
        ],
    }.items():
        seconds = {n: bench.cgtatlas("figure", n, *flags, "--store", store).seconds for n in names}
        median, slowest = statistics.median(seconds.values()), max(seconds, key=seconds.__getitem__)
        bench.record(f"{what}: the median of {len(names)} figures", median, "s", at_most=2)
        bench.record("  as long as that script", median / baseline, "times")
        bench.record(f"  the slowest, {slowest}", seconds[slowest], "s", at_most=2)
    bench.record("facts", bench.cgtatlas("facts", "--store", store).seconds, "s")
