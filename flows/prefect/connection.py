"""Connecting to Prefect: the user's server, or an embedded one for the length of a run."""

import logging
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cgtatlas.base.errors import AtlasError
from cgtatlas.base.temporary import temporary_folder
from cgtatlas.flows.progress import StoppedError
from cgtatlas.flows.study_run import AwaitFlows, FlowRunner

STARTUP_SECONDS = 300
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
}


@contextmanager
def prefect_orchestrator() -> Iterator[AwaitFlows]:
    os.environ.update(NO_TELEMETRY)
    if not os.environ.get("CGTATLAS_DEBUG"):
        for logger in ("LOGGING", "LOGGING_INTERNAL"):
            os.environ.setdefault(f"PREFECT_{logger}_LEVEL", "CRITICAL")
        # Those settings miss this logger, which warns at exit while it sends its last events.
        logging.getLogger("EventsWorker").setLevel(logging.CRITICAL)
    if os.environ.get("PREFECT_API_URL"):
        yield _await_users_server
    else:
        with _embedded_server() as orchestrator:
            yield orchestrator


def _await_users_server(stop: threading.Event) -> FlowRunner:
    from cgtatlas.flows import atlas

    atlas.check_server()
    return atlas.run_study_flow


@contextmanager
def _embedded_server() -> Iterator[AwaitFlows]:
    """Prefect's own ephemeral server would start only when first called, and outlive a kill.

    This one starts at once, in a home of its own, and ends when its standard input closes.
    """
    with (
        temporary_folder("prefect") as home,
        Path(home, "log").open("w+") as log,
    ):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PREFECT_")}
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
            server = subprocess.Popen(
                [sys.executable, "-m", "cgtatlas.flows.prefect.server", str(listener.fileno())],
                env={**environment, **NO_TELEMETRY, "PREFECT_HOME": home},
                cwd=home,
                pass_fds=[listener.fileno()],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )

        def await_server(stop: threading.Event) -> FlowRunner:
            os.environ.setdefault("PREFECT_HOME", home)
            from cgtatlas.flows import atlas

            deadline = time.monotonic() + STARTUP_SECONDS
            while not Path(home, "ready").exists():
                if stop.wait(0.05):
                    raise StoppedError
                if server.poll() is not None or time.monotonic() > deadline:
                    last_words = Path(log.name).read_text().strip().rpartition("\n")[2]
                    raise AtlasError(f"Prefect's embedded server did not start: {last_words}")
            return atlas.flow_runner_at(url)

        # A proxy could not reach this machine's loopback.
        bypassed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        os.environ["no_proxy"] = ",".join(filter(None, [bypassed, "127.0.0.1"]))
        with server:
            try:
                yield await_server
            finally:
                server.kill()
                if os.environ.get("PREFECT_HOME") == home:
                    del os.environ["PREFECT_HOME"]
