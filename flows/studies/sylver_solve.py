"""A user's list of Sylver Coinage positions, searched in batches under a rising budget.

The plan starts from every search that the store has, whatever its batch and budget. So no
position is solved twice, and each row is the best that any run has found.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from cgtatlas.base.user_input import true_or_false
from cgtatlas.flows.list_options import position_list, position_names
from cgtatlas.flows.options import Option, extent
from cgtatlas.flows.study import Budget, Earlier, Items, Params, Row, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.solver import SYLVER_NAMES, SYLVER_SOLUTIONS
from cgtatlas.sylver.solver.budget import MAX_MEMORY_MB, MEMORY_MB, MIN_MEMORY_MB

_MODULE = "cgtatlas.sylver.solver.shards"
BATCH = Step(f"{_MODULE}:solve_positions", SYLVER_SOLUTIONS, name="sylver_solve.batch")
GATHER = Step(f"{_MODULE}:gather", SYLVER_SOLUTIONS, name="sylver_solve.gather")
NAMES = Step("cgtatlas.sylver.solver.names:name_rows", SYLVER_NAMES, name="sylver_solve.names")

_BUDGET = ("all_moves", "million_steps", "memory_mb")
_FIRST_STEPS = 300_000
"""Each round gives the unfinished positions ten times the steps of the last."""
LARGEST_BATCH = 1_000
_STEPS_IN_A_BATCH = LARGEST_BATCH * _FIRST_STEPS


class _Search(NamedTuple):
    """One position in one stored batch."""

    batch: Shard
    limit: str | None = None
    """What stopped it, or None if no budget would add to its row."""
    has_outcome: bool = True
    moves_found: int = 0

    def merit(self) -> tuple[bool, bool, int, int, int]:
        budget = self.batch.params["steps"], self.batch.params["memory_mb"]
        return self.limit is None, self.has_outcome, self.moves_found, *budget


Searches = dict[str, list[_Search]]


def _note(searches: Searches, batch: Shard) -> None:
    finished, unfinished = _Search(batch), batch.facts["unfinished"]
    for name in batch.params["positions"]:
        if name in searches:
            searches[name].append(
                _Search(batch, *unfinished[name]) if name in unfinished else finished
            )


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
            tried = max(tried, search.batch.params["steps"])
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
            params, cost = {"positions": batch, **budget}, len(batch) * steps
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
    budgets = _unpack(params)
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


def _unpack(params: Params) -> dict[str, Budget]:
    """A position has the budget of the options, unless `exceptions` gives it another."""
    usual, exceptions = tuple(params[option] for option in _BUDGET), params.get("exceptions", {})
    names = (" ".join([f"{n}" for n in generators]) for generators in params["positions"])
    budgets = dict.fromkeys(names, usual)
    return budgets | {name: tuple(budget) for name, budget in exceptions.items() if name in budgets}


def _pack(params: Params, budgets: Mapping[str, Budget]) -> Params:
    counts = Counter(budgets.values())
    usual = max(sorted(counts), key=counts.__getitem__, default=[params[o] for o in _BUDGET])
    exceptions = {name: list(budget) for name, budget in budgets.items() if budget != usual}
    # One call of the JSON parser is several times quicker than a call of `int` for each number.
    positions = json.loads("[" + ",".join(f"[{name}]" for name in budgets).replace(" ", ",") + "]")
    return {
        "positions": sorted(positions),
        "names": _names_among(params, budgets),
        **dict(zip(_BUDGET, usual, strict=True)),
        **({"exceptions": exceptions} if exceptions else {}),
    }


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
            default=3_000,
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
    items=Items("positions", _BUDGET, _unpack, _pack),
    agreements={SYLVER_SOLUTIONS: _solutions_agree},
)
