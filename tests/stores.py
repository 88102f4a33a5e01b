"""Stores built through the real engine, for tests to read."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock

import cgtatlas
from cgtatlas.flows import engine
from cgtatlas.flows.job import Job
from cgtatlas.flows.outcome import raise_together
from cgtatlas.flows.planning.config import Choice, study_request
from cgtatlas.flows.planning.intent import intent_to_run
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.flows.study_run import no_orchestrator
from cgtatlas.store.address import open_location
from cgtatlas.store.tables import table_manifest, table_names


@dataclass
class Built:
    store: Path | str
    computed: int
    reused: int

    def table(self, name):
        return cgtatlas.read_table(name, self.store)


def request_for(study, *, profile=None, exact=False, **options):
    study = load_study(study) if isinstance(study, str) else study
    choices = [Choice(study.name, name, value, name) for name, value in options.items()]
    return replace(study_request(study, profile, choices), is_exact=exact)


def job_for(store, *requests):
    intents = {request.study.name: partial(intent_to_run, request) for request in requests}
    return Job(open_location(store), intents)


def build_study(client, study, store, **options):
    """Run a study, given by name or by declaration, on Dask without Prefect."""
    job = job_for(store, request_for(study, **options))
    outcome = engine.run(job, Watcher(), no_orchestrator, client)
    raise_together(outcome.errors)
    return Built(store, outcome.computed, outcome.reused)


def interrupt(client, study, store, *, after, **options):
    """Stop a run as Ctrl-C does, as soon as the stage of that name is done."""

    def stop_there(stage, done, total):
        if stage.endswith(f": {after}") and done == total:
            raise StoppedError

    job = job_for(store, request_for(study, **options))
    with pytest.raises(StoppedError):
        engine.run(job, Watcher(stop_there), no_orchestrator, client)


def shard_files(store):
    """Each finished shard's manifest, with a mark that changes if it is written again."""
    return {path: path.stat().st_mtime_ns for path in Path(store).glob("shards/*/[0-9a-f]*.json")}


def overwrite(path, content):
    """Write into a file as only root could, if it is a table's read-only part."""
    path.chmod(0o644)
    path.write_bytes(content)


def contents(store):
    """The hash of each table's values, by its name."""
    location = open_location(store)
    return {name: table_manifest(location, name).content for name in table_names(location)}


class DefaultStore:
    """The default run. Each study is built when first needed, once for all test processes."""

    def __init__(self, client, store):
        self._client = client
        self.store = store

    def study(self, name):
        with FileLock(f"{self.store}.lock"):
            return build_study(self._client, name, self.store)

    def table(self, name):
        # Most tables are named after their study, which saves loading the others.
        likely_first = sorted(study_names(), key=lambda s: (not name.startswith(s), -len(s)))
        studies = map(load_study, likely_first)
        owner = next(study for study in studies if name in (t.name for t in study.tables))
        return self.study(owner.name).table(name)

    def complete(self):
        for name in study_names():
            self.study(name)
        return self.store
