"""Workers and memory follow what the job was given."""

import os

import pytest

from cgtatlas import InputError, octal_game, solve_sylver
from cgtatlas.base import resources
from cgtatlas.figures import drawing_pool
from cgtatlas.flows.cluster.client import Cluster

GB = 2**30
VERSION_1 = "4:memory:/slurm/job_7/step_0\n2:cpu,cpuacct:/slurm/job_7\n1:name=systemd:/other\n"
VERSION_2 = "0::/user.slice/job.scope\n"


@pytest.fixture
def large_host(tmp_path, monkeypatch):
    """A host of 64 cores and 512 GB, whose cgroups are files of the test's own."""
    sizes = {"SC_PHYS_PAGES": 512, "SC_PAGE_SIZE": GB}
    monkeypatch.setattr(os, "sysconf", lambda name, real=os.sysconf: sizes.get(name) or real(name))
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(64)))
    monkeypatch.setattr(resources, "_ulimit", lambda kind: [])
    monkeypatch.setattr(resources, "CGROUP_ROOT", tmp_path)
    monkeypatch.setattr(resources, "OWN_CGROUPS", tmp_path / "own")

    def give(settings):
        for name, value in settings.items():
            if name.startswith("SLURM_"):
                monkeypatch.setenv(name, str(value))
            else:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(f"{value}")

    resources._cgroup_limits.cache_clear()
    yield give
    resources._cgroup_limits.cache_clear()


@pytest.mark.parametrize(
    ("settings", "workers", "gigabytes", "source"),
    [
        ({}, 64, 512, "this machine"),
        ({"SLURM_CPUS_PER_TASK": 4, "SLURM_MEM_PER_NODE": 8192}, 4, 8, "Slurm"),
        ({"SLURM_CPUS_ON_NODE": 6, "SLURM_MEM_PER_CPU": 2048}, 6, 12, "Slurm"),
        ({"SLURM_CPUS_ON_NODE": "2(x3)", "SLURM_MEM_PER_NODE": 0}, 64, 512, "this machine"),
        ({"SLURM_MEM_PER_NODE": 2048}, 3, 2, "Slurm"),
        (
            {
                "own": VERSION_2,
                "user.slice/memory.max": 16 * GB,
                "user.slice/cpu.max": "250000 100000",
                "user.slice/job.scope/memory.max": "max",
                "user.slice/job.scope/cpu.max": "max 100000",
                "system.slice/memory.max": GB,
            },
            3,
            16,
            "this job's cgroup",
        ),
        ({"own": VERSION_2, "user.slice/job.scope/memory.high": GB}, 1, 1, "this job's cgroup"),
        ({"own": VERSION_2, "user.slice/pids.max": 288}, 8, 512, "this machine"),
        (
            {
                "own": VERSION_1,
                "memory/slurm/job_7/memory.limit_in_bytes": 32 * GB,
                "memory/slurm/job_7/step_0/memory.limit_in_bytes": 2**63 - 4096,
                "cpu,cpuacct/slurm/job_7/cpu.cfs_quota_us": 500_000,
                "cpu,cpuacct/slurm/job_7/cpu.cfs_period_us": 100_000,
                "cpu,cpuacct/cpu.cfs_quota_us": -1,
                "cpu,cpuacct/cpu.cfs_period_us": 100_000,
            },
            5,
            32,
            "this job's cgroup",
        ),
        # A container sees its own cgroup as the root, under the host's name for it.
        ({"own": VERSION_1, "memory/memory.limit_in_bytes": 4 * GB}, 7, 4, "this job's cgroup"),
    ],
)
def test_the_tightest_limit_holds(large_host, settings, workers, gigabytes, source):
    large_host(settings)
    assert Cluster().local_workers == workers
    assert resources.job_memory() == resources.process_memory() == (gigabytes * GB, source)


def test_a_run_is_refused_for_the_jobs_memory(cli, large_host, tmp_path):
    large_host({"SLURM_MEM_PER_NODE": 500})
    answer = cli("run", "sylver", "--max-genus", 44, "--store", tmp_path / "atlas")
    assert answer.status == 2
    assert "on 1 worker" in answer.err and "Slurm allows 524.3 MB of memory" in answer.err


def test_drawing_and_queries_keep_within_the_job(large_host):
    assert drawing_pool._spare_processes(100) == 5
    large_host({"SLURM_CPUS_PER_TASK": 1, "SLURM_MEM_PER_NODE": 408})
    assert drawing_pool._spare_processes(100) == 0
    with pytest.raises(InputError, match="Slurm allows"):
        octal_game("0.06", 2**30)
    assert "memory budget of 8 MB" in solve_sylver([16, 21, 156]).reason
