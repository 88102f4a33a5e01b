"""The shards that turn stored sequences into the survey's rows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from typing import Any

import numpy as np

from cgtatlas.octal.code import Code
from cgtatlas.octal.history import History
from cgtatlas.octal.known import KnownValues
from cgtatlas.octal.period import Periodicity
from cgtatlas.octal.profile import profile
from cgtatlas.octal.published import published
from cgtatlas.octal.stored import stored_history
from cgtatlas.schemas.octal import CHECKPOINTS, HISTOGRAMS, SURVEY, UNSETTLED
from cgtatlas.shard import ShardContext, ShardResult

Row = dict[str, Any]


def describe(
    context: ShardContext, limits: Mapping[str, int], has_intervals: bool = False
) -> ShardResult:
    """Rows for each code under its heap limit."""
    games: list[Row] = []
    histograms: list[Row] = []
    checkpoints: list[Row] = []
    for text, limit in limits.items():
        code = Code.of(text)
        standard, shift = code.standard_form()
        known = known_values(context, code, limit, has_intervals)
        columns, histogram = profile(known)
        names = {"code": text, "standard_code": str(standard), "shift": shift}
        found = {"heaps": known.heaps, **known.found._asdict()}
        games.append({**names, **found, **columns, **published(code)})
        histograms += [
            {"code": text, "grundy": value, "occurrences": histogram[value]}
            for value in np.flatnonzero(histogram)
        ]
        for heaps in _round_limits(known.heaps):
            context.pause()
            earlier = known.periodicity(heaps)
            checkpoints.append({"code": text, "heap_limit": heaps, **earlier._asdict()})
    tables = {SURVEY: games, HISTOGRAMS: histograms, CHECKPOINTS: checkpoints}
    return ShardResult({table: table.from_rows(rows) for table, rows in tables.items()})


def gather(context: ShardContext, failed: Sequence[str] = ()) -> ShardResult:
    """The rows of all codes in order, and the count of those that each limit settles."""
    tables = {
        table: context.read("described", table).sort_by([(name, "ascending") for name in table.key])
        for table in (SURVEY, HISTOGRAMS, CHECKPOINTS)
    }
    games = tables[SURVEY].select(["heaps", "status"]).to_pylist()
    checkpoints = tables[CHECKPOINTS].select(["heap_limit", "status"]).to_pylist()
    if failed:
        rows = tables[SURVEY].to_pylist()
        marked = (row | {"status": "failed"} if row["code"] in failed else row for row in rows)
        tables[SURVEY] = SURVEY.from_rows(marked)
    return ShardResult({**tables, UNSETTLED: UNSETTLED.from_rows(_unsettled(games, checkpoints))})


def known_values(context: ShardContext, code: Code, limit: int, has_intervals: bool) -> KnownValues:
    """Without intervals, its standard code is the role of its segments."""
    standard, shift = code.standard_form()
    role = str(standard)
    if has_intervals:
        return KnownValues(code, stored_history(context, role), limit, shift)
    if not context.facts(role):
        # Its first segment failed, which leaves the heaps that have no move.
        return KnownValues(code, History([np.zeros(limit, np.uint16)]), limit)
    history = History(context.arrays(role, "values"), context.pause)
    proof = Periodicity(*context.facts(role)[-1]["periodicity"])
    return KnownValues(code, history, limit, shift, proof)


def _round_limits(most: int) -> list[int]:
    powers = (takewhile(most.__ge__, (base**n for n in count(1))) for base in (2, 10))
    return sorted(limit for limits in powers for limit in limits if limit >= 8)


def _unsettled(games: list[Row], checkpoints: list[Row]) -> Iterator[Row]:
    unproved = Counter((row["heap_limit"], row["status"]) for row in checkpoints)
    most = max(game["heaps"] for game in games)
    limits = _round_limits(most)
    if most not in limits:
        limits.append(most)
        unproved.update((most, game["status"]) for game in games if game["heaps"] == most)
    for limit in limits:
        row = {
            "proved": sum(game["status"] == "proved" and game["heaps"] <= limit for game in games),
            "apparent": unproved[limit, "apparent"],
            "open": unproved[limit, "open"],
        }
        yield {"heap_limit": limit, **row, "not_computed": len(games) - sum(row.values())}
