"""What one command is to do, and what that comes to in the store as it is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cgtatlas.base.errors import AtlasError, FatalError, InputError
from cgtatlas.base.resources import job_memory, process_memory
from cgtatlas.figures.words import listing
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.outcome import RunOutcome, StudyOutcome, blocked, failed, finished
from cgtatlas.flows.planning import capacity
from cgtatlas.flows.planning.intent import Intend, Intent
from cgtatlas.flows.planning.registry import upstream_of, with_upstream
from cgtatlas.flows.plugins.mistakes import PluginError
from cgtatlas.flows.progress import Watcher
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.location import Location
from cgtatlas.store.restore import restore_shards


@dataclass(frozen=True)
class Job:
    location: Location
    studies: Mapping[str, Intend]
    cluster: Cluster = field(default_factory=Cluster)
    is_forced: bool = False
    has_report: bool = False
    """Whether figures, claims and the site follow."""

    def local_machine(self) -> capacity.Machine:
        workers = self.cluster.local_workers
        return capacity.Machine(workers, workers, job_memory(), process_memory())


@dataclass
class Agenda:
    """The work of each study of a job."""

    intents: dict[str, Intent] = field(default_factory=dict)
    failed: dict[str, StudyOutcome] = field(default_factory=dict)
    """The studies that cannot start."""
    restored: int = 0
    """How many lost shards were made again from tables."""

    @classmethod
    def of(cls, job: Job, location: Location) -> Agenda:
        agenda = cls()
        for name, intend in job.studies.items():
            try:
                agenda.intents[name] = agenda._after_restoring(intend, location)
            except (FatalError, InputError):
                raise
            except Exception as error:
                agenda.failed[name] = failed(name, error)
        agenda._put_in_order()
        return agenda

    def _put_in_order(self) -> None:
        """A study that reads tables can be planned only once their studies are done."""
        ordered = with_upstream(intent.plan.study for intent in self.intents.values())
        for study in (study for study in ordered if study.name in self.intents):
            intent, upstream = self.intents.pop(study.name), upstream_of(study)
            if lacking := self.failed.keys() & upstream:
                self.failed[study.name] = blocked(study.name, min(lacking))
            elif any(not self.intents[name].is_done for name in upstream if name in self.intents):
                plan = replace(intent.plan, awaits_inputs=True, is_partial=True)
                self.intents[study.name] = replace(intent, plan=plan)
            elif intent.plan.awaits_inputs:
                problem = f"{study.name} reads {listing(study.reads)}, which the store lacks"
                error = AtlasError(f"{problem}; `cgtatlas run {study.name}` makes both")
                self.failed[study.name] = failed(study.name, error)
            else:
                self.intents[study.name] = intent

    def plan_again(self, job: Job, name: str) -> None:
        """If it waited only for tables that have been committed since."""
        plan = self.intents[name].plan
        upstream = self.intents.keys() & upstream_of(plan.study) if plan.awaits_inputs else ()
        if upstream and not any(self.intents[other].plan.has_work for other in upstream):
            # The run itself meets any mistake again, and fails this study alone.
            with suppress(PluginError):
                self.intents[name] = job.studies[name](job.location)

    def _after_restoring(self, intend: Intend, location: Location) -> Intent:
        intent = intend(location)
        commit, whole = intent.stored.commit, {shard.key for shard in intent.plan.stored}
        if commit is None or commit.manifests.keys() <= whole or intent.is_done:
            return intent
        tables = declared_tables() | {table.name: table for table in intent.plan.study.tables}
        count = restore_shards(location, intent.stored, tables)
        self.restored += count
        return intend(location) if count else intent

    @property
    def to_compute(self) -> list[Intent]:
        return [intent for intent in self.intents.values() if intent.plan.has_work]

    def drop(self, failures: Mapping[str, StudyOutcome]) -> None:
        self.failed |= failures
        self.intents = {name: i for name, i in self.intents.items() if name not in failures}
        if failures:
            self._put_in_order()

    def tell(self, watcher: Watcher) -> None:
        for note in (note for intent in self.intents.values() for note in intent.notes):
            watcher.note(note)

    def outcome(self, job: Job, run: Sequence[StudyOutcome] = (), seconds: float = 0) -> RunOutcome:
        outcomes = {name: finished(intent, intent.plan) for name, intent in self.intents.items()}
        outcomes |= self.failed | {outcome.study: outcome for outcome in run}
        return RunOutcome([outcomes[name] for name in job.studies], seconds)
