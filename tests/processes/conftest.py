import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from cgtatlas.store.address import open_location
from cgtatlas.store.verify import store_problems
from tests.processes.hold import Hold
from tests.processes.running import COMMAND, started, wait_until
from tests.stores import contents

GENUS = 31
"""Several stages, and 143 shards: three runs on two held workers let through at most 120."""
CENSUS = ["run", "sylver", "--max-genus", GENUS, "--set", "sylver.rows_genus=8", "--json"]


@pytest.fixture(scope="session")
def prefect_url(tmp_path_factory):
    """One Prefect server for many runs, which spares each the start of its own."""
    home = tmp_path_factory.mktemp("prefect")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, descriptor = listener.getsockname()[1], listener.fileno()
        words = [sys.executable, "-m", "cgtatlas.flows.prefect.server", str(descriptor)]
        env = os.environ | {"PREFECT_HOME": str(home)}
        server = subprocess.Popen(words, env=env, pass_fds=[descriptor], stdin=subprocess.PIPE)
    with server:
        wait_until(lambda: (home / "ready").exists() or server.poll() is not None)
        yield f"http://127.0.0.1:{port}/api"


@pytest.fixture
def start(prefect_url, tmp_path):
    """Start the command. It is ended with the test, if it has not ended by then."""
    with ExitStack() as stack:

        def start(*words, before=(), **env):
            env = {"PREFECT_API_URL": prefect_url, "PREFECT_HOME": tmp_path / "prefect"} | env
            return stack.enter_context(started([*before, *COMMAND, *words], **env))

        yield start


@pytest.fixture
def hold(tmp_path_factory):
    return Hold(tmp_path_factory.mktemp("hold") / "gate")


@pytest.fixture(scope="session")
def clean(build):
    """What an undisturbed census holds."""
    return contents(build("sylver", max_genus=GENUS, rows_genus=8).store)


@pytest.fixture
def finish(build, clean):
    """Run again, and check that the content is right and that no finished shard is redone."""

    def finish(store):
        location = open_location(store)
        finished = sum(path.endswith(".json") for path in location.list("shards"))
        assert finished > 0
        # With no options, since the store must know what it was asked for.
        again = build("sylver", store)
        assert again.reused == finished
        assert again.computed > 0
        assert contents(store) == clean
        assert store_problems(location) == {}

    return finish
