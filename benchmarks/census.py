"""The Sylver Coinage census: the kernel beside C, two workers beside one, and the deep runs."""

import json
import shutil
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import cgtatlas
from benchmarks.harness import Bench, best_seconds, disk_bytes
from cgtatlas.kernels.sylver.census.lanes import WIDTH
from cgtatlas.store.address import open_location
from cgtatlas.store.tables import table_manifest
from cgtatlas.sylver.census.sweep import Sweep, whole_sweep


def sweep_from_nothing(genus: int) -> Sweep:
    deque(sweep := whole_sweep(genus), maxlen=0)
    return sweep


def _record_ratio(bench: Bench, what: str, ratios: list[float], at_least: float) -> None:
    """A machine's speed drifts by more than a margin, so each ratio is of neighbouring runs."""
    bench.record(f"{what}, median", median(ratios), "times", at_least=at_least)
    bench.note("  each pair: " + ", ".join(f"{ratio:.2f}" for ratio in ratios))


def _kernel(bench: Bench) -> None:
    """Like the C program, this builds the trie of every genus and writes no file."""
    program = bench.baseline("census_trie.c")
    seconds, ratios = [], []
    for _ in range(5 if bench.long else 1):
        start = time.process_time()
        swept = sweep_from_nothing(34)
        seconds.append(time.process_time() - start)
        if program:
            _, *counts, theirs = bench.command([program, 34]).out.split()[-1].split(",")
            ours = [*swept.counts[:2].sum(axis=1), swept.winning_moves]
            if ours != list(map(int, counts)):
                raise RuntimeError(f"genus 34: the kernel counts {ours}, the C program {counts}")
            ratios.append(float(theirs) / seconds[-1])
    bench.record("kernel to genus 34, one core", median(seconds), "s")
    if ratios:
        _record_ratio(
            bench,
            f"kernel's speed over the C program's, {WIDTH} lanes",
            ratios,
            5 if WIDTH == 8 else 2.5,
        )


def _run(store: Path, genus: int, *flags: object) -> list[object]:
    return ["run", "sylver", "--max-genus", genus, "--store", store, *flags]


def _two_cores(bench: Bench) -> None:
    """What the machine allows: two virtual cores may share one real core, or one cache."""

    def sweeps(threads: int) -> None:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(sweep_from_nothing, [30] * 2))

    ratio = best_seconds(lambda: sweeps(1)) / best_seconds(lambda: sweeps(2))
    bench.record("two unrelated kernels at once, over one after the other", ratio, "times")


def _compute_seconds(bench: Bench, workers: int) -> float:
    store = bench.folder()
    done = bench.cgtatlas(*_run(store, 36, "--workers", workers, "--json"))
    shutil.rmtree(store)
    return float(json.loads(done.out)["compute_seconds"])


def _workers(bench: Bench) -> None:
    pairs = [[_compute_seconds(bench, n) for n in (1, 2)] for _ in range(15 if bench.long else 1)]
    for workers, seconds in enumerate(zip(*pairs, strict=True), 1):
        what = f"pipeline to genus 36, start-up aside, workers: {workers}"
        bench.record(what, median(seconds), "s")
    ratios = [one / two for one, two in pairs]
    _record_ratio(bench, "two workers' speed over one's", ratios, at_least=1.7)


def _full_rows(bench: Bench) -> None:
    done = bench.cgtatlas(*_run(bench.folder(), 28, "--set", "sylver.rows_genus=28"))
    bench.record("full rows to genus 28, whole command", done.seconds, "s", at_most=120)


def _genus_40(bench: Bench) -> None:
    store = bench.folder()
    done = bench.cgtatlas(*_run(store, 40), memory=True)
    bench.record("census to genus 40, whole command", done.seconds, "s", at_most=300)
    bench.record("  memory over all processes", done.peak_bytes / 1e9, "GB", at_most=8)
    lost = table_manifest(open_location(store), "sylver_lost")
    bench.record("  size of a lost position", lost.stored_bytes / lost.rows, "bytes", at_most=4)
    bench.record("  the whole store, with the trie of each genus", disk_bytes(store) / 1e9, "GB")
    census = cgtatlas.read_table("sylver_census", store)
    if program := bench.baseline("census_trie.c"):
        # It prints a header, and then starts at genus 2.
        _, *lines = bench.command([program, 40]).out.split()
        theirs = [list(map(int, line.split(",")[:4])) for line in lines]
        ours = census[["genus", "positions", "lost", "winning_moves"]].to_numpy().tolist()
        differing = sum(row != other for row, other in zip(ours[1:], theirs, strict=True))
        bench.record("  genera whose counts differ from the C program's", differing, "", at_most=0)
    for line in census.to_string(index=False).splitlines():
        bench.note(line)


def _beside_earlier(bench: Bench, genus: int) -> None:
    """Whole commands in turn, each with its kernels compiled."""
    if bench.earlier is None:
        bench.note("no other release to compare with; give its command with --earlier")
        return
    bench.command([bench.earlier, *_run(bench.folder(), 28)])
    ratios = []
    for _ in range(2):
        theirs, ours = bench.folder(), bench.folder()
        seconds = bench.command([bench.earlier, *_run(theirs, genus)]).seconds
        ratios.append(seconds / bench.cgtatlas(*_run(ours, genus)).seconds)
        bench.note(f"  the other release: {seconds:.1f} s, {disk_bytes(theirs) / 1e9:.2f} GB")
        shutil.rmtree(theirs)
    _record_ratio(bench, f"speed to genus {genus} over the other release's", ratios, at_least=1)


def run(bench: Bench) -> None:
    # Compiling is no part of any time here.
    bench.cgtatlas("run", "sylver", "--max-genus", 28, "--store", bench.folder())
    sweep_from_nothing(24)
    _kernel(bench)
    _two_cores(bench)
    _workers(bench)
    _beside_earlier(bench, 40 if bench.long else 34)
    if bench.long:
        _full_rows(bench)
        _genus_40(bench)
