"""Long octal sequences in the study: their memory, their use of workers, and the longest proofs."""

import heapq
import json
from collections import defaultdict
from pathlib import Path
from statistics import median

import cgtatlas
from benchmarks.harness import Bench, Measured, disk_bytes
from cgtatlas.store.address import open_location
from cgtatlas.store.shards import StoredShards

SUM_OF_0_167 = 3_699_552_591
"""Of the values of heaps 0 to 2^28, by rogalski-wmii-uni-lodz-pl/octal."""
_BARRIER_SECONDS = 0.05
"""For Prefect and the plan between two stages."""


def run(bench: Bench) -> None:
    _study(bench, "--codes", "0.106 0.167 0.6", "--heaps", 2**21)
    _workers(bench)
    if bench.long:
        _memory(bench)
        _deep_profile(bench)


def _study(bench: Bench, *words: object, memory: bool = False) -> tuple[Path, Measured]:
    store = bench.folder()
    return store, bench.cgtatlas("run", "octal", *words, "--store", store, "--json", memory=memory)


def _compute_seconds(result: Measured) -> float:
    return float(json.loads(result.out)["compute_seconds"])


def _workers(bench: Bench) -> None:
    for heaps, kept, pairs, target in ((2**24, 2**26, 5, 1.6), (2**25, 0, 1, None)):
        words, runs = ("--codes", "0.6", "--heaps", heaps, "--kept-heaps", kept), []
        for _ in range(pairs):
            _, alone = _study(bench, *words, "--workers", 1)
            store, shared = _study(bench, *words, "--workers", 2)
            runs.append((alone, shared))
        one = median(_compute_seconds(alone) for alone, _ in runs)
        bench.record(
            f"0.6 to {heaps:,} heaps, {'all' if kept else 'none'} kept: one worker", one, "s"
        )
        gains = (_compute_seconds(alone) / _compute_seconds(shared) for alone, shared in runs)
        bench.record("  speed on two", median(gains), "times", at_least=target)
        gains = (alone.seconds / shared.seconds for alone, shared in runs)
        bench.record("  with the start of the command", median(gains), "times")
        for workers in (2, 64):
            bench.record(f"  projected for {workers}", one / _projected(store, workers), "times")
        guessing = sum(s.cpu_seconds for s in _shards(store) if s.compute.endswith("scout"))
        bench.record("  the bound that the guesses set", one / guessing, "times")


def _shards(store: Path) -> list:
    return list(StoredShards(open_location(store), "octal").manifests().values())


def _projected(store: Path, workers: int) -> float:
    """The stages one after another, each with its longest shards first."""
    stages = defaultdict(list)
    for shard in _shards(store):
        stages[shard.stage].append(shard.cpu_seconds)
    total = 0.0
    for seconds in stages.values():
        ends = [0.0] * workers
        for shard_seconds in sorted(seconds, reverse=True):
            heapq.heapreplace(ends, ends[0] + shard_seconds)
        total += max(ends) + _BARRIER_SECONDS
    return total


def _memory(bench: Bench) -> None:
    for code, heaps, most in (
        ("0.104", 420_000_000, 1),
        ("0.167", 2**30, 2),
        ("Grundy", 2**26, None),
    ):
        store, result = _study(bench, "--codes", code, "--heaps", heaps, memory=True)
        (row,) = cgtatlas.read_table("octal_survey", store).itertuples()
        bench.record(f"{code} to {row.heaps:,} heaps, {row.status}", result.seconds, "s")
        bench.record("  memory over all processes", result.peak_bytes / 1e9, "GB", at_most=most)
        bench.cgtatlas("gc", "--store", store)
        bench.record("  disk", disk_bytes(store) / 1e6, "MB")
        if code == "0.167":
            start = cgtatlas.read_octal_game(code, store, heaps=2**28 + 1)
            if start.statistics["value_sum"] != SUM_OF_0_167:
                raise RuntimeError("0.167 differs from its published sum")
        if code == "Grundy":
            game = cgtatlas.read_octal_game(code, store)
            found = row.zero_count, row.rare_count, row.last_rare_heap
            late = game.grundy(48_399_022), game.grundy(7_250_049)
            if (found, late) != ((42, 1286, 48_399_022), (259, 256)):
                raise RuntimeError("Grundy's game differs from its published values")


def _deep_profile(bench: Bench) -> None:
    store, result = _study(bench, "--profile", "deep", memory=True)
    games = cgtatlas.read_table("octal_survey", store)
    bench.record(f"deep profile, {len(games):,} codes", result.seconds, "s")
    bench.record("  memory over all processes", result.peak_bytes / 1e9, "GB")
    reached = games.query("published_heaps_for_proof <= heaps")
    ours, theirs = (
        reached[[f"{prefix}{name}" for name in ("preperiod", "period", "heaps_for_proof")]]
        for prefix in ("", "published_")
    )
    is_proved = set(reached.status) == {"proved"} and {"0.054", "0.104", "0.454"} <= {*reached.code}
    if not (is_proved and (ours.to_numpy() == theirs.to_numpy()).all()):
        raise RuntimeError("the deep profile differs from the published periods")
    left = games.query("published_period > 0 and status != 'proved'").code.tolist()
    bench.note(f"it proves the published periods of {len(reached)} codes, and leaves {left}")
