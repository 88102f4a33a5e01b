"""Comparing two censuses, reading a release in place, and pooling two groups' work."""

import json
import os
import shutil

from benchmarks.harness import Bench


def run(bench: Bench) -> None:
    _compare(bench, 40 if bench.long else 30)
    _pool(bench)


def _compare(bench: Bench, genus: int) -> None:
    old, new, releases = bench.folder(), bench.folder() / "new", bench.folder()
    bench.cgtatlas("run", "sylver", "--max-genus", genus, "--store", old)
    shutil.copytree(old, new, copy_function=os.link, ignore=shutil.ignore_patterns(".*"))
    bench.cgtatlas("run", "sylver", "--max-genus", genus + 1, "--store", new)
    bench.cgtatlas("publish", releases, "--version", "1", "--store", new)
    release, bare = releases / "1", releases / "bare"
    shutil.copytree(release, bare, copy_function=os.link, ignore=shutil.ignore_patterns("seed"))
    whole = bench.cgtatlas("verify", release).seconds
    bench.record(f"verify, the release of genus {genus + 1}", whole, "s")
    for what, place in {"store": new, "release": release, "release without seed/": bare}.items():
        seconds = bench.cgtatlas("diff", old, place).seconds
        peak = bench.cgtatlas("diff", old, place, memory=True).peak_bytes
        bench.record(f"diff from genus {genus} to the next {what}: time", seconds, "s")
        bench.record("  beside verify", seconds / whole, "times")
        bench.record("  memory", peak / 1e6, "MB", at_most=1000)
    first = bench.cgtatlas("table", "sylver_lost", "--limit", 5, "--store", release).seconds
    bench.record("the first lost positions of that release, beside verify", first / whole, "times")


def _pool(bench: Bench) -> None:
    def store_of(genus: int, codes: str) -> tuple[object, float]:
        store = bench.folder()
        words = ["run", "sylver", "octal", "--max-genus", genus, "--codes", codes, "--store", store]
        return store, bench.cgtatlas(*words).seconds

    (one, _), (other, _) = store_of(32, "two-digit"), store_of(30, "three-digit")
    both, seconds = store_of(32, "two-digit three-digit")
    for way, (store, source) in {"one way": (one, other), "the other": (other, one)}.items():
        target = shutil.copytree(store, bench.folder() / "pooled")
        seeding = bench.cgtatlas("seed", source, "--store", target, "--json")
        differing = json.loads(bench.cgtatlas("diff", target, both, "--json").out)["tables"]
        bench.record(f"pooling two stores {way}: time", seeding.seconds, "s")
        bench.record("  beside one run for both", seeding.seconds / seconds, "times")
        bench.record("  computed", json.loads(seeding.out)["computed"], "shards", at_most=0)
        bench.record("  unlike that run's", len(differing), "tables", at_most=0)
