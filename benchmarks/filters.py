"""One genus out of a deep census, beside the same genus out of a census that ends there."""

from benchmarks.harness import Bench, best_seconds
from cgtatlas import read_table

GENUS = 30


def _seconds(store: object, **how: object) -> float:
    return best_seconds(lambda: read_table("sylver_lost", store, **how))


def run(bench: Bench) -> None:
    depth = 40 if bench.long else 36
    shallow, deep = bench.folder(), bench.folder()
    for store, genus in ((shallow, GENUS), (deep, depth)):
        bench.cgtatlas("run", "sylver", "--max-genus", genus, "--store", store)
    seconds = _seconds(deep, filters={"genus": GENUS})
    bench.record(f"the lost positions of genus {GENUS}, from genus {depth}", 1000 * seconds, "ms")
    alone = _seconds(shallow, filters={"genus": GENUS})
    bench.record(f"  against a store of genus {GENUS}", seconds / alone, "times", at_most=2)
    bench.record("  faster than the whole table by", _seconds(deep) / seconds, "times")
