"""Random faults strike the census, which must end with the same tables and redo no shard."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import Bench

SEED = 1
_IN_OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def has_own_mounts() -> bool:
    """The disk that fills is a small tmpfs, which only the soak's processes see."""
    trial = [*_IN_OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", "/mnt"]
    return (
        bool(shutil.which("unshare")) and not subprocess.run(trial, capture_output=True).returncode
    )


def soak_command(folder: Path, faults: int, seed: int) -> list[object]:
    """It prints a `Tally` as JSON."""
    return [*_IN_OWN_MOUNTS, sys.executable, "-m", "benchmarks.soak", folder, faults, seed]


def run(bench: Bench) -> None:
    if not has_own_mounts():
        bench.note("left out: this system gives a process no mounts of its own")
        return
    faults = 200 if bench.long else 24
    measured = bench.command(soak_command(bench.folder(), faults, SEED))
    tally = json.loads(measured.out)
    bench.record(
        "faults that hit work in progress", sum(tally["hits"].values()), "", at_least=faults
    )
    for kind, count in sorted(tally["hits"].items()):
        bench.record(f"  {kind}", count, "")
    bench.record("  of them all, while tables were committed", tally["in_commits"], "")
    bench.record("censuses finished", tally["censuses"], "")
    bench.record("shards computed", tally["computed"], "shards")
    bench.record("  again, after a bit of their own was flipped", tally["mended"], "shards")
    bench.record("  again, though finished and whole", len(tally["redone"]), "shards", at_most=0)
    bench.record("tables unlike an undisturbed run's", len(tally["wrong"]), "tables", at_most=0)
    bench.record("time", measured.seconds, "s")
