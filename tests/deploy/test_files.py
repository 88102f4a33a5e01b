"""What needs a container engine, Kubernetes or Slurm to run is checked here without them."""

import copy
import json
import re
import runpy
import shlex
import ssl
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import httpx
import jsonschema
import kubernetes_validate
import psutil
import pytest
import yaml
from distributed.cli import dask_scheduler, dask_worker

from cgtatlas.cli.commands import run
from cgtatlas.flows.pipeline import make_job
from cgtatlas.flows.planning.config import Config
from cgtatlas.flows.prefect.connection import NO_TELEMETRY
from tests.deploy.files import COMPOSE, DEPLOY, KUBERNETES, ROOT, SERVICES

JOB = KUBERNETES["DaskJob"]["spec"]
CLUSTER = JOB["cluster"]["spec"]
PODS = {"job": JOB["job"]["spec"], **{role: CLUSTER[role]["spec"] for role in CLUSTER}}


def parsed(command, words):
    """The options, as the real command reads them."""
    return command.make_context("command", list(words)).params


def test_the_image_has_its_files_no_root_and_no_telemetry():
    dockerfile = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")
    ignore = (ROOT / ".dockerignore").read_text().splitlines()
    sent = {line[1:] for line in ignore if line.startswith("!")}
    assert "*" in ignore and all((ROOT / path).exists() for path in sent)
    for paths in re.findall(r"^COPY (?!--from|\. )(.*) \S+$", dockerfile, re.M):
        assert set(paths.split()) <= sent
    folders = re.search(r"package-dir\]\n(.*?)\n\n", (ROOT / "pyproject.toml").read_text(), re.S)
    assert set(re.findall(r'= "(\w+)"', folders[1])) <= sent
    final = dockerfile.rpartition("\nFROM ")[2]
    assert NO_TELEMETRY.items() <= dict(re.findall(r"(\w+)=(\S+)", final)).items()
    assert f"\nUSER {PODS['job']['securityContext']['runAsUser']}\n" in final


def test_the_compose_file_fits_its_schema():
    schema = files("check_jsonschema") / "builtin_schemas/vendor/compose-spec.json"
    validator = jsonschema.Draft202012Validator(json.loads(schema.read_bytes()))
    validator.validate(COMPOSE)
    assert not validator.is_valid(COMPOSE | {"services": {"s3": {"imag": "misspelt"}}})


def test_compose_has_no_default_password():
    settings = [item for s in SERVICES.values() for item in s.get("environment", {}).items()]
    secrets = [value for name, value in settings if re.search("PASSWORD|SECRET|AUTH", name)]
    assert len(secrets) >= 3
    for secret in secrets:
        assert re.fullmatch(r"(cgtatlas:)?\$\{\w+:\?[^}]+\}", secret)


def test_compose_publishes_only_prefect_on_loopback():
    published = {name: s["ports"] for name, s in SERVICES.items() if "ports" in s}
    assert published == {"prefect": ["127.0.0.1:4200:4200"]}
    assert COMPOSE["networks"]["cluster"]["internal"]
    assert all(s["networks"] == ["cluster"] for name, s in SERVICES.items() if name != "prefect")


def as_resource(kind, spec):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": "cgtatlas"}, "spec": spec}


def test_the_kubernetes_resources_fit_their_schemas():
    """A DaskJob is three pods and a service, which the operator passes on as they are."""
    assert JOB.keys() == {"job", "cluster"} and CLUSTER.keys() == {"scheduler", "worker"}
    assert CLUSTER["scheduler"].keys() == {"spec", "service"}
    assert CLUSTER["worker"].keys() == {"spec", "replicas"}
    resources = [
        KUBERNETES["NetworkPolicy"],
        KUBERNETES["ConfigMap"],
        as_resource("Service", CLUSTER["scheduler"]["service"]),
        *(as_resource("Pod", pod) for pod in PODS.values()),
    ]
    for resource in resources:
        kubernetes_validate.validate(resource, "1.33", strict=True)
    misspelt = copy.deepcopy(resources[-1])
    misspelt["spec"]["containers"][0]["comand"] = []
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(misspelt, "1.33", strict=True)


