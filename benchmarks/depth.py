"""The census on two workers, as far as an hour and 50 GB of disk allow.

`python -m benchmarks.depth STORE` does that in a new store, and keeps it.
"""

import json
import sys
import tempfile
from pathlib import Path

import cgtatlas
from benchmarks.harness import Bench, disk_bytes
from cgtatlas.sylver.census.layout import GROWTH

SECONDS, DISK_BYTES = 3600, 50e9
MEMORY_TARGETS = {43: 2.5, 46: 4}
# OEIS A007323, from genus 34 to 50.
PUBLISHED = [
    *(40761087, 66687201, 109032500, 178158289, 290939807, 474851445, 774614284, 1262992840),
    *(2058356522, 3353191846, 5460401576, 8888486816, 14463633648, 23527845502, 38260496374),
    *(62200036752, 101090300128),
]


def _go_to(bench: Bench, store: Path, cache: Path, genus: int) -> float:
    words = "run", "sylver", "--max-genus", genus, "--workers", 2, "--store", store
    done = bench.cgtatlas(*words, env={"CGTATLAS_CACHE": str(cache)}, memory=True)
    bench.record(f"on to genus {genus}, whole command", done.seconds, "s")
    target = MEMORY_TARGETS.get(genus)
    bench.record("  memory over all processes", done.peak_bytes / 1e9, "GB", at_most=target)
    size, lost = disk_bytes(store, cache), cgtatlas.read_table("sylver_census", store).lost.sum()
    bench.record("  the store and the cache", size / 1e9, "GB")
    bench.record(
        "  for each lost position", size / lost, "bytes", at_most=5 if genus == 43 else None
    )
    return done.seconds


def go_deep(bench: Bench, store: Path) -> None:
    # An empty cache, so that all that the run leaves is counted.
    cache, genus = bench.folder(), 43 if bench.long else 34
    seconds = _go_to(bench, store, cache, genus)
    if bench.long:
        seconds += _go_to(bench, store, cache, genus := 46)
        while GROWTH * seconds < SECONDS and GROWTH * disk_bytes(store) < DISK_BYTES:
            seconds += _go_to(bench, store, cache, genus := genus + 1)
    bench.record(f"in all, to genus {genus}", seconds, "s")
    census = cgtatlas.read_table("sylver_census", store).set_index("genus")
    wrong = sum(
        ours != known for ours, known in zip(census.positions.loc[34:], PUBLISHED, strict=False)
    )
    bench.record("counts from genus 34 on that are not the published ones", wrong, "", at_most=0)
    for line in census.loc[34:, ["positions", "lost", "winning_moves"]].to_string().splitlines():
        bench.note(line)
    audit = bench.cgtatlas("verify", store, "--audit", 1000, "--json", memory=True)
    bench.record("verify, with an audit of 1,000 positions", audit.seconds, "s")
    bench.record("  memory", audit.peak_bytes / 1e9, "GB")
    bench.record("  confirmed", json.loads(audit.out)["audit"]["agreed"], "", at_least=1000)


def run(bench: Bench) -> None:
    go_deep(bench, bench.folder())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        go_deep(Bench(Path(scratch), True, None), Path(sys.argv[1]))
