"""The nearest families past the essay's. `subtraction_games` stays what the user asked for."""

from collections.abc import Iterator

from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.subtraction import WIDER

_EVERY_SET = Step("cgtatlas.subtraction.wider:every_set", WIDER, name="subtraction_wider.every_set")
_MAX_MOVE = 10


def _plan(params: Params) -> Iterator[Stage]:
    yield Stage("games", [Shard(_EVERY_SET, f"moves up to {_MAX_MOVE}", {"max_move": _MAX_MOVE})])


STUDY = Study(
    name="subtraction_wider",
    summary=f"Every subtraction set of numbers up to {_MAX_MOVE}, to test the essay's forecasts.",
    plan=_plan,
)
