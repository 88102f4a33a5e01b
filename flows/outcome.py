"""What a run did, and what failed in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from cgtatlas.base.blame import blame
from cgtatlas.base.errors import AtlasError
from cgtatlas.flows.planning.intent import Intent
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.study import Shard


@dataclass(frozen=True)
class StudyOutcome:
    study: str
    computed: int
    reused: int
    cpu_seconds: float = 0
    errors: Sequence[AtlasError] = ()
    """One for the study, if it broke off, or one for each code or position that failed."""


def finished(intent: Intent, plan: Plan, computed: Sequence[Shard] = ()) -> StudyOutcome:
    name, spellings = plan.study.name, intent.record.spellings
    errors = [
        AtlasError(f"{name}: '{spellings.get(item, item)}' failed: {cause}")
        for item, cause in sorted(plan.failures.items())
        if item not in plan.failed_before
    ]
    new = {shard.key: shard.manifest for shard in computed if shard.manifest}
    reused = {shard.key for shard in plan.stored} - new.keys()
    cpu_seconds = sum(manifest.cpu_seconds for manifest in new.values())
    return StudyOutcome(name, len(new), len(reused), cpu_seconds, errors)


def failed(study: str, error: Exception, computed: int = 0, reused: int = 0) -> StudyOutcome:
    if isinstance(error, AtlasError):
        return StudyOutcome(study, computed, reused, errors=[error])
    cause = f"{study} failed at {blame(error, ['cgtatlas'])}"
    return StudyOutcome(study, computed, reused, errors=[AtlasError(cause)])


def blocked(study: str, upstream: str) -> StudyOutcome:
    return failed(study, AtlasError(f"{study} was not run, since it reads tables of {upstream}"))


@dataclass(frozen=True)
class RunOutcome:
    studies: Sequence[StudyOutcome]
    compute_seconds: float = 0
    """From the first stage to the last table's commit, which leaves start-up out."""

    @property
    def computed(self) -> int:
        return sum(study.computed for study in self.studies)

    @property
    def reused(self) -> int:
        return sum(study.reused for study in self.studies)

    @property
    def errors(self) -> list[AtlasError]:
        return [error for study in self.studies for error in study.errors]


def raise_together(errors: Sequence[AtlasError]) -> None:
    """As one message with a line for each, if there are any."""
    if len(errors) == 1:
        raise errors[0]
    if errors:
        lines = [f"{len(errors):,} failures; all else is done", *map(str, errors)]
        raise AtlasError("\n  ".join(lines))
