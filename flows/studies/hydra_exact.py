"""The essays' hydras, fought with a budget that would be wasted on larger ones."""

from collections.abc import Iterator

from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.hydra import HYDRA_EXACT

_LENGTHS = Step("cgtatlas.hydra.exact:lengths", HYDRA_EXACT, name="hydra_exact.lengths")


def _plan(params: Params) -> Iterator[Stage]:
    yield Stage("fights", [Shard(_LENGTHS, "up to five nodes")])


STUDY = Study(
    name="hydra_exact",
    summary="The exact length of the fight with each hydra of up to five nodes.",
    plan=_plan,
)
