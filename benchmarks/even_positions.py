"""Positions with gcd 2, against a C program that has the same three methods."""

import re
import statistics
import time

from benchmarks.harness import Bench
from cgtatlas.sylver.solver.solve import solve_sylver
from tests.sylver.unbounded.published import HARD, QUICK, SLOW

# The published positions that the C program takes, and needs about half a second or more for.
TIMED = [
    (10, 36, 44, 52),
    (10, 38, 42, 46),
    (12, 16, 20, 70, 74),
    (12, 26, 28),
    (14, 20, 46, 52),
    (14, 26, 36, 44),
    (16, 20, 34),
    (16, 20, 38, 42, 44),
    (16, 20, 46),
    (16, 22, 26, 28),
    (16, 26, 28, 30),
    tuple(range(24, 48, 2)),
]
PAIRS = 5


def _our_seconds(named: tuple[int, ...]) -> float:
    start = time.process_time()
    if solve_sylver(named).outcome != "P":
        raise RuntimeError(f"{named} is known to be lost")
    return time.process_time() - start


def _beside_c(bench: Bench) -> None:
    program = bench.baseline("even_positions.c")
    if program is None:
        return
    ratios, whole = [], []
    for named in TIMED:
        _our_seconds(named)
        pairs = []
        for _ in range(PAIRS):
            (theirs,) = re.findall(r"cpu=(\S+)", bench.command([program, *named]).out)
            pairs.append((float(theirs), _our_seconds(named)))
        theirs, ours = (statistics.median(side) for side in zip(*pairs, strict=True))
        ratios.append(theirs / ours)
        whole.append(theirs / bench.cgtatlas("sylver", *named).seconds)
        bench.record(f"{str(named)[:32]}: {ours:.2f} s, and C {theirs:.2f} s", ratios[-1], "×")
    bench.record(
        "speed beside C, geometric mean", statistics.geometric_mean(ratios), "×", at_least=3
    )
    bench.record("the same for the whole command", statistics.geometric_mean(whole), "×")


def _published(bench: Bench, positions: dict[tuple[int, ...], int | None]) -> int:
    """Under the default budget. Returns how many are left unknown."""
    left, slowest = 0, 0.0
    for named, move in positions.items():
        start = time.perf_counter()
        outcome = solve_sylver(named).outcome
        if outcome == "unknown":
            left += 1
        elif outcome != ("N" if move else "P"):
            raise RuntimeError(f"{named} is {outcome}, which contradicts what is published")
        else:
            slowest = max(slowest, time.perf_counter() - start)
    bench.record(f"the slowest that is decided, of {len(positions)} positions", slowest, "s")
    return left


def run(bench: Bench) -> None:
    _beside_c(bench)
    bench.record("left unknown", _published(bench, QUICK | SLOW), "positions", at_most=0)
    if bench.long:
        bench.record("left unknown", _published(bench, HARD), "positions")
