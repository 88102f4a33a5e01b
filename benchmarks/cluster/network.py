"""Hosts as namespaces on a switch that has no route out. Each can write only to its own /tmp."""

import json
import os
import secrets
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ("ip", "unshare", "nsenter", "mount", "mountpoint", "findmnt", "bash")
INTERFACE = "eth0"
SHARED = "/tmp/shared"
_SUBNET = "10.77.0"
_LOG_LINES = 12


class TrialError(Exception):
    pass


class UnavailableError(TrialError):
    """This machine cannot make the hosts."""


@contextmanager
def on_stop(handler: Any) -> Iterator[None]:
    """For Ctrl-C, `kill` and a closed terminal."""
    with ExitStack() as restore:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _ip(*words: str) -> str:
    done = subprocess.run(["ip", *words], capture_output=True, text=True)
    if done.returncode:
        raise UnavailableError(f"`ip {' '.join(words)}` failed: {done.stderr.strip()}")
    return done.stdout


@dataclass(frozen=True)
class Program:
    """A command that was started on a host."""

    label: str
    process: subprocess.Popen[bytes]
    log: Path

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def last_words(self) -> str:
        lines = self.output().strip().splitlines()[-_LOG_LINES:]
        return "\n    ".join([f"{self.label} said:", *lines])


class Host:
    def __init__(self, name: str, address: str, disk: Path, first: psutil.Process) -> None:
        self.name, self.address, self._first = name, address, first
        self.disk = disk
        """What the host sees as /tmp."""
        self.settings = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        self.settings |= {"HOME": "/tmp/home", "CGTATLAS_CACHE": "/tmp/cache", "LANG": "C.UTF-8"}
        self._programs: list[Program] = []
        (disk / "home").mkdir(exist_ok=True)

    def _inside(self, words: Sequence[object]) -> list[str]:
        spaces = ["--net", "--mount", "--uts", "--pid"]
        enter = ["nsenter", f"--target={self._first.pid}", *spaces]
        return [*enter, "env", "--chdir=/tmp/home", *map(str, words)]

    def start(
        self, label: str, words: Sequence[object], settings: Mapping[str, str] | None = None
    ) -> Program:
        log = self.disk / f"{label}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                self._inside(words),
                env={**self.settings, **(settings or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self._programs.append(Program(f"{label} on {self.name}", process, log))
        return self._programs[-1]

    def attempt(
        self, words: Sequence[object], settings: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self._inside(words),
            env={**self.settings, **(settings or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    def run(self, words: Sequence[object], settings: Mapping[str, str] | None = None) -> str:
        done = self.attempt(words, settings)
        if done.returncode:
            said = (done.stderr or done.stdout).strip()[-2000:]
            raise TrialError(f"`{' '.join(map(str, words))}` failed on {self.name}: {said}")
        return done.stdout

    def processes(self) -> list[psutil.Process]:
        """Those that were started here, and their descendants."""
        found = self._first.children(recursive=True)
        for program in self._programs:
            if program.process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    found += psutil.Process(program.process.pid).children(recursive=True)
        return found

    def switch_off(self) -> None:
        """The kernel kills all processes of a namespace when the first one dies."""
        with suppress(psutil.NoSuchProcess):
            self._first.kill()
        for program in self._programs:
            program.process.wait()


class Network(ExitStack):
    """Closing it removes every process and namespace. It adds nothing to the machine's network."""

    def __init__(self, scratch: Path, names: Sequence[str], code: Sequence[Path]) -> None:
        super().__init__()
        self._scratch, self._prefix = scratch, f"cgtatlas-{secrets.token_hex(3)}"
        self._addresses = {name: f"{_SUBNET}.{number}" for number, name in enumerate(names, 1)}
        paths = {path.resolve() for path in (ROOT, Path(sys.prefix), Path(sys.base_prefix), *code)}
        outermost = (path for path in paths if paths.isdisjoint(path.parents))
        self._code = [str(path) for path in outermost if path.is_relative_to("/tmp")]
        self._switch = ""
        self._hosts_file = scratch / "hosts"
        known = {"localhost": "127.0.0.1", **self._addresses}
        self._hosts_file.write_text("".join(f"{known[name]} {name}\n" for name in known))

    def close(self) -> None:
        """A second Ctrl-C must not leave it half done."""
        with on_stop(signal.SIG_IGN):
            super().close()

    def _namespace(self, name: str) -> str:
        space = f"{self._prefix}-{name}"
        self.callback(subprocess.run, ["ip", "netns", "delete", space], capture_output=True)
        _ip("netns", "add", space)
        return space

    def _plug_in(self, name: str) -> str:
        if not self._switch:
            self._switch = self._namespace("switch")
            _ip("-n", self._switch, "link", "add", "switch", "up", "type", "bridge")
        space = self._namespace(name)
        cable = ["type", "veth", "peer", "name", INTERFACE, "netns", space]
        _ip("-n", self._switch, "link", "add", "name", name, *cable)
        _ip("-n", self._switch, "link", "set", "dev", name, "master", "switch", "up")
        _ip("-n", space, "address", "add", f"{self._addresses[name]}/24", "dev", INTERFACE)
        for interface in ("lo", INTERFACE):
            _ip("-n", space, "link", "set", "dev", interface, "up")
        return space

    def add(self, name: str, shared: Path | None = None) -> Host:
        """Start a host. If `shared` is given, it sees that folder as `SHARED`."""
        disk = self._scratch / name
        disk.mkdir(mode=0o700)
        spaces = ["--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"]
        script = [Path(__file__).with_name("host.sh"), name, disk, self._hosts_file, self._scratch]
        words = ["unshare", *spaces, "bash", *map(str, script), str(shared or ""), *self._code]
        # The host also ends if this process is killed, for that closes the pipe.
        holder = subprocess.Popen(
            ["ip", "netns", "exec", self._plug_in(name), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self.enter_context(holder)
        assert holder.stdout
        said: list[str] = []
        while (line := holder.stdout.readline()) != "ready\n":
            if not line:
                raise UnavailableError(f"cannot make a host: {' '.join(said)}")
            said.append(line.strip())
        (first,) = psutil.Process(holder.pid).children()
        host = Host(name, self._addresses[name], disk, first)
        self.callback(host.switch_off)
        return host

    def cut(self, host: Host) -> None:
        """At the switch, so that packets vanish and neither end is told."""
        _ip("-n", self._switch, "link", "set", "dev", host.name, "nomaster")

    def mend(self, host: Host) -> None:
        _ip("-n", self._switch, "link", "set", "dev", host.name, "master", "switch")

    def traffic(self, host: Host) -> tuple[int, int]:
        """The bytes that the host's interface has received, and sent."""
        space = f"{self._prefix}-{host.name}"
        (link,) = json.loads(_ip("-n", space, "-json", "-stats", "link", "show", INTERFACE))
        return link["stats64"]["rx"]["bytes"], link["stats64"]["tx"]["bytes"]
