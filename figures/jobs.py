"""The units of a report's work: one figure, or one module of claims."""

from dataclasses import dataclass
from typing import Literal

from cgtatlas.base.digest import digest_of
from cgtatlas.base.sources import fingerprint
from cgtatlas.figures.subject import declared_subjects, module_of

Stage = Literal["claims", "figures"]


@dataclass(frozen=True)
class Job:
    stage: Stage
    name: str
    subject: str
    module: str
    attribute: str

    @property
    def code(self) -> str:
        worker = fingerprint(f"cgtatlas.figures.perform_{self.stage}")
        return digest_of([worker, fingerprint(self.module), self.attribute])


def claim_jobs() -> list[Job]:
    return [
        Job("claims", f"{name}.{module}", name, module_of(name, module), "LEDGER")
        for name, subject in declared_subjects().items()
        for module in subject.claims
    ]


def figure_jobs() -> list[Job]:
    jobs = []
    for name, subject in declared_subjects().items():
        for figure in subject.figures:
            module, function = figure.draw.split(":")
            jobs.append(Job("figures", figure.name, name, module_of(name, module), function))
    return jobs
