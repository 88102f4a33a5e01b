"""sbatch, squeue and scancel as small scripts, with the queue in a folder that a test edits."""

import os

_PROGRAMS = {
    "sbatch": """
        [ "$1" = --test-only ] && exit
        id=$(($(ls jobs | wc -l) + 1))
        cat > "script-$id"
        echo "$@" > "flags-$id"
        cp new-state "jobs/$id"
        echo "$id;cluster"
    """,
    "squeue": """
        echo >> asked
        for job in jobs/*; do
            if [ -s "$job" ]; then read -r status < "$job"; echo "${job#jobs/}|$status"; fi
        done
    """,
    "scancel": 'echo "$1" >> cancelled',
}


class MockSlurm:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        (folder / "jobs").mkdir(parents=True)
        for name, body in _PROGRAMS.items():
            failing = f"if [ -s {name}-error ]; then cat {name}-error >&2; exit 1; fi"
            (folder / name).write_text(f"#!/bin/sh\ncd '{folder}'\n{failing}\n{body}\n")
            (folder / name).chmod(0o755)
        for record in ("asked", "cancelled"):
            (folder / record).touch()
        self.start_as("RUNNING|None|node1")
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def start_as(self, status):
        """The state, reason and node of the jobs that are submitted from now on."""
        (self.folder / "new-state").write_text(status)

    def set(self, job, status):
        """With an empty status, Slurm has forgotten the job."""
        (self.folder / "jobs" / str(job)).write_text(status)

    def fail(self, program, message):
        (self.folder / f"{program}-error").write_text(message)

    def lines(self, record):
        return (self.folder / record).read_text().splitlines()

    @property
    def submitted(self):
        return len(list((self.folder / "jobs").iterdir()))
