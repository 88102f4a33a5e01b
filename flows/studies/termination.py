"""Why Sylver Coinage ends, and how long it can last."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cgtatlas.base.errors import InputError
from cgtatlas.flows.list_options import position_list
from cgtatlas.flows.options import extent
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.termination import (
    TERMINATION_HEIGHTS,
    TERMINATION_MOVES,
    TERMINATION_PLAYS,
)

if TYPE_CHECKING:
    from cgtatlas.sylver.position import Position

_MODULE = "cgtatlas.sylver.termination"
HEIGHTS = Step(f"{_MODULE}:heights", TERMINATION_HEIGHTS, name="termination.heights")
MOVES = Step(f"{_MODULE}:moves", TERMINATION_MOVES, name="termination.moves")
PLAYS = Step(f"{_MODULE}:plays", TERMINATION_PLAYS, name="termination.plays")

MAX_OPENING_GENUS = 30
_SMALL_NUMBERS = 16
_POSITIONS = [
    *([], [16], [12], [4], [8, 12], [4, 6], [6, 9], [5], [2]),
    *([5, 7], [4, 5, 11], [3, 5], [2, 3]),
]
_OPENINGS = [[2, 3], [2, 9], [3, 4], [3, 5], [4, 5], [4, 7], [5, 6], [5, 7], [6, 7], [6, 9, 20]]


def _check_playing(position: Position) -> None:
    if position.is_over:
        raise InputError("in {1} the game is over, so it has no height")


def _check_opening(position: Position) -> None:
    _check_playing(position)
    if position.genus is None or position.genus > MAX_OPENING_GENUS:
        raise InputError(f"{position} has more than {MAX_OPENING_GENUS} gaps")


def plan(params: Params) -> Iterator[Stage]:
    most, max_move = params["max_number"], params["max_move"]
    spans = [(0, min(most, _SMALL_NUMBERS))]
    spans += [(number, number) for number in range(_SMALL_NUMBERS + 1, most + 1)]
    shards = [
        Shard(HEIGHTS, "heights", {"positions": params["positions"]}),
        Shard(PLAYS, "longest plays", {"positions": params["openings"]}),
    ]
    for first, last in spans:
        domain = {"first": first, "last": last, "max_move": max_move}
        shards.append(Shard(MOVES, f"moves, generators to {last}", domain, cost=last))
    yield Stage("heights and plays", shards)


STUDY = Study(
    name="termination",
    summary="Ordinal heights in Sylver Coinage, their fall on every move, and the longest plays.",
    options=(
        extent(
            "max_number",
            "The largest generator of a position whose moves are checked.",
            default=20,
            minimum=2,
            maximum=200,
            deep=48,
        ),
        extent("max_move", "The largest move checked.", default=100, minimum=2, maximum=1_000),
        position_list(
            "positions",
            "The positions whose heights are listed.",
            default=_POSITIONS,
            check=_check_playing,
        ),
        position_list(
            "openings",
            f"Where the longest plays start, with at most {MAX_OPENING_GENUS} gaps each.",
            default=_OPENINGS,
            check=_check_opening,
        ),
    ),
    plan=plan,
)
