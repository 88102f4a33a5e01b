"""The octal kernels on one core, beside a scalar sparse-space program in C and the crate `ogs`."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.harness import Bench
from cgtatlas.octal.game import OctalGame, octal_game

CASES = {
    "0.6": 2**20,
    "0.14": 2**20,
    "0.64": 2**20,
    "0.04": 2**17,
    "0.06": 2**17,
    "0.354": 20_126_195,
    "0.376": 4_536_507,
}
OGSOLVE = "ogsolve@0.0.7"
"""The command of the crate `ogs`, by Piotr Beling."""
_PAIRS = 3


def run(bench: Bench) -> None:
    # These compile the kernels for each width of a word of options.
    for code in ("0.106", "0.167", "0.64"):
        octal_game(code, 2**21 + 1)
    baseline, ogsolve = bench.baseline("sparse_space.c"), _ogsolve(bench)
    beside_c, beside_ogs = [], []
    for code, heaps in CASES.items():
        seconds, ratios = [], []
        for _ in range(_PAIRS):
            start = time.process_time()
            game = octal_game(code, heaps)
            status = game.status
            seconds.append(time.process_time() - start)
            ratios += [_seconds_in_c(bench, baseline, game) / seconds[-1]] if baseline else []
        what = f"{code} to {heaps:,} heaps{', proved' * (status == 'proved')}"
        bench.record(what, median(seconds), "CPU s")
        if ratios:
            beside_c.append(median(ratios))
            bench.record("  speed beside the C baseline", beside_c[-1], "times", at_least=1)
        if ogsolve:
            beside_ogs.append(_seconds_in_ogs(bench, ogsolve, game) / median(seconds))
            bench.record("  speed beside ogs", beside_ogs[-1], "times")
    if beside_c:
        bench.record("geometric mean beside C", geometric_mean(beside_c), "times", at_least=8)
    if beside_ogs:
        bench.record("geometric mean beside ogs", geometric_mean(beside_ogs), "times")


def _seconds_in_c(bench: Bench, program: Path, game: OctalGame) -> float:
    *_, largest, _, total, seconds = bench.command([program, game.code, game.heaps]).out.split(",")
    if (int(largest), int(total)) != (game.values().max(), game.values().sum()):
        raise RuntimeError(f"{game.code} differs from the baseline")
    return float(seconds)


def _ogsolve(bench: Bench) -> Path | None:
    """The one on the path, or else one that is built for this processor."""
    if found := shutil.which("ogsolve"):
        return Path(found)
    if not shutil.which("cargo"):
        bench.note("no ogs to compare with, since Rust is not installed")
        return None
    root, env = bench.folder(), os.environ | {"RUSTFLAGS": "-C target-cpu=native"}
    words = ["cargo", "install", "--quiet", OGSOLVE, "--root", str(root)]
    built = subprocess.run(words, env=env, capture_output=True, text=True, check=False)
    if built.returncode:
        bench.note(f"no ogs to compare with: {built.stderr.strip().splitlines()[-1].strip()}")
        return None
    return root / "bin/ogsolve"


def _seconds_in_ogs(bench: Bench, program: Path, game: OctalGame) -> float:
    """With the quicker of its two sparse-space methods."""
    last, seconds = game.heaps - 1, []
    for method in ("rc", "rc2"):
        result = bench.command([program, game.code, "-n", last, "-m", method])
        if not re.search(rf"nimber of {last}: {game.grundy(last)}\b", result.out, re.IGNORECASE):
            raise RuntimeError(f"{game.code} differs from ogs, which says: {result.out}")
        seconds.append(result.seconds)
    return min(seconds)
