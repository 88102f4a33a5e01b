"""`cgtatlas run` as a Prefect flow, for deployments. Each study is a subflow of it."""

import os
from pathlib import Path
from typing import Any

from prefect import flow, get_run_logger

from cgtatlas.base.errors import InputError
from cgtatlas.cli.reporting import fail_on_broken
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.pipeline import make_job, run_job
from cgtatlas.flows.planning.config import read_config
from cgtatlas.flows.progress import Watcher


def _lasting_store(store: str | None, config: Path | None) -> str:
    """A Prefect worker runs each flow in a temporary folder, where a store would be lost."""
    store = store or os.environ.get("CGTATLAS_STORE") or read_config(config).store
    if not store or not ("://" in store or store.startswith(("/", "~"))):
        raise InputError(
            "a deployment needs its store as an absolute path or an s3:// address, in the"
            " parameter store or in the worker's CGTATLAS_STORE"
        )
    return store


@flow(name="cgtatlas", persist_result=False)
def atlas(
    studies: list[str] | None = None,
    store: str | None = None,
    profile: str | None = None,
    options: dict[str, int | str] | None = None,
    config: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Compute what the store lacks.

    Args:
        studies: Only these. With none named: all studies, then figures, claims and the site.
        store: An absolute path or an s3:// address. By default the worker's CGTATLAS_STORE.
        profile: essays or deep.
        options: Values by study.option, such as {"sylver.max_genus": 34}.
        config: A TOML file on the worker's host.
        scheduler: A Dask scheduler. By default the worker's DASK_SCHEDULER_ADDRESS.
        workers: The size of a local Dask cluster, to use instead of a scheduler.
    """
    config_file = Path(config) if config else None
    if workers is None:
        scheduler = scheduler or os.environ.get("DASK_SCHEDULER_ADDRESS")
    job = make_job(
        studies or (),
        store=_lasting_store(store, config_file),
        profile=profile,
        config_file=config_file,
        assignments=[f"{name}={value}" for name, value in (options or {}).items()],
        cluster=Cluster(workers, scheduler or None),
    )
    logger = get_run_logger()

    def advance(stage: str, done: int, total: int) -> None:
        if done == total:
            logger.info("%s %d/%d", stage, done, total)

    watcher = Watcher(advance, logger.info)
    try:
        outcome, summary = run_job(job, watcher)
    finally:
        # Cancelling the flow interrupts only this thread, and each study has its own.
        watcher.stop.set()
    logger.info("Shards: %d computed, %d reused.", outcome.computed, outcome.reused)
    fail_on_broken(summary.broken_claims if summary else [])
    return {"computed": outcome.computed, "reused": outcome.reused}
