"""A user's list of Sylver Coinage positions, searched in batches under a rising budget.

The plan starts from every search that the store has, whatever its batch and budget. So no
position is solved twice, and each row is the best that any run has found.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import gcd
from pathlib import Path
from typing import Any, NamedTuple

from cgtatlas.base.user_input import true_or_false
from cgtatlas.flows.list_options import position_items, position_list, position_names
from cgtatlas.flows.options import Option, extent
from cgtatlas.flows.study import Budget, Earlier, Params, Row, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.solver import SYLVER_NAMES, SYLVER_SOLUTIONS
from cgtatlas.sylver.solver.budget import MAX_MEMORY_MB, MEMORY_MB, MIN_MEMORY_MB

_MODULE = "cgtatlas.sylver.solver.shards"
BATCH = Step(f"{_MODULE}:solve_positions", SYLVER_SOLUTIONS, name="sylver_solve.batch")
GATHER = Step(f"{_MODULE}:gather", SYLVER_SOLUTIONS, name="sylver_solve.gather")
NAMES = Step("cgtatlas.sylver.solver.names:name_rows", SYLVER_NAMES, name="sylver_solve.names")

_POSITIONS = position_items("positions", ("all_moves", "million_steps", "memory_mb"))
_FIRST_STEPS = 300_000
"""Each round gives the unfinished positions ten times the steps of the last."""
LARGEST_BATCH = 1_000
_STEPS_IN_A_BATCH = LARGEST_BATCH * _FIRST_STEPS
_REVISION = 2
_MILLION_STEPS = 3_000


class _Search(NamedTuple):
    """One position in one stored batch."""

    batch: Shard
    limit: str | None = None
    """What stopped it, or None if no budget would add to its row."""
    has_outcome: bool = True
    moves_found: int = 0
    least_steps: int = 0

    @property
    def steps(self) -> int:
        return max(self.least_steps, int(self.batch.params["steps"]))

    def merit(self) -> tuple[bool, bool, int, int, int]:
        budget = self.steps, self.batch.params["memory_mb"]
        return self.limit is None, self.has_outcome, self.moves_found, *budget


Searches = dict[str, list[_Search]]


def _note(searches: Searches, batch: Shard) -> None:
    finished, unfinished = _Search(batch), batch.facts["unfinished"]
    for name in filter(searches.__contains__, batch.params["positions"]):
        if name in unfinished:
            searches[name].append(_Search(batch, *unfinished[name]))
        elif "revision" not in batch.params and gcd(*map(int, name.split())) > 1:
            # The first solver had no method for some of these, and left no mark of which.
            searches[name].append(_Search(batch, "steps", True, 0, _MILLION_STEPS * 10**6))
        else:
            searches[name].append(finished)


def _next_steps(searches: Sequence[_Search], budget: Budget) -> int:
    """The steps of the position's next search, or 0 if its budget can find nothing more."""
    all_moves, million_steps, memory_mb = budget
    tried = 0
    for search in searches:
        has_enough_moves = not all_moves and (search.limit == "first move" or search.moves_found)
        is_too_large = search.limit == "memory" and search.batch.params["memory_mb"] >= memory_mb
        if search.limit is None or has_enough_moves or is_too_large:
            return 0
        if search.limit == "steps":
            tried = max(tried, search.steps)
    steps, most = _FIRST_STEPS, million_steps * 10**6
    while steps <= tried:
        steps *= 10
    return min(steps, most) if tried < most else 0


