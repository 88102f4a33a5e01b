"""The shards of the study of termination."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from cgtatlas.kernels.sylver.termination.moves import measure_moves
from cgtatlas.schemas.sylver.termination import (
    TERMINATION_HEIGHTS,
    TERMINATION_MOVES,
    TERMINATION_PLAYS,
)
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.gap_bits import after, gap_bits, members
from cgtatlas.sylver.height import Height, height_of, prime_factors
from cgtatlas.sylver.position import Position, spaced


def heights(context: ShardContext, positions: list[list[int]]) -> ShardResult:
    rows = [
        {
            "generators": spaced(position.generators),
            "gcd": position.gcd,
            "prime_factors": len(prime_factors(position.gcd)) if position.gcd else None,
            "scaled_genus": position.scaled_genus,
            "height": str(position.height),
        }
        for position in (Position(tuple(numbers)) for numbers in positions)
    ]
    return ShardResult({TERMINATION_HEIGHTS: TERMINATION_HEIGHTS.from_rows(rows)})


def moves(context: ShardContext, first: int, last: int, max_move: int) -> ShardResult:
    """The positions whose largest generator is from `first` to `last`; 0 is the empty one."""
    rows = []
    for named in _domain(first, last):
        context.pause()
        before, *others = _measures(named, max_move)
        height, distinct, text = _rank(*before)
        label = spaced(named), max(named, default=0)
        for move, measured in enumerate(others, 1):
            if measured[0]:
                height_after, distinct_after, text_after = _rank(*measured)
                falls = height_after < height, distinct_after < distinct
                rows.append((*label, move, *before, text, *measured, text_after, *falls))
    names = [column.name for column in TERMINATION_MOVES.columns]
    columns = {name: [row[index] for row in rows] for index, name in enumerate(names)}
    return ShardResult({TERMINATION_MOVES: TERMINATION_MOVES.from_columns(columns)})


def plays(context: ShardContext, positions: list[list[int]]) -> ShardResult:
    rows = []
    for numbers in positions:
        position = Position(tuple(numbers))
        play, reachable = _longest_play(gap_bits(position), context)
        rows.append(
            {
                "generators": spaced(numbers),
                "genus": position.genus,
                "height": str(position.height),
                "longest_length": len(play),
                "longest_play": play,
                "reachable_positions": reachable,
            }
        )
    return ShardResult({TERMINATION_PLAYS: TERMINATION_PLAYS.from_rows(rows)})


def _domain(first: int, last: int) -> Iterator[tuple[int, ...]]:
    if first == 0:
        yield ()
    for largest in range(max(first, 2), last + 1):
        for count in range(3):
            for smaller in combinations(range(2, largest), count):
                if Position.of(named := (*smaller, largest)).generators == named:
                    yield named


def _measures(named: tuple[int, ...], max_move: int) -> list[list[int]]:
    """The gcd and scaled genus of the position and after each number, or zeros if it is no move."""
    measures = np.zeros((max_move + 1, 2), np.int64)
    sieve = np.zeros((max([max_move, *named]) + 1) ** 2, np.bool_)
    measure_moves(np.array(named, np.int64), sieve, measures)
    rows: list[list[int]] = measures.tolist()
    return rows


@cache
def _rank(gcd: int, scaled_genus: int) -> tuple[Height, tuple[bool, int, int], str]:
    height = height_of(gcd, scaled_genus)
    return height, (gcd == 0, len(set(prime_factors(gcd))), scaled_genus), str(height)


def _longest_play(start: int, context: ShardContext) -> tuple[list[int], int]:
    @cache
    def longest(gaps: int) -> tuple[int, int]:
        """Its length and first move."""
        context.pause()
        lines = ((longest(after(gaps, move))[0] + 1, move) for move in members(gaps))
        return max(lines, default=(0, 0))

    play, gaps = [], start
    while gaps:
        play.append(longest(gaps)[1])
        gaps = after(gaps, play[-1])
    return play, longest.cache_info().currsize
