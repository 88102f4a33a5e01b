"""Families of subtraction games: proved periods, descriptions, and Bouton's criterion."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import comb
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.flows.options import Option, extent
from cgtatlas.flows.reach import reach
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.subtraction import CRITERION, GAMES
from cgtatlas.subtraction.notation import DEFAULT_HEAPS, MAX_HEAPS, set_name, subtraction_set

_FAMILY_PART = Step(
    "cgtatlas.subtraction.shards:family_part", (GAMES, CRITERION), name="subtraction.family_part"
)
_LISTED_GAME = Step(
    "cgtatlas.subtraction.shards:listed_game", (GAMES, CRITERION), name="subtraction.listed_game"
)
_GAMES_IN_A_SHARD = 2**16
_MAX_FAMILY_MOVE = 256
_MAX_FAMILY_GAMES = 2**26


def _check_family(move_count: int, max_move: int) -> None:
    if move_count < 1 or not 1 <= max_move <= _MAX_FAMILY_MOVE:
        raise InputError(f"SIZE must be 1 or more, and LARGEST from 1 to {_MAX_FAMILY_MOVE}")
    sizes = range(1, min(move_count, max_move) + 1)
    if sum(comb(max_move, size) for size in sizes) > _MAX_FAMILY_GAMES:
        raise InputError(f"a family may have at most {_MAX_FAMILY_GAMES:,} games")


def _distinct(sets: Iterable[Sequence[int]]) -> list[list[int]]:
    return [list(moves) for moves in sorted({tuple(moves) for moves in sets})]


def _parse_sets(value: Any, folder: Path) -> list[list[int]]:
    if not isinstance(value, list):
        # Sets stand between semicolons, or each in its own brackets.
        value = [part for part in re.split(r";|(?<=[)}\]])[ ,]*", str(value)) if part.strip()]
    elif value and all(isinstance(item, int) for item in value):
        value = [value]
    return _distinct(map(subtraction_set, value))


def _plan(params: Params) -> Iterator[Stage]:
    shared = {"criterion_heap": params["criterion_heap"]}
    classes = {
        (move_count, max_move)
        for most, largest in params["family"]
        for max_move in range(1, largest + 1)
        for move_count in range(1, min(most, max_move) + 1)
    }
    shards = []
    for move_count, max_move in sorted(classes):
        games = comb(max_move - 1, move_count - 1)
        for first in range(0, games, _GAMES_IN_A_SHARD):
            stop = min(games, first + _GAMES_IN_A_SHARD)
            part = {"move_count": move_count, "max_move": max_move, "first": first, "stop": stop}
            name = f"{move_count} moves up to {max_move}, from game {first}"
            part |= {"heaps": params["heaps"], **shared}
            shards.append(Shard(_FAMILY_PART, name, part, cost=stop - first))
    for moves in params["sets"]:
        if (len(moves), moves[-1]) not in classes:
            game = {"moves": moves, "heaps": params["heaps"], **shared}
            shards.append(Shard(_LISTED_GAME, set_name(moves), game, cost=moves[-1]))
    yield Stage("games", shards)


STUDY = Study(
    name="subtraction",
    summary="Proved periods of subtraction games, and how far Bouton's criterion reaches in them.",
    options=(
        reach(
            "family",
            "All sets of at most SIZE numbers from 1 to LARGEST, as SIZE:LARGEST. May be a list.",
            form="SIZE:LARGEST",
            default=[[4, 6]],
            deep=[[20, 20]],
            check=_check_family,
        ),
        Option(
            "sets",
            "Further subtraction sets, such as {1,4,10} {2,5,700}.",
            [],
            _parse_sets,
            widen=lambda stored, asked: _distinct([*stored, *asked]),
        ),
        extent(
            "heaps",
            "The most heaps to search for the proof of one game's period.",
            default=DEFAULT_HEAPS,
            minimum=1,
            maximum=MAX_HEAPS,
        ),
        extent(
            "criterion_heap",
            "The largest heap in the positions that Bouton's criterion is tried on.",
            default=20,
            minimum=1,
            maximum=61,
        ),
    ),
    tables=(GAMES, CRITERION),
    plan=_plan,
    warm_up="cgtatlas.subtraction.shards:warm_up",
)