def _batches(
    due: Mapping[str, int], budgets: Mapping[str, Budget], sizes: Mapping[str, int]
) -> Iterator[Shard]:
    alike = defaultdict(list)
    for name, steps in due.items():
        all_moves, _, memory_mb = budgets[name]
        alike[bool(all_moves), steps, memory_mb, sizes.get(name, LARGEST_BATCH)].append(name)
    for (all_moves, steps, memory_mb, largest), names in alike.items():
        size = max(1, min(largest, _STEPS_IN_A_BATCH // steps))
        for first in range(0, len(names), size):
            batch = names[first : first + size]
            name = f"{{{batch[0]}}}" + f" and {len(batch) - 1} more" * (len(batch) > 1)
            budget = {"all_moves": all_moves, "steps": steps, "memory_mb": memory_mb}
            params, cost = {"positions": batch, **budget, "revision": _REVISION}, len(batch) * steps
            yield Shard(BATCH, name, params, cost=cost, published=False, may_fail=True)


def _best(searches: Sequence[_Search]) -> _Search:
    if len(searches) == 1:
        return searches[0]
    return max(searches, key=lambda search: (search.merit(), search.batch.key))


def _useful(searches: Searches) -> list[Shard]:
    """The batches that hold a position's row, or show what budget is too small for it."""
    batches: set[Shard] = set()
    for found in filter(None, searches.values()):
        best = _best(found)
        batches.update([search.batch for search in found] if best.limit else [best.batch])
    return sorted(batches, key=lambda batch: batch.key)


def _gather(searches: Searches, failures: Mapping[str, str]) -> Shard:
    best = {name: _best(found) for name, found in searches.items() if found}
    # An outcome that was found before a search failed is worth more than the failure.
    failed = {n: why for n, why in failures.items() if n not in best or not best[n].has_outcome}
    sources = {name: search.batch for name, search in best.items() if name not in failed}
    batches = list(dict.fromkeys(sources.values()))
    dropped = [
        [
            row
            for row, name in enumerate(batch.params["positions"])
            if sources.get(name) is not batch
        ]
        for batch in batches
    ]
    return Shard(
        GATHER, "all positions", {"dropped": dropped, "failed": failed}, {"batches": batches}
    )


def plan(params: Params, earlier: Earlier) -> Iterator[Stage]:
    budgets = _POSITIONS.unpack(params)
    if not budgets:
        return
    searches: Searches = {name: [] for name in budgets}
    for batch in earlier.shards([BATCH]):
        batch.published = False
        _note(searches, batch)
    yield Stage("earlier searches", _useful(searches))

    failures = {name: cause for name, cause in earlier.failures.items() if name in budgets}
    sizes: dict[str, int] = {}
    waiting = list(budgets)
    for round_ in count(1):
        steps = {n: _next_steps(searches[n], budgets[n]) for n in waiting if n not in failures}
        due = {name: steps[name] for name in steps if steps[name]}
        if not due:
            break
        batches, waiting = list(_batches(due, budgets, sizes)), list(due)
        yield Stage(f"positions, round {round_}", batches)
        for batch in batches:
            names = batch.params["positions"]
            if batch.failure is None:
                _note(searches, batch)
            elif len(names) == 1:
                failures[names[0]] = batch.failure
            else:
                # Smaller batches find the position that is at fault.
                sizes |= dict.fromkeys(names, max(1, len(names) // 10))
    pairs = _names_among(params, budgets)
    naming = [Shard(NAMES, "names", {"names": pairs})] if pairs else []
    yield Stage("table", [_gather(searches, failures), *naming], failures)


def _names_among(params: Params, positions: Container[str]) -> list[list[str]]:
    return [pair for pair in params.get("names", ()) if pair[1] in positions]


def _pack(params: Params, budgets: Mapping[str, Budget]) -> Params:
    return {**_POSITIONS.pack(params, budgets), "names": _names_among(params, budgets)}


def _boolean(value: Any, folder: Path) -> bool:
    return true_or_false(value, "it")


def _solutions_agree(one: Row, other: Row) -> bool:
    """Each row is all true, but either may say less."""
    facts = ("gcd", "genus", "frobenius", "symmetry", "height", "outcome")
    stated = ({one[name], other[name]} - {None, "unknown"} for name in facts)
    moves = {*one["winning_moves"], *other["winning_moves"]}
    lists_all = (row for row in (one, other) if row["has_all_moves"] or row["outcome"] == "P")
    return all(len(values) < 2 for values in stated) and all(
        moves <= set(row["winning_moves"]) for row in lists_all
    )


STUDY = Study(
    name="sylver_solve",
    summary="Solves your own list of Sylver Coinage positions.",
    options=(
        position_list(
            "positions",
            "The positions to solve.",
            default=[],
            flag="--positions",
            names_option="names",
        ),
        position_names(
            "names",
            "Your names for positions. A file of `positions` gives them in a column `name`, and"
            ' TOML as in `positions = {small = "5 7"}`.',
        ),
        Option("all_moves", "Find every winning move, and not only the least.", True, _boolean),
        extent(
            "million_steps",
            "The work allowed for one position. A core takes some tens of millions a second.",
            default=_MILLION_STEPS,
            minimum=1,
            maximum=10**9,
        ),
        extent(
            "memory_mb",
            "The memory allowed for one position's search, on each worker.",
            default=MEMORY_MB,
            minimum=MIN_MEMORY_MB,
            maximum=MAX_MEMORY_MB,
        ),
    ),
    plan=plan,
    items=replace(_POSITIONS, pack=_pack),
    agreements={SYLVER_SOLUTIONS: _solutions_agree},
)
