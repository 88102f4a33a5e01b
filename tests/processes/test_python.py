"""`cgtatlas.run` in a script, a notebook and a flow, and on the user's own cluster."""

import os
import shutil
import sys

import httpx
import numpy as np
import psutil
import pytest
from jupyter_client.manager import start_new_kernel

import cgtatlas
from tests.plugins.conftest import EXAMPLES
from tests.processes.hold import FREE_SHARDS
from tests.processes.running import PATIENCE_SECONDS, dask_cluster, is_alive, started, wait_until

SCRIPT = """
import json, logging, os, sys
import cgtatlas

with open("starts", "a") as file:
    file.write("once")
logging.basicConfig(filename="log", filemode="w", level=logging.INFO, format="%(message)s")
before = dict(os.environ), os.getcwd()
first = cgtatlas.run("sylver", max_genus=6, store="atlas", workers=1)
second = cgtatlas.run("sylver", "pairs", max_genus=7, plugins="pairs.py", workers=1, progress=False)
idle = cgtatlas.run("sylver")
logging.info("still logging")

from prefect.settings import get_current_settings

settings = get_current_settings()
print(json.dumps({
    "computed": [run.computed for run in (first, second, idle)],
    "is_unchanged": before == (dict(os.environ), os.getcwd()),
    "prefect": [settings.api.url, str(settings.home), settings.logging.level],
}))
"""


@pytest.fixture
def script(tmp_path):
    def script(text, **env):
        noisy = (
            (EXAMPLES / "pairs.py")
            .read_text()
            .replace("    return [{", "    print(1)\n    return [{")
        )
        (tmp_path / "pairs.py").write_text(noisy)
        (tmp_path / "script.py").write_text(text)
        env = {"PREFECT_HOME": tmp_path / "prefect"} | env
        return started([sys.executable, "script.py"], cwd=tmp_path, **env)

    return script


def test_twice_in_a_script_without_a_guard_which_keeps_its_settings(script, tmp_path):
    with script(SCRIPT) as program:
        assert program.result() == {
            "computed": [15, 8, 0],
            "is_unchanged": True,
            "prefect": [None, str(tmp_path / "prefect"), "INFO"],
        }
        assert "sylver: totals 3/3" in program.err and "pairs: count" not in program.err
        assert "Flow run" not in program.err
    assert (tmp_path / "starts").read_text() == "once"
    assert (tmp_path / "log").read_text().endswith("still logging\n")
    assert len(cgtatlas.read_table("sylver_census", tmp_path / "atlas")) == 7


FLOW = """
import json
import cgtatlas
from prefect import flow

@flow(name="FLOW_NAME")
def mine():
    computed = cgtatlas.run("nim", boxes="2:3", workers=1).computed
    try:
        cgtatlas.run("nim", plugins="broken.py")
    except cgtatlas.AtlasError as error:
        return computed, error.report.reused

open("broken.py", "w").write("1 / 0")
print(json.dumps(mine()))
"""


def test_as_a_subflow(script, prefect_url, tmp_path):
    def read(kind, **filters):
        return httpx.post(f"{prefect_url}/{kind}/filter", json=filters, trust_env=False).json()

    def subflows(run):
        found = read("flow_runs", flow_runs={"parent_flow_run_id": {"any_": [run["id"]]}})
        names = {flow["id"]: flow["name"] for flow in read("flows")}
        found.sort(key=lambda run: run["start_time"])
        return [(names[run["flow_id"]], run["state_type"], subflows(run)) for run in found]

    with script(FLOW.replace("FLOW_NAME", tmp_path.name), PREFECT_API_URL=prefect_url) as program:
        assert program.result() == [2, 2]
    (mine,) = read("flow_runs", flows={"name": {"any_": [tmp_path.name]}})
    assert subflows(mine) == [
        ("cgtatlas", "COMPLETED", [("nim", "COMPLETED", [])]),
        ("cgtatlas", "FAILED", []),
    ]


OWN_THREADS = {
    "processes": False,
    "protocol": "tcp://",
    "threads_per_worker": 3,
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
}


@pytest.fixture
def notebook(tmp_path, hold):
    environment = os.environ | {name: str(value) for name, value in hold.env.items()}
    environment |= {"PREFECT_HOME": str(tmp_path / "prefect"), "IPYTHONDIR": str(tmp_path)}
    manager, kernel = start_new_kernel(cwd=tmp_path, env=environment)
    yield manager, kernel
    kernel.stop_channels()
    manager.shutdown_kernel(now=True)


def cell(kernel, code):
    """The value of the cell, as the notebook shows it."""
    messages = []
    reply = kernel.execute_interactive(code, timeout=PATIENCE_SECONDS, output_hook=messages.append)
    assert reply["content"]["status"] == "ok", reply["content"]
    shown = [m["content"]["data"] for m in messages if m["msg_type"] == "execute_result"]
    return shown[0]["text/plain"] if shown else None


