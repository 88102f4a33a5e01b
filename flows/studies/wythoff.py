"""Wythoff's game: the Grundy table in pieces, and the cold pairs four ways."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cgtatlas.flows.agreements import unless_equal
from cgtatlas.flows.options import collection, extent
from cgtatlas.flows.study import Params, Row, Shard, Stage, Step, Study
from cgtatlas.schemas.wythoff import (
    COLD,
    CONSTANTS,
    CORNER,
    DOUBLES,
    GRUNDY,
    PARTITION,
    PIECES,
    ROWS,
)
from cgtatlas.wythoff.constants import Constant
from cgtatlas.wythoff.grid import MAX_SIDE, PIECE_SIDE, Place, inputs_of, waves

_PIECE = Step("cgtatlas.wythoff.table_shards:table_piece", (GRUNDY, PIECES), name="wythoff.piece")
_CORNER = Step("cgtatlas.wythoff.table_shards:table_corner", CORNER, name="wythoff.corner")
_ROWS = Step("cgtatlas.wythoff.table_shards:row_periods", ROWS, name="wythoff.rows")
_COLD = Step("cgtatlas.wythoff.cold_shards:cold_pairs", COLD, name="wythoff.cold")
_PARTITION = Step("cgtatlas.wythoff.cold_shards:partition", PARTITION, name="wythoff.partition")
_CONSTANTS = Step(
    "cgtatlas.wythoff.constant_shards:wrong_constants", CONSTANTS, name="wythoff.constants"
)
_DOUBLES = Step("cgtatlas.wythoff.constant_shards:wrong_doubles", DOUBLES, name="wythoff.doubles")

# The first block reaches past the zeros of the largest table, so no other depends on the table.
_FIRST_BLOCK = MAX_SIDE // 2
_LARGEST_BLOCK = 2**19
_RIVALS = "sqrt(2) 3/2 8/5 1.61 21/13 1.618 1.61803 1.618034 1.62 13/8 5/3 sqrt(3) 2"


def _parse_constants(value: Any, folder: Path) -> list[str]:
    items = value if isinstance(value, list) else str(value).replace(",", " ").split()
    return sorted({Constant.parse(str(item)).name for item in items})


def _cold_blocks(pairs: int, side: int, table: list[Shard]) -> Iterator[Shard]:
    first, stop = 0, _FIRST_BLOCK
    while first < pairs:
        block = {"first": first, "stop": stop, "side": 0 if first else side}
        inputs = {} if first else {"table": table}
        yield Shard(_COLD, f"pairs from {first}", block, inputs, cost=(stop - first) / _FIRST_BLOCK)
        first, stop = stop, stop + min(stop, _LARGEST_BLOCK)


def _plan(params: Params) -> Iterator[Stage]:
    count = -(-params["side"] // PIECE_SIDE)
    pieces: dict[Place, Shard] = {}
    for number, wave in enumerate(waves(count), 1):
        for down, across in wave:
            earlier = [pieces[place] for place in inputs_of((down, across))]
            pieces[down, across] = Shard(
                _PIECE,
                f"rows from {down * PIECE_SIDE}, columns from {across * PIECE_SIDE}",
                {"down": down, "across": across},
                {"earlier": earlier} if earlier else {},
                cost=down + 1,
            )
        yield Stage(f"table, wave {number}", [pieces[place] for place in wave])

    cold = list(_cold_blocks(params["pairs"], count * PIECE_SIDE, list(pieces.values())))
    strip = [pieces[0, across] for across in range(count)]
    yield Stage(
        "cold pairs and rows",
        [
            *cold,
            Shard(_CORNER, "corner", inputs={"corner": strip[:1]}),
            Shard(_ROWS, "row periods", {"rows": params["rows"]}, {"strip": strip}),
            Shard(_CONSTANTS, "other constants", {"constants": params["constants"]}),
            Shard(_DOUBLES, "doubles", cost=5),
        ],
    )
    yield Stage("partition", [Shard(_PARTITION, "partition", inputs={"cold": cold})])


def _pairs_agree(one: Row, other: Row) -> bool:
    """A pair that is beyond one Grundy table may be within the other."""
    return all(value == other[name] or None in (value, other[name]) for name, value in one.items())


STUDY = Study(
    name="wythoff",
    summary="The Grundy table of Wythoff's game, its rows' periods, and its cold pairs four ways.",
    options=(
        extent(
            "side",
            f"The side of the Grundy table, rounded up to a multiple of {PIECE_SIDE}.",
            default=2048,
            deep=16384,
            minimum=1,
            maximum=MAX_SIDE,
        ),
        extent(
            "rows",
            "How many rows to search for an additive period.",
            default=32,
            deep=128,
            minimum=1,
            maximum=PIECE_SIDE,
        ),
        extent(
            "pairs",
            "How many cold pairs to list, rounded up to a whole block.",
            default=_FIRST_BLOCK,
            deep=2**20,
            minimum=1,
            maximum=2**25,
        ),
        collection(
            "constants",
            "Constants to try in place of the golden ratio, such as 1.62, 13/8, sqrt(3).",
            default=_RIVALS.split(),
            parse=_parse_constants,
        ),
    ),
    plan=_plan,
    agreements={ROWS: unless_equal("columns"), COLD: _pairs_agree},
)
