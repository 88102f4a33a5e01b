"""The default run from nothing, again, and one genus further; and how soon a command answers."""

import json
import os
import signal
import subprocess
import sys
import time

from benchmarks.harness import Bench


def _seconds_to_interrupt(bench: Bench) -> float:
    store = bench.folder()
    words = [sys.executable, "-m", "cgtatlas.cli", "run", "sylver", "--max-genus", "38"]
    with subprocess.Popen(
        [*words, "--store", store], stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        next(line for line in run.stderr or () if "genus 34" in line)
        start = time.perf_counter()
        os.killpg(run.pid, signal.SIGINT)
        # This also waits for every child that holds the pipe.
        run.communicate()
    return time.perf_counter() - start


def run(bench: Bench) -> None:
    cold = {"CGTATLAS_CACHE": str(bench.folder())}
    words = ["run", "--json", "--store", bench.folder()]

    first = bench.cgtatlas(*words, env=cold)
    bench.record("default run, with nothing compiled", first.seconds, "s", at_most=30)
    bench.record("  shards computed", json.loads(first.out)["computed"], "shards")

    again = min((bench.cgtatlas(*words, env=cold) for _ in range(3)), key=lambda run: run.seconds)
    bench.record("the same run again", again.seconds, "s", at_most=2)
    bench.record("  shards computed", json.loads(again.out)["computed"], "shards", at_most=0)
    bench.record("  faster than the first by", first.seconds / again.seconds, "times")

    further = bench.cgtatlas(*words, "--max-genus", 31, env=cold)
    result = json.loads(further.out)
    others = result["computed"] - result["studies"]["sylver"]["computed"]
    bench.record("one genus further", further.seconds, "s", at_most=6)
    bench.record("  shards of the census computed", result["computed"] - others, "shards")
    bench.record("  shards of other studies computed", others, "shards", at_most=0)
    bench.record("  figures drawn", result["figures"]["drawn"], "figures")

    help_seconds = min(bench.cgtatlas("--help").seconds for _ in range(5))
    bench.record("--help", help_seconds, "s", at_most=0.5)
    bench.record(
        "from Ctrl-C to the last process's end", _seconds_to_interrupt(bench), "s", at_most=5
    )

    if bench.long:
        store = bench.folder()
        deep = bench.cgtatlas("run", "--profile", "deep", "--store", store, memory=True)
        bench.record("deep profile, with figures and claims", deep.seconds, "s")
        bench.record("  memory over all processes", deep.peak_bytes / 1e9, "GB")
