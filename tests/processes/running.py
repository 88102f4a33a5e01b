"""The command, and Dask's own commands, as real processes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil

from tests.s3_server import await_port, free_port

COMMAND = [sys.executable, "-m", "cgtatlas.cli"]
PATIENCE_SECONDS = 240


def wait_until(condition, pause=0.01):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)


def is_alive(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Started:
    """A process that leads a group of its own, as a terminal's job does."""

    def __init__(self, words, env, cwd=None):
        self._out, self._err = (tempfile.NamedTemporaryFile() for _ in range(2))  # noqa: SIM115
        self.process = psutil.Popen(
            list(map(str, words)),
            env={name: str(v) for name, v in (os.environ | env).items() if v is not None},
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=self._out,
            stderr=self._err,
            start_new_session=True,
        )

    @staticmethod
    def _text(file):
        return os.pread(file.fileno(), 2**24, 0).decode()

    @property
    def out(self):
        return self._text(self._out)

    @property
    def err(self):
        return self._text(self._err)

    def until(self, condition):
        wait_until(lambda: condition() or self.process.poll() is not None)
        assert self.process.poll() is None, self.err

    def status(self):
        return self.process.wait(PATIENCE_SECONDS)

    def result(self):
        assert self.status() == 0, self.err
        return json.loads(self.out)

    def failure(self):
        """The one message of a run that failed."""
        assert self.status() == 1, self.err
        assert "Traceback" not in self.err, self.err
        assert "EventsWorker" not in self.err, self.err
        (message,) = (line for line in self.err.splitlines() if line.startswith("cgtatlas:"))
        return message

    def end(self):
        with suppress(psutil.Error):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.kill()
        self.process.wait()


@contextmanager
def started(words, cwd=None, **env):
    process = Started(words, env, cwd)
    try:
        yield process
    finally:
        process.end()


@contextmanager
def dask_cluster(worker_envs, flags=()):
    """`dask scheduler` and a `dask worker` for each environment, all on loopback."""
    port, dask = free_port(), [sys.executable, "-m", "dask"]
    address = f"{'tls' if flags else 'tcp'}://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard", *flags]
    with ExitStack() as stack:
        scheduler = stack.enter_context(started([*dask, "scheduler", "--port", port, *local]))
        await_port(port, scheduler.process)
        for number, env in enumerate(worker_envs):
            alone = ["--nthreads", 1, "--no-nanny", "--name", f"w{number}"]
            stack.enter_context(started([*dask, "worker", address, *alone, *local], **env))
        scheduler.until(lambda: scheduler.err.count("Starting worker compute") == len(worker_envs))
        yield address, scheduler
