"""The compose file's services as plain processes on loopback, running one Prefect deployment."""

import os
import re
import secrets
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from cgtatlas import read_table
from tests.deploy.files import DEPLOY, SERVICES
from tests.processes.strangers import kind_of_server, ports_of
from tests.s3_server import CREDENTIALS, await_port, free_port


class Stack:
    """Runs each service's own command and environment, with this machine's places put in."""

    def __init__(self, folder, s3, exits):
        self.folder, self._exits = folder, exits
        self.prefect_port, self.dask_port = free_port(), free_port()
        self.password = secrets.token_hex(8)
        self._places = {
            r"\$\{PREFECT_PASSWORD.*?\}": self.password,
            r"\$\{S3_PASSWORD.*?\}": CREDENTIALS["AWS_SECRET_ACCESS_KEY"],
            r"\$\{WORKERS.*?\}": "1",
            r"http://s3:8333": s3.endpoint,
            r"0\.0\.0\.0|(?<=//)(scheduler|prefect)": "127.0.0.1",
            r"\b4200\b": str(self.prefect_port),
            r"\b8786\b": str(self.dask_port),
            r"/opt/deploy": str(DEPLOY),
            r"/tls(?!\.)": str(folder / "tls"),
            r"/tmp/prefect-ui": str(folder / "ui"),
            r"worker start": "worker start --run-once",
        }

    def _placed(self, text):
        choices = "|".join(f"(?P<p{index}>{old})" for index, old in enumerate(self._places))
        places = list(self._places.values())
        return re.sub(choices, lambda match: places[int(match.lastgroup[1:])], text)

    def start(self, service, command=None):
        settings = {name: self._placed(v) for name, v in SERVICES[service]["environment"].items()}
        here = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PREFECT_HOME": str(self.folder / service),
            "DASK_TEMPORARY_DIRECTORY": str(self.folder),
            "no_proxy": "127.0.0.1",
        }
        with (self.folder / f"{service}.log").open("a") as log:
            process = subprocess.Popen(
                [self._placed(word) for word in command or SERVICES[service]["command"]],
                env=os.environ | settings | here,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._exits.callback(self._end, process)
        return process

    def run(self, service, command=None):
        assert self.start(service, command).wait() == 0, self.log(service)

    def log(self, service):
        return (self.folder / f"{service}.log").read_text()

    @staticmethod
    def _end(process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def stack(tmp_path, s3):
    with ExitStack() as exits:
        yield Stack(tmp_path, s3, exits)


def eventually(look, is_there):
    """Prefect records tasks a little after they end."""
    deadline = time.monotonic() + 60
    while not is_there(found := look()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return found


def test_a_deployment_shows_its_study_stages_and_summary(stack, s3):
    server = stack.start("prefect")
    stack.run("setup")
    scheduler = stack.start("scheduler")
    await_port(stack.dask_port, scheduler)
    workers = stack.start("workers", [*SERVICES["workers"]["command"], "--host=127.0.0.1"])
    await_port(stack.prefect_port, server, seconds=400)
    address = f"http://127.0.0.1:{stack.prefect_port}/api"
    assert httpx.post(f"{address}/flows/filter", trust_env=False).status_code == 401
    login = ("cgtatlas", stack.password)
    with httpx.Client(base_url=address, auth=login, trust_env=False, timeout=120) as api:

        def post(path, **body):
            return api.post(path, json=body).raise_for_status().json()

        *shell, script = SERVICES["driver"]["command"]
        registering, _, working = script.partition("exec ")
        stack.run("driver", [*shell, registering])
        deployments = {found["name"]: found["id"] for found in post("/deployments/filter")}
        assert deployments.keys() == {"essays", "deep", "census"}
        asked = {"studies": ["nim"], "options": {"nim.boxes": "2:7,3:3"}}
        parent = post(f"/deployments/{deployments['essays']}/create_flow_run", parameters=asked)
        stack.run("driver", [*shell, working])

        runs = {run["id"]: run for run in post("/flow_runs/filter")}
        assert runs.pop(parent["id"])["state_type"] == "COMPLETED", stack.log("driver")
        (study,) = runs.values()
        assert api.get(f"/flows/{study['flow_id']}").json()["name"] == "nim"
        assert study["state_type"] == "COMPLETED" and study["parent_task_run_id"]
        of_study = {"flow_runs": {"id": {"any_": [study["id"]]}}}
        stages = eventually(
            lambda: [(t["name"], t["state_type"]) for t in post("/task_runs/filter", **of_study)],
            lambda found: found == [("closure", "COMPLETED")],
        )
        assert stages == [("closure", "COMPLETED")]
        (summary,) = [a for a in post("/artifacts/filter", **of_study) if a["key"] == "nim-summary"]
        assert "3 shards computed" in summary["data"] and "`nim_closure` | 4" in summary["data"]
    assert Counter(map(kind_of_server, ports_of(scheduler.pid) | ports_of(workers.pid))) == {
        "Dask": 3,
        "no pages": 2,
    }
    assert "Receive client connection" in stack.log("scheduler")
    assert len(read_table("nim_closure", s3.url("cgtatlas"))) == 4


@pytest.mark.parametrize("store", [None, "atlas"])
def test_a_store_that_the_worker_would_lose_is_refused(store):
    from cgtatlas.base.errors import InputError
    from cgtatlas.cli.deployment import atlas

    with pytest.raises(InputError, match="absolute path or an s3:// address"):
        atlas.fn(store=store)
