"""The soak's workers and commands. Each is forked from a process that has imported this module,
which spares it seconds of start-up.
"""

import asyncio
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from distributed import Security, Worker

import cgtatlas.store.bucket  # noqa: F401
from benchmarks.soak.journal import COMMIT, recorded
from cgtatlas.cli.main import main
from cgtatlas.flows import engine, pipeline, study_run  # noqa: F401
from cgtatlas.flows.cluster import executor, worker  # noqa: F401
from cgtatlas.flows.planning.registry import load_study
from cgtatlas.flows.prefect import connection

worker.warm_up([step.module for step in load_study("sylver").steps], ())
gc.freeze()


def _write_output_to(path: Path) -> None:
    with path.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)


def run_worker(address: str, security: Security, journal: Path, output: Path) -> None:
    _write_output_to(output)
    run_shard = worker.run_shard

    def recorded_shard(context: Any, *arguments: Any) -> Any:
        with recorded(journal, context.order.key):
            return run_shard(context, *arguments)

    async def serve() -> None:
        local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "security": security}
        async with Worker(address, nthreads=1, memory_limit=0, **local) as running:
            await running.finished()

    worker.run_shard = recorded_shard
    asyncio.run(serve())


def run_command(words: Sequence[str], has_prefect: bool, journal: Path, output: Path) -> None:
    _write_output_to(output)
    commit = study_run.commit

    def recorded_commit(*arguments: Any) -> None:
        with recorded(journal, COMMIT):
            commit(*arguments)

    study_run.commit = engine.commit = recorded_commit
    if not has_prefect:
        connection.prefect_orchestrator = study_run.no_orchestrator
    sys.argv = ["cgtatlas", *words]
    main()
