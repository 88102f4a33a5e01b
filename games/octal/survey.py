"""The shards that turn stored sequences into the survey's rows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from typing import Any

import numpy as np

from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.period import Periodicity, continued, periodicity
from cgtatlas.octal.profile import profile
from cgtatlas.octal.segments import joined
from cgtatlas.schemas.octal import CHECKPOINTS, HISTOGRAMS, SURVEY, UNSETTLED
from cgtatlas.shard import ShardContext, ShardResult

Row = dict[str, Any]


def describe(context: ShardContext, limits: Mapping[str, int]) -> ShardResult:
    """Rows for each code under its heap limit. Each standard code is the role of its segments."""
    games: list[Row] = []
    histograms: list[Row] = []
    checkpoints: list[Row] = []
    for text, limit in limits.items():
        code = Code.of(text)
        standard, shift = code.standard_form()
        values = _own_values(context, str(standard), shift, limit)
        found = periodicity(code, values)
        if found.status == "proved":
            values = values[: found.heaps_for_proof]
        columns, histogram = profile(code, values)
        names = {"code": text, "standard_code": str(standard), "shift": shift}
        games.append({**names, "heaps": len(values), **found._asdict(), **columns})
        histograms += [
            {"code": text, "grundy": value, "occurrences": histogram[value]}
            for value in np.flatnonzero(histogram)
        ]
        for heaps in _round_limits(len(values)):
            context.pause()
            earlier = periodicity(code, values[:heaps])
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


def _own_values(context: ShardContext, standard: str, shift: int, heaps: int) -> Values:
    if not context.facts(standard):
        # Its first segment failed, which leaves the heaps that have no move.
        return np.zeros(heaps, np.uint16)
    last = context.facts(standard)[-1]
    segments = [np.zeros(shift, np.uint16), *context.arrays(standard, "values")]
    values, known = joined(segments, max(heaps, shift + last["heaps"]))
    if known < heaps:
        proof = Periodicity(*last["periodicity"])
        values[known:] = continued(values[shift:known], proof, known - shift, heaps - shift)
    return values[:heaps]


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
