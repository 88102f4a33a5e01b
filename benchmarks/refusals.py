"""How soon input past a limit is refused, and a long query gives its estimate."""

import subprocess
import sys
import time
from itertools import islice, product

from benchmarks.harness import Bench


def _seconds_to_first_message(*words: object) -> float:
    command = [sys.executable, "-m", "cgtatlas.cli", *map(str, words)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as query:
        next(iter(query.stderr or ()))
        query.kill()
    return time.perf_counter() - start


def run(bench: Bench) -> None:
    codes = bench.folder() / "codes.txt"
    digits = islice(product("1234567", repeat=6), 100_000)
    codes.write_text("".join(f"0.{''.join(code)}\n" for code in digits))
    cases: dict[str, list[object]] = {
        "a million moves from a heap of 10^2000": [
            "octal",
            "0.77",
            "10^2000",
            "--max-moves",
            10**6,
        ],
        "a file of 100,000 codes": ["run", "octal", "--codes", codes, "--store", bench.folder()],
        "a heap of 10^100000000": ["nim", "10^100000000", 3],
        "a sum of 199 switches": ["value", "+".join(f"{{{n * n}|0}}" for n in range(1, 200))],
        "99,999 ups, which take too many steps": ["value", "^99999"],
        "the estimate for 0.06 to 10^8 heaps": ["octal", "0.06", "--heaps", "10^8"],
    }
    # These also compile the kernels.
    baseline = min(bench.cgtatlas("octal", "0.77").seconds for _ in range(3))
    bench.cgtatlas("value", "+-1 + ^")
    bench.record("answering for Kayles", baseline, "s")
    for what, words in cases.items():
        seconds = min(_seconds_to_first_message(*words) for _ in range(3))
        bench.record(what, seconds, "s", at_most=2)
        bench.record("  over that answer", seconds / baseline, "times")
