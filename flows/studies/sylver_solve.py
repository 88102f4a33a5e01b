"""A user's list of Sylver Coinage positions, one shard each."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted
from cgtatlas.flows.options import Option, extent, setting
from cgtatlas.flows.position_list import position_list
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.solver import SYLVER_SOLUTIONS
from cgtatlas.sylver.solver.budget import MAX_MEMORY_MB, MEMORY_MB, MIN_MEMORY_MB

SOLVE = Step(
    "cgtatlas.sylver.solver.shard:solve_position", (SYLVER_SOLUTIONS,), name="sylver_solve.solve"
)

# Each round gives the unfinished positions ten times the budget of the last. So a larger budget
# leaves the keys of the easy positions as they are.
_FIRST_MILLIONS, _FIRST_MEMORY_MB = 30, 150


def _boolean(value: Any, folder: Path) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false", "yes", "no", "1", "0"):
        raise InputError(f"it must be true or false, not {quoted(value)}")
    return word in ("true", "yes", "1")


def _shard(generators: list[int], all_moves: bool, budget: dict[str, int]) -> Shard:
    name = "{" + ",".join(map(str, generators)) + "}"
    params = {"generators": generators, "all_moves": all_moves, **budget}
    return Shard(SOLVE, name, params, cost=sum(generators[:2]) / (1 + len(generators)))


def plan(params: Params) -> Iterator[Stage]:
    most = {"steps": params["million_steps"] * 10**6, "memory_mb": params["memory_mb"]}
    waiting = params["positions"]
    for round_ in count():
        if not waiting:
            return
        budget = {
            "steps": min(most["steps"], _FIRST_MILLIONS * 10 ** (6 + round_)),
            "memory_mb": min(most["memory_mb"], _FIRST_MEMORY_MB * 10**round_),
        }
        shards = [_shard(generators, params["all_moves"], budget) for generators in waiting]
        yield Stage(f"positions, round {round_ + 1}", shards)
        if budget == most:
            return
        can_grow = {
            "steps": budget["steps"] < most["steps"],
            "memory": budget["memory_mb"] < most["memory_mb"],
        }
        waiting = []
        for shard in shards:
            if can_grow.get(shard.facts["limit"]):
                shard.published = False
                waiting.append(shard.params["generators"])


STUDY = Study(
    name="sylver_solve",
    summary="Solves your own list of Sylver Coinage positions.",
    options=(
        position_list("positions", "The positions to solve.", default=[], flag="--positions"),
        Option("all_moves", "Find every winning move, and not only the least.", True, _boolean),
        extent(
            "million_steps",
            "The work allowed for one position. A core takes some tens of millions a second.",
            default=3_000,
            minimum=1,
            maximum=10**9,
        ),
        setting(
            "memory_mb",
            "The memory allowed for one position's search, on each worker.",
            default=MEMORY_MB,
            minimum=MIN_MEMORY_MB,
            maximum=MAX_MEMORY_MB,
        ),
    ),
    tables=(SYLVER_SOLUTIONS,),
    plan=plan,
    warm_up="cgtatlas.sylver.solver.finite:warm_up",
)
