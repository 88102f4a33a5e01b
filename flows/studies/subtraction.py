"""Families of subtraction games: proved periods, descriptions, and Bouton's criterion."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import comb, inf
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.flows.agreements import periods_agree, unless_equal
from cgtatlas.flows.list_options import extent_by_count
from cgtatlas.flows.options import collection, extent
from cgtatlas.flows.study import Earlier, Params, Shard, Stage, Step, Study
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


def _parse_sets(value: Any, folder: Path) -> list[list[int]]:
    if not isinstance(value, list):
        # Sets stand between semicolons, or each in its own brackets.
        value = [part for part in re.split(r";|(?<=[)}\]])[ ,]*", str(value)) if part.strip()]
    elif value and all(isinstance(item, int) for item in value):
        value = [value]
    return [list(moves) for moves in sorted(set(map(subtraction_set, value)))]


def _parts(params: Params) -> Iterator[Shard]:
    """Each with the parameters that name its games, and no limits yet."""
    classes = {
        (move_count, max_move)
        for most, largest in params["family"]
        for max_move in range(1, largest + 1)
        for move_count in range(1, min(most, max_move) + 1)
    }
    for move_count, max_move in sorted(classes):
        games = comb(max_move - 1, move_count - 1)
        for first in range(0, games, _GAMES_IN_A_SHARD):
            stop = min(games, first + _GAMES_IN_A_SHARD)
            part = {"move_count": move_count, "max_move": max_move, "first": first, "stop": stop}
            name = f"{move_count} moves up to {max_move}, from game {first}"
            yield Shard(_FAMILY_PART, name, part, cost=stop - first)
    for moves in params["sets"]:
        if (len(moves), moves[-1]) not in classes:
            yield Shard(_LISTED_GAME, set_name(moves), {"moves": moves}, cost=moves[-1])


def _games_of(shard: Shard) -> str:
    return str([shard.params.get(n) for n in ("moves", "move_count", "max_move", "first", "stop")])


def _answers(stored: Shard, limits: Params) -> bool:
    """Whether its rows are those that these limits give. A proof stands under any higher limit."""
    proved_within = stored.facts.get("proved_within") or inf
    has_games = stored.params["heaps"] == limits["heaps"] or proved_within <= limits["heaps"]
    return bool(has_games and stored.params["criterion_heap"] == limits["criterion_heap"])


def _plan(params: Params, earlier: Earlier) -> Iterator[Stage]:
    limits = {"heaps": params["heaps"], "criterion_heap": params["criterion_heap"]}
    stored = defaultdict(list)
    for shard in earlier.shards([_FAMILY_PART, _LISTED_GAME]):
        stored[_games_of(shard)].append(shard)
    shards, resumed = [], []
    for part in _parts(params):
        same_games = stored[_games_of(part)]
        part.params = {**part.params, **limits}
        if answer := next((shard for shard in same_games if _answers(shard, limits)), None):
            part = answer
        elif same_games:
            furthest = max(same_games, key=lambda shard: shard.params["heaps"])
            furthest.published = False
            resumed.append(furthest)
            part.params, part.inputs = {**part.params, "resumes": True}, {"earlier": [furthest]}
        shards.append(part)
    yield Stage("earlier games", resumed)
    yield Stage("games", shards)


STUDY = Study(
    name="subtraction",
    summary="Proved periods of subtraction games, and how far Bouton's criterion reaches in them.",
    options=(
        extent_by_count(
            "family",
            "All sets of at most SIZE numbers from 1 to LARGEST, as SIZE:LARGEST. May be a list.",
            form="SIZE:LARGEST",
            default=[[4, 6]],
            deep=[[20, 20]],
            check=_check_family,
        ),
        collection(
            "sets",
            "Further subtraction sets, such as {1,4,10} {2,5,700}.",
            default=[],
            parse=_parse_sets,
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
    plan=_plan,
    agreements={GAMES: periods_agree, CRITERION: unless_equal("max_heap")},
)
