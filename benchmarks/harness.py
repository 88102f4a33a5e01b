"""What every benchmark uses: whole commands measured from outside, and a line for each result."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

_SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Measured:
    seconds: float
    peak_bytes: int
    """Over all the command's processes, with each shared page counted once."""
    out: str


def _memory_of_tree(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                memory = member.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total


def disk_bytes(*folders: Path) -> int:
    """The blocks that they take. Hard links count once."""
    found = (path.lstat() for folder in folders for path in folder.rglob("*"))
    return sum({status.st_ino: 512 * status.st_blocks for status in found}.values())


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least wall time of several calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@dataclass
class Bench:
    scratch: Path
    long: bool
    """Whether to include the runs that take minutes."""
    baselines: Path | None
    earlier: Path | None = None
    """The command `cgtatlas` of another release, to compare with."""
    missed: list[str] = field(default_factory=list)

    def folder(self) -> Path:
        """A new empty folder, removed when the benchmark ends."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def baseline(self, source: str) -> Path | None:
        """The compiled C program of that name, or None, with a note, if it was not given."""
        if self.baselines is None or not (self.baselines / source).is_file():
            self.note(f"no {source} to compare with; give its folder with --baselines")
            return None
        program = self.scratch / Path(source).stem
        flags = ["-O3", "-march=native", "-o", str(program)]
        subprocess.run(["gcc", *flags, str(self.baselines / source), "-lm"], check=True)
        return program

    def command(
        self, words: Sequence[object], *, env: Mapping[str, str] | None = None, memory: bool = False
    ) -> Measured:
        """Run a command to its end. Sampling `memory` takes a little of the machine."""
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            start, peak = time.perf_counter(), 0
            process = subprocess.Popen(
                list(map(str, words)), stdout=out, stderr=err, env={**os.environ, **(env or {})}
            )
            while memory and process.poll() is None:
                peak = max(peak, _memory_of_tree(psutil.Process(process.pid)))
                time.sleep(_SAMPLE_SECONDS)
            status = process.wait()
            seconds = time.perf_counter() - start
            out.seek(0)
            err.seek(0)
            if status:
                raise RuntimeError(f"{words} failed: {err.read()[-2000:]}")
            return Measured(seconds, peak, out.read())

    def cgtatlas(
        self, *words: object, env: Mapping[str, str] | None = None, memory: bool = False
    ) -> Measured:
        """Run our command. `run --json` reports `compute_seconds`, which leaves start-up out."""
        return self.command([sys.executable, "-m", "cgtatlas.cli", *words], env=env, memory=memory)

    def record(
        self,
        what: str,
        value: float,
        unit: str,
        *,
        at_most: float | None = None,
        at_least: float | None = None,
    ) -> None:
        """Print one result beside its target."""
        is_met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
        bounds = {"at most": at_most, "at least": at_least}
        target = ", ".join(f"{word} {b:g}" for word, b in bounds.items() if b is not None)
        verdict = f"{target}: {'met' if is_met else 'MISSED'}" if target else ""
        figure = f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
        print(f"  {what:<66} {figure:>9} {unit:<8} {verdict}".rstrip(), flush=True)
        if not is_met:
            self.missed.append(what)

    def note(self, text: str) -> None:
        print(f"  {text}", flush=True)
