"""The top-down solver, against the reported times of the fastest public one.

That solver is C++ and is not run here. Its times were taken on the same kind of machine.
"""

import json
import statistics
from functools import partial

from benchmarks.harness import Bench, best_seconds
from cgtatlas.sylver.solver.solve import solve_sylver

PEER_SECONDS = {(16, 23, 36): 1.4, (16, 17, 90): 1.9}
LARGE, LARGER = (16, 21, 156), (16, 33, 40, 102)


def _lose(named: tuple[int, ...], threads: int = 1) -> None:
    if solve_sylver(named, threads=threads).outcome != "P":
        raise RuntimeError(f"{named} is known to be lost")


def run(bench: Bench) -> None:
    _lose((5, 7, 8))
    bench.note("the C++ solver is not run: its times are quoted")
    for named, peer in PEER_SECONDS.items():
        seconds = best_seconds(lambda named=named: _lose(named))
        bench.record(f"solve {named}", seconds, "s")
        bench.record(f"solve {named}, over the quoted {peer} s", seconds / peer, "×", at_most=1.5)
    whole = bench.cgtatlas("sylver", 16, 23, 36)
    bench.record("cgtatlas sylver 16 23 36, the whole command", whole.seconds, "s")
    at_once = bench.cgtatlas("sylver", 5001, 5002)
    bench.record("cgtatlas sylver 5001 5002, the whole command", at_once.seconds, "s", at_most=1)
    _large(bench)
    for named in (LARGE, LARGER) if bench.long else (LARGE,):
        _threads(bench, named)


def _threads(bench: Bench, named: tuple[int, ...]) -> None:
    def seconds(threads: int) -> float:
        return best_seconds(partial(_lose, named, threads), repeats=1)

    ratios = sorted(seconds(1) / seconds(2) for _ in range(5 if named == LARGE else 3))
    what = f"the speed of two threads on {named}: {ratios[0]:.2f} to {ratios[-1]:.2f}"
    bench.record(what, statistics.median(ratios), "×", at_least=1.6)


def _large(bench: Bench) -> None:
    """Medians of runs that take turns: one thread, two, and any earlier release."""
    words = (*LARGE, "--seconds", 600, "--json")
    runs = {
        "one thread": partial(bench.cgtatlas, "sylver", *words),
        "two threads": partial(bench.cgtatlas, "sylver", *words, "--threads", 2),
    }
    if bench.earlier:
        bench.command([bench.earlier, "sylver", 5, 7])
        runs["the earlier release"] = partial(bench.command, [bench.earlier, "sylver", *words])
    rounds = [[run().seconds for run in runs.values()] for _ in range(5 if bench.long else 1)]
    alone, *others = (statistics.median(times) for times in zip(*rounds, strict=True))
    bench.record(f"cgtatlas sylver {LARGE}, the whole command", alone, "s")
    bench.record("the speed of two threads, with start-up", alone / others[0], "×")
    if bench.earlier:
        bench.record("the speed beside the earlier release", others[1] / alone, "×", at_least=1)
    for name, run in runs.items():
        measured = run(memory=True)
        if json.loads(measured.out)["outcome"] != "P":
            raise RuntimeError(f"{LARGE} is known to be lost")
        most = None if "earlier" in name else 250
        bench.record(f"peak memory, {name}", measured.peak_bytes / 1e6, "MB", at_most=most)
