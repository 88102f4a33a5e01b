import json
import os
import shutil
import sys
from dataclasses import dataclass
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from cgtatlas.base.resources import collect_garbage_rarely
from cgtatlas.cli.main import main
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.prefect.connection import NO_TELEMETRY
from cgtatlas.flows.study_run import no_orchestrator
from tests.s3_server import CREDENTIALS, s3_server
from tests.stores import DefaultStore, build_study

# Whatever the developer has set up, tests reach only the servers that they start.
for name in list(os.environ):
    if name.startswith(("AWS_", "PREFECT_", "DASK_", "SLURM_", "CGTATLAS_STORE")):
        del os.environ[name]
os.environ.update(CREDENTIALS | NO_TELEMETRY | {"PREFECT_PROFILES_PATH": os.devnull})

collect_garbage_rarely()

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    """A Dask cluster of two processes."""
    with connect(Cluster(workers=2)) as client:
        yield client


@pytest.fixture(scope="session")
def build(client, tmp_path_factory):
    """Run one study into a store, by default a new one."""
    folder, numbers = tmp_path_factory.mktemp("stores"), count()

    def build(study, store=None, **options):
        return build_study(client, study, store or folder / str(next(numbers)), **options)

    return build


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A folder that all test processes see."""
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if os.environ.get("PYTEST_XDIST_WORKER") else folder


@pytest.fixture(scope="session")
def stored(client, shared_folder):
    return DefaultStore(client, shared_folder / "default-store")


@pytest.fixture(scope="session")
def s3():
    with s3_server() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@dataclass
class Answer:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process."""

    def cli(*words):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["cgtatlas", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Answer(ended.value.code, *capsys.readouterr())

    return cli


@pytest.fixture
def shared_cluster(client, monkeypatch):
    """Commands use the session's cluster. Starting one, and Prefect, is tested with processes."""
    run = engine.run
    monkeypatch.setattr(
        engine, "run", lambda job, watcher, *_: run(job, watcher, no_orchestrator, client)
    )
