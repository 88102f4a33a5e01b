"""Connecting to Prefect: the user's server, or an embedded one for the length of a run."""

import logging
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cgtatlas.base.environment import changed_environment, hiding_files
from cgtatlas.base.errors import AtlasError, FatalError
from cgtatlas.base.temporary import temporary_folder
from cgtatlas.flows.prefect.choice import ChosenServer, cause_of, chosen_server
from cgtatlas.flows.progress import StoppedError
from cgtatlas.flows.study_run import AwaitFlows, FlowRunner

STARTUP_SECONDS = 300
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
}
_SERVER = [sys.executable, "-P", "-m", "cgtatlas.flows.prefect.server"]
_FILES = (".env", "prefect.toml", "pyproject.toml")
_QUIET = {"PREFECT_LOGGING_LEVEL": "CRITICAL", "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL"}
PREFECT_LOGGERS = ("EventsWorker", "prefect.flow_runs", "prefect.task_runs")
"""Those settings miss the first, and all three in a program that has imported Prefect."""
_NO_PROXY = {"no_proxy": "*", "NO_PROXY": None}
"""A proxy could not reach this machine's loopback, and must not see the run's secret."""
_NO_CERTIFICATES = dict.fromkeys(["SSL_CERT_FILE", "SSL_CERT_DIR", "SSLKEYLOGFILE"])
"""Prefect loads these even for http://. Workers may need them for S3, so they hide only briefly."""


@contextmanager
def prefect_orchestrator(note: Callable[[str], None]) -> Iterator[AwaitFlows]:
    server = chosen_server(note)
    if server:
        note(f"Using {server}.")
    with _users_server(server) if server else _embedded_server() as await_flows:
        yield await_flows


def _logging_settings() -> dict[str, str]:
    if os.environ.get("CGTATLAS_DEBUG"):
        return {}
    for name in PREFECT_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return _QUIET


@contextmanager
def _users_server(server: ChosenServer) -> Iterator[AwaitFlows]:
    """The user's own variables and profile hold here, since they say how to reach it."""

    is_plain = server.url.startswith("http://")

    def await_server(stop: threading.Event) -> FlowRunner:
        try:
            with changed_environment(_NO_CERTIFICATES if is_plain else {}), hiding_files(*_FILES):
                from cgtatlas.flows.prefect import session

                settings = session.read_settings()
            session.check_server(settings)
        except Exception as error:
            cause = cause_of(error)
            raise FatalError(
                f"cannot use {server}: {cause}. To run without it, set PREFECT_API_URL to nothing"
            ) from None
        return session.flow_runner(settings)

    changes: dict[str, str | None] = {
        name: os.environ.get(name, level) for name, level in _logging_settings().items()
    }
    for name in ("PREFECT_HOME", "PREFECT_PROFILES_PATH"):
        if path := os.environ.get(name):
            changes[name] = str(Path(path).expanduser().absolute())
    if server.is_on_this_host:
        changes |= _NO_PROXY
    with changed_environment(changes | NO_TELEMETRY | {"PREFECT_API_URL": server.url}):
        yield await_server


@contextmanager
def _embedded_server() -> Iterator[AwaitFlows]:
    """Prefect's own ephemeral server would start only when first called, and outlive a kill.

    This one starts at once, in a home of its own, and ends when its standard input closes.
    """
    secret = f"cgtatlas:{secrets.token_urlsafe(32)}"
    with ExitStack() as stack:
        home = stack.enter_context(temporary_folder("prefect"))
        log = stack.enter_context(Path(home, "log").open("w+"))
        hidden = {
            name: None for name in os.environ if name.upper().startswith(("PREFECT_", "OTEL_"))
        }
        own = _NO_PROXY | NO_TELEMETRY | {"PREFECT_HOME": home}
        stack.enter_context(changed_environment({**hidden, **own}))
        with (
            socket.create_server(("127.0.0.1", 0)) as listener,
            changed_environment(_NO_CERTIFICATES),
        ):
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
            server = subprocess.Popen(
                [*_SERVER, str(listener.fileno())],
                env=os.environ | {"PREFECT_SERVER_API_AUTH_STRING": secret},
                pass_fds=[listener.fileno()],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        stack.enter_context(server)
        stack.callback(server.kill)

        def await_server(stop: threading.Event) -> FlowRunner:
            login = {"PREFECT_API_URL": url, "PREFECT_API_AUTH_STRING": secret}
            # Nobody will read this server's logs or events.
            unread = {"PREFECT_LOGGING_TO_API_ENABLED": "false"}
            with (
                changed_environment({**login, **unread, **_NO_CERTIFICATES, **_logging_settings()}),
                hiding_files(*_FILES),
            ):
                from cgtatlas.flows.prefect import session

                settings = session.read_settings()
            stack.enter_context(session.without_events())
            deadline = time.monotonic() + STARTUP_SECONDS
            while not Path(home, "ready").exists():
                if stop.wait(0.05):
                    raise StoppedError
                if server.poll() is not None or time.monotonic() > deadline:
                    last_words = Path(log.name).read_text().strip().rpartition("\n")[2]
                    raise AtlasError(f"Prefect's embedded server did not start: {last_words}")
            return session.flow_runner(settings)

        yield await_server
