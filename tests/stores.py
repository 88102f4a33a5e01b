"""Stores built through the real engine, for tests to read."""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

import cgtatlas
from cgtatlas.flows import engine
from cgtatlas.flows.planning.config import Choice, study_params
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.prefect.connection import no_orchestrator
from cgtatlas.flows.progress import Watcher
from cgtatlas.store.address import open_location
from cgtatlas.store.tables import table_manifest, table_names


@dataclass
class Built:
    store: Path | str
    computed: int
    reused: int

    def table(self, name):
        return cgtatlas.read_table(name, self.store)


def build_study(client, study, store, *, exact=False, **options):
    """Run a study, given by name or by declaration, on Dask without Prefect."""
    study = load_study(study) if isinstance(study, str) else study
    choices = [Choice(study.name, name, value, name) for name, value in options.items()]
    params = study_params(study, choices=choices)
    request = engine.Request(open_location(store), [(study, params)], is_exact=exact)
    outcome = engine.run(request, Watcher(), orchestrator=no_orchestrator, client=client)
    return Built(store, outcome.computed, outcome.reused)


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
