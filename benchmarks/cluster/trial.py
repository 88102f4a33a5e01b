"""One census on several hosts: its store, its progress, the faults, and the comparison."""

import json
import os
import re
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.cluster.compose import Compose
from benchmarks.cluster.network import (
    PROGRAMS,
    Host,
    Network,
    Program,
    TrialError,
    UnavailableError,
    on_stop,
)
from benchmarks.harness import Bench
from cgtatlas.store.address import open_location
from cgtatlas.store.tables import table_manifest, table_names

GENUS, LONG_GENUS = 34, 38
NODES = ("node1", "node2", "node3", "node4")
OBSERVED = {
    "DASK_DISTRIBUTED__SCHEDULER__PRELOAD": repr([str(Path(__file__).with_name("observer.py"))])
}
_PATIENCE_SECONDS = 600
"""Without any sign of progress."""
_CGTATLAS = [sys.executable, "-m", "cgtatlas.cli"]
_LIST_SHARDS = """
import json, os
from cgtatlas.store.address import open_location
print(json.dumps(open_location(os.environ["CGTATLAS_STORE"]).list("shards")))
"""


@dataclass(frozen=True)
class Worker:
    """As the scheduler sees it."""

    address: str
    host: str
    memory_limit: int
    is_there: bool
    tasks: int
    finished: int


def signal_workers(host: Host, number: signal.Signals) -> None:
    """Their nannies are left alone."""
    for process in host.processes():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in process.cmdline():
                process.send_signal(number)


class Trial:
    def __init__(self, bench: Bench, network: Network, shared: Path | None) -> None:
        self.bench, self.network, self._shared = bench, network, shared
        self.compose = Compose()
        self.genus = LONG_GENUS if bench.long else GENUS
        self.census = ["sylver", "--max-genus", self.genus]
        self.nodes: list[Host] = []
        self.needed: list[Program] = []
        """The programs without which there is no point in waiting."""
        self.head = network.add("scheduler", shared)
        self._driver: Program | None = None
        self._shards, self._started_at = 0, 0.0

    def run_locally(self) -> None:
        """The tables to compare with. This also compiles the kernels that the hosts copy."""
        words = ["run", *self.census, "--store", "/tmp/local", "--workers", 2, "--json"]
        report = json.loads(self.head.run([*_CGTATLAS, *words]))
        self._shards = report["computed"]
        self.bench.record(f"census to genus {self.genus} on one host", report["seconds"], "s")
        shutil.copytree(
            self.head.disk / "cache",
            self.bench.scratch / "kernels",
            ignore=shutil.ignore_patterns("inputs"),
        )

    def start_store(self, weed: Path) -> None:
        host, compose = self.network.add("s3"), self.compose
        (host.disk / "data").mkdir()
        server = host.start("weed", [weed, *compose.command("s3")], compose.environment("s3"))
        self.needed.append(server)
        self.wait("S3", lambda: not host.attempt(compose.health_check("s3")).returncode, 0.5)
        self.head.settings |= compose.environment("setup")
        self.head.run(compose.command("setup"))
        wrong = {"AWS_SECRET_ACCESS_KEY": "not-the-password"}
        if not self.head.attempt([sys.executable, "-c", _LIST_SHARDS], wrong).returncode:
            raise TrialError("the S3 server admits a wrong password")
        bound = [line.split()[3] for line in host.run(["ss", "-Hltn"]).splitlines()]
        ports = sorted(a.rpartition(":")[2] for a in bound if not a.startswith("127."))
        what = f"ports that S3 opens to other hosts ({', '.join(ports)})"
        self.bench.record(what, len(ports), "", at_least=1, at_most=2)

    def add_node(self) -> Host:
        self.nodes.append(self.network.add(NODES[len(self.nodes)], self._shared))
        return self.nodes[-1]

    def copy_kernels(self, host: Host) -> None:
        shutil.copytree(self.bench.scratch / "kernels", host.disk / "cache")

    def start_run(self, words: Sequence[object], settings: dict[str, str]) -> Program:
        self._started_at = time.monotonic()
        self._driver = self.head.start("run", words, settings)
        self.needed.append(self._driver)
        return self._driver

    def workers(self, host: Host | None = None) -> list[Worker]:
        """All that ever joined."""
        record = self.head.disk / "workers.json"
        found = [Worker(**w) for w in json.loads(record.read_text())] if record.exists() else []
        return [worker for worker in found if not host or worker.host == host.address]

    def present(self, host: Host) -> list[Worker]:
        return [worker for worker in self.workers(host) if worker.is_there]

    def progress(self) -> float:
        """The share of the shards that the run has reported as done."""
        output = self._driver.output() if self._driver else ""
        stages = dict(re.findall(r"(?m)^sylver: (.+) (\d+)/\d+", output))
        return sum(map(int, stages.values())) / self._shards

    def wait(self, what: str, is_there: Callable[[], object], pause: float = 0.05) -> None:
        finished, since = 0, time.monotonic()
        while True:
            ended = [program for program in self.needed if program.process.poll() is not None]
            if is_there():
                return
            if ended:
                raise TrialError(f"a program ended before {what}. {ended[0].last_words()}")
            if finished != (finished := sum(worker.finished for worker in self.workers())):
                since = time.monotonic()
            if time.monotonic() - since > _PATIENCE_SECONDS:
                said = self.needed[-1].last_words()
                raise TrialError(f"waited {_PATIENCE_SECONDS} s in vain for {what}. {said}")
            time.sleep(pause)

    def reach(self, share: float) -> None:
        self.wait(f"{share:.0%} of the shards", lambda: self.progress() >= share)

    def tell(self, event: str) -> None:
        seconds = time.monotonic() - self._started_at
        self.bench.note(f"{seconds:4.0f} s, {self.progress():4.0%} of the shards: {event}")

    @contextmanager
    def holding(self, host: Host) -> Iterator[None]:
        """Stop the host's workers in the middle of a task.

        A stage is over in moments. This keeps one open, so that no fault comes too late.
        """
        signal_workers(host, signal.SIGSTOP)
        try:
            # Their last results may still be on the way to the scheduler.
            time.sleep(1)
            self.wait(f"a task for {host.name}", lambda: any(w.tasks for w in self.present(host)))
            yield
        finally:
            signal_workers(host, signal.SIGCONT)

    def hit(self, host: Host, fault: str, strike: Callable[[], object]) -> None:
        """Count the tasks that the host's workers had when struck, and never finished."""
        with self.holding(host):
            victims = {worker.address: worker for worker in self.present(host)}
            self.tell(f"{fault} on {host.name}")
            strike()

        def after() -> list[Worker]:
            return [worker for worker in self.workers(host) if worker.address in victims]

        self.wait(
            f"the scheduler noticed the {fault}",
            lambda: self._has_run_ended() or not any(worker.is_there for worker in after()),
        )
        given = sum(worker.finished + worker.tasks for worker in victims.values())
        lost = max(0, given - sum(worker.finished for worker in after()))
        self.bench.record(f"tasks lost to the {fault}", lost, "", at_least=1)

    def _has_run_ended(self) -> bool:
        return self._driver is not None and self._driver.process.poll() is not None

    def finish(self) -> None:
        driver, bench = self._driver, self.bench
        assert driver
        self.wait("the end of the run", self._has_run_ended)
        if driver.process.returncode:
            raise TrialError(f"the run failed. {driver.last_words()}")
        self.needed.remove(driver)
        seconds = time.monotonic() - self._started_at
        bench.record(f"the same on {len(self.nodes)} hosts, with the faults", seconds, "s")
        added = sum(worker.finished for worker in self.workers(self.nodes[-1]))
        bench.record("tasks finished by the added host", added, "", at_least=1)
        workers = self.workers()
        plain = sum(not worker.address.startswith("tls://") for worker in workers)
        bench.record("workers without TLS", plain, "", at_most=0)
        unlimited = sum(not worker.memory_limit for worker in workers)
        bench.record("workers without a memory limit", unlimited, "", at_most=0)
        self._report_traffic()
        self._compare()

    def _report_traffic(self) -> None:
        traffic = {host: self.network.traffic(host) for host in (*self.nodes, self.head)}
        sizes = json.loads(self.head.run([sys.executable, "-c", _LIST_SHARDS]))
        working = sum(size for path, size in sizes.items() if path.endswith(".arrow"))
        self.bench.record("working files in the store", working / 1e6, "MB")
        for host, (fetched, sent) in traffic.items():
            tasks = sum(worker.finished for worker in self.workers(host))
            what = f"  fetched by {host.name} ({tasks} tasks, {sent / 1e6:,.1f} MB sent)"
            self.bench.record(what, fetched / 1e6, "MB")

    def _compare(self) -> None:
        store, local = self.head.settings["CGTATLAS_STORE"], open_location(self.head.disk / "local")
        # `diff` trusts the manifests' hashes, so the files are first checked against those.
        self.head.run([*_CGTATLAS, "verify", "--store", store])
        found = json.loads(self.head.run([*_CGTATLAS, "diff", "/tmp/local", store, "--json"]))
        names = table_names(local)
        rows = sum(table_manifest(local, name).rows for name in names)
        what = f"tables that differ from one host's ({len(names)} tables, {rows:,} rows)"
        self.bench.record(what, len(found["tables"]), "", at_most=0)


