"""What needs a container engine, Kubernetes or Slurm to run is checked here without them."""

import copy
import json
import re
from importlib.resources import files

import jsonschema
import kubernetes_validate
import pytest
import yaml
from distributed.cli import dask_scheduler, dask_worker

from cgtatlas.cli.commands import run
from cgtatlas.flows.pipeline import make_job
from cgtatlas.flows.planning.config import Config
from cgtatlas.flows.prefect.connection import NO_TELEMETRY
from tests.deploy.files import COMPOSE, DEPLOY, KUBERNETES, ROOT, SERVICES, parsed

JOB = KUBERNETES["DaskJob"]["spec"]
CLUSTER = JOB["cluster"]["spec"]
PODS = {"job": JOB["job"]["spec"], **{role: CLUSTER[role]["spec"] for role in CLUSTER}}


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
    inner = {name for name, network in COMPOSE["networks"].items() if network.get("internal")}
    assert [name for name, s in SERVICES.items() if not set(s["networks"]) <= inner] == ["prefect"]


def test_only_holders_of_the_password_reach_the_s3_server():
    server = SERVICES["s3"]
    for name, service in SERVICES.items():
        is_near = not set(service["networks"]).isdisjoint(server["networks"])
        assert is_near == ("AWS_SECRET_ACCESS_KEY" in service["environment"]), name
    flags = {"-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"}
    assert flags <= set(server["command"])


def test_each_worker_gets_a_share_of_its_containers_memory():
    """Dask's default limit is the container's memory over its cores."""
    (container,) = PODS["worker"]["containers"]
    commands = (container["command"], SERVICES["workers"]["command"])
    of_pod, of_compose = (parsed(dask_worker.main, command[2:]) for command in commands)
    assert of_pod["memory_limit"] == of_compose["memory_limit"] == "auto"
    assert container["resources"]["limits"]["cpu"] == of_pod["n_workers"]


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