def test_only_the_jobs_own_pods_reach_its_scheduler():
    own = {"matchLabels": {"dask.org/cluster-name": KUBERNETES["DaskJob"]["metadata"]["name"]}}
    policy = KUBERNETES["NetworkPolicy"]["spec"]
    assert (policy["podSelector"], policy["ingress"]) == (own, [{"from": [{"podSelector": own}]}])
    assert CLUSTER["scheduler"]["service"]["type"] == "ClusterIP"
    # The test of the Prefect deployment runs a cluster with the compose file's settings.
    assert KUBERNETES["ConfigMap"]["data"] == COMPOSE["x-tls"]
    for pod in PODS.values():
        assert {"configMapRef": {"name": "cgtatlas"}} in pod["containers"][0]["envFrom"]


def test_the_pods_commands_are_understood():
    job, scheduler, worker = (pod["containers"][0]["command"][2:] for pod in PODS.values())
    address = "tls://cgtatlas-scheduler:8786"
    assert parsed(run.command, job)["scheduler"] == address
    assert parsed(dask_worker.main, worker)["scheduler"] == address
    assert parsed(dask_scheduler.main, scheduler)["host"] == "tls://0.0.0.0:8786"


def test_each_deployment_asks_for_a_valid_run(tmp_path):
    deployments = yaml.safe_load((DEPLOY / "prefect.yaml").read_text())["deployments"]
    jobs = {}
    for deployment in deployments:
        given = deployment["parameters"]
        jobs[deployment["name"]] = make_job(
            Config(),
            given.get("studies", ()),
            store=str(tmp_path),
            profile=given.get("profile"),
            assignments=given.get("options"),
        )
    assert [name for name, job in jobs.items() if job.has_report] == ["essays", "deep"]
    assert jobs["census"].studies["sylver"](jobs["census"].location).plan.params["max_genus"] == 34


def test_a_slurm_job_joins_over_tls(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(DEPLOY)
    launcher = runpy.run_path(str(DEPLOY / "slurm.py"))
    certificate, key = launcher["write_certificate"](tmp_path / "tls")
    assert key.stat().st_mode & 0o077 == 0
    loopback = next(name for name in psutil.net_if_addrs() if name.startswith("lo"))
    words = ["--interface", loopback, "--cores", "3", "--memory", "6GiB", "--queue", "long"]
    job = parsed(launcher["main"], [*words, "--log-directory", str(tmp_path)])
    del job["jobs"], job["arguments"]
    with launcher["make_cluster"](certificate, key, **job) as cluster:
        script, address = cluster.job_script(), cluster.scheduler_address
        assert cluster.security.get_listen_args("scheduler")["ssl_context"].verify_mode == (
            ssl.CERT_REQUIRED
        )
        pages = f"http://127.0.0.1:{cluster.scheduler.http_server.port}"
        assert httpx.get(f"{pages}/info/main/logs.html", trust_env=False).status_code == 404
        assert Path(cluster.scheduler.local_directory).is_relative_to(key.parent)
    assert {"#SBATCH -p long", "#SBATCH --cpus-per-task=3", "#SBATCH --mem=6G"} <= {
        *script.splitlines()
    }
    ask = "import distributed, dask; print(dask.config.get('distributed.worker.http.routes'))"
    prologue = script.strip().rpartition("\n")[0]
    check = f'{prologue}\nstat -c %a "$DASK_TEMPORARY_DIRECTORY"\n{sys.executable} -c "{ask}"'
    assert subprocess.check_output(["bash"], input=check, text=True).split() == ["700", "[]"]
    worker = parsed(dask_worker.main, shlex.split(script.strip().splitlines()[-1])[3:])
    assert address.startswith("tls://127.0.0.1:") and worker["scheduler"] == address
    assert (worker["n_workers"], worker["nthreads"], worker["memory_limit"]) == ("3", 1, "0")
    assert (worker["tls_key"], worker["dashboard_address"]) == (str(key), "127.0.0.1:0")


def test_the_slurm_launcher_refuses_a_wrong_interface(tmp_path):
    words = [sys.executable, DEPLOY / "slurm.py", "--interface=none0", "--cores=1", "--memory=1GB"]
    result = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert result.returncode == 2 and "'none0' is not a valid network interface" in result.stderr
    assert not list(tmp_path.iterdir())