def _weed(programs: Sequence[str]) -> Path:
    """Raises `UnavailableError` unless this machine has all that a trial needs."""
    if sys.platform != "linux" or os.geteuid():
        raise UnavailableError("it makes network namespaces, which takes Linux and root")
    weed = shutil.which(named := os.environ.get("CGTATLAS_WEED") or "weed")
    if missing := [name for name in (*PROGRAMS, "ss", "wget", *programs) if not shutil.which(name)]:
        raise UnavailableError(f"these programs are not on PATH: {', '.join(missing)}")
    if not weed:
        raise UnavailableError(
            f"there is no program {named}; put SeaweedFS's `weed` on PATH, or in CGTATLAS_WEED"
        )
    return Path(weed).resolve()


def run_trial(
    bench: Bench,
    faults: Callable[[Trial], None],
    *,
    programs: Sequence[str] = (),
    shared: Path | None = None,
) -> None:
    """`faults` starts the cluster and the run, and disturbs them."""
    trial = None
    try:
        weed = _weed(programs)
        network = Network(bench.scratch, ("scheduler", "s3", *NODES), [weed])
        with on_stop(signal.default_int_handler), closing(network):
            trial = Trial(bench, network, shared)
            trial.run_locally()
            trial.start_store(weed)
            faults(trial)
    except TrialError as error:
        if isinstance(error, UnavailableError) and trial is None:
            bench.note(f"skipped: {error}")
        else:
            bench.note(f"FAILED: {error}")
            bench.missed.append("the census on several hosts")