def reply_to(kernel, request):
    """A kernel that starts slowly is asked many times if it is ready, and answers each time."""
    while True:
        reply = kernel.get_shell_msg(timeout=PATIENCE_SECONDS)
        if reply["parent_header"]["msg_id"] == request:
            return reply["content"]


def test_in_a_jupyter_kernel_with_an_interrupt_and_an_edit(notebook, hold, tmp_path):
    manager, kernel = notebook
    shutil.copy(EXAMPLES / "pairs.py", tmp_path)
    census = "import cgtatlas; cgtatlas.run('sylver', max_genus=31, rows_genus=8, workers=1)"
    request = kernel.execute(census)
    wait_until(lambda: len(list(tmp_path.glob("atlas/shards/sylver/*.json"))) >= FREE_SHARDS)
    children = psutil.Process(manager.provisioner.pid).children(recursive=True)
    servers = [child for child in children if "resource_tracker" not in " ".join(child.cmdline())]
    manager.interrupt_kernel()
    assert reply_to(kernel, request)["ename"] == "KeyboardInterrupt"
    assert len(servers) == 2 and not any(map(is_alive, servers))
    hold.release()

    cell(kernel, f"from distributed import Client; client = Client(**{OWN_THREADS})")
    run = "cgtatlas.run('pairs', 'sylver', plugins=['pairs.py'], client=client)"
    assert cell(kernel, f"{run}.studies['sylver']['reused'] > 0") == "True"
    text = (tmp_path / "pairs.py").read_text()
    (tmp_path / "pairs.py").write_text(text.replace("lost = 0", "lost = 1"))
    assert cell(kernel, run) == "<run: 3 shards computed, 143 reused>"
    assert cell(kernel, "int(cgtatlas.read_table('pairs').lost.sum()), client.status") == (
        "(600, 'running')"
    )


def test_a_file_reaches_workers_that_have_never_seen_it(start, s3, tmp_path):
    """Each worker has a cache of its own, and the file is gone before they run it."""
    plugin = tmp_path / "work/pairs.py"
    plugin.parent.mkdir()
    text = (EXAMPLES / "pairs.py").read_text().replace("lost = 0", "lost = AT")
    text += "from first import AT\nimport os\nif os.path.exists(__file__): os.remove(__file__)\n"
    store = s3.new_store()
    caches = [{"CGTATLAS_CACHE": tmp_path / name} for name in "ab"]
    with dask_cluster(caches) as (address, _):
        for first in (4, 7):
            plugin.write_text(text)
            plugin.with_name("first.py").write_text(f"AT = {first}")
            words = ["--plugin", plugin, "--scheduler", address, "--store", store, "--json"]
            assert start("run", "pairs", "--blocks", 8, *words).result()["computed"] == 8
            assert set(cgtatlas.read_table("pairs", store).lost) == {first + 1}


@pytest.mark.usefixtures("shared_cluster")
def test_options_as_python_values_and_a_dry_run(tmp_path):
    given = {
        "store": tmp_path,
        "codes": ("0.77", "0.137"),
        "options": {"octal.heaps": np.int64(99)},
    }
    forecast = cgtatlas.run("octal", dry_run=True, **given)
    assert (forecast.computed, forecast.dry_run, list(tmp_path.iterdir())) == (2, True, [])
    report = cgtatlas.run("octal", **given)
    assert (report.failures, report.store) == ([], str(tmp_path))
    assert cgtatlas.read_table("octal_survey", tmp_path).heaps.tolist() == [99, 99]


@pytest.mark.parametrize(
    ("studies", "given", "message"),
    [
        ([["nim"]], {}, "name each study as an argument"),
        (["sylver"], {"max_genius": 5}, "did you mean --max-genus"),
        (["sylver"], {"max_genus": 2.5}, "must be a whole number"),
        (["nim"], {"client": "tcp://127.0.0.1:1"}, "must be a blocking Dask Client"),
        (["nim"], {"plugins": [os]}, "named by its file or its module"),
        (["nim"], {"workers": "2"}, "workers must be from 1"),
    ],
)
def test_bad_input(tmp_path, studies, given, message):
    with pytest.raises(cgtatlas.InputError, match=message):
        cgtatlas.run(*studies, store=tmp_path, **given)


def test_a_script_that_is_its_own_plugin_needs_a_guard(tmp_path):
    (tmp_path / "itself.py").write_text("import cgtatlas\ncgtatlas.run(plugins=__file__)")
    with pytest.raises(
        cgtatlas.AtlasError, match=r"itself\.py:2: a plugin starts a run only under"
    ):
        cgtatlas.run("itself", plugins=tmp_path / "itself.py", store=tmp_path / "atlas")
