"""The rows of the Welter study."""

from collections import Counter
from math import comb

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cgtatlas.kernels.welter.grundy import fill
from cgtatlas.kernels.welter.pairs import count_answers
from cgtatlas.schemas.welter import CENSUS, POSITIONS, READINGS, RULES, SCORES
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.welter import readings
from cgtatlas.welter.readings import Squares

# Twelve coins have 10,395 matchings, and thirteen have 135,135.
_MOST_COINS_TO_COUNT_MATCHINGS = 12
_COINS_IN_A_SLICE = 2**18
_TOTALS = (
    "lost",
    "moves_from_lost",
    "paired_moves_from_lost",
    "answered_in_pair",
    "with_one_matching",
)


class Strip:
    """The values by mex of all positions on a strip, and the positions from `first_rank` on."""

    def __init__(self, coin_count: int, squares: int, first_rank: int) -> None:
        # No legal position's rank has a term as large as the cap, which keeps sums in 64 bits.
        self._choose = np.array(
            [[min(comb(n, k), 2**48) for k in range(coin_count + 2)] for n in range(squares + 1)]
        )
        self.values = np.empty(comb(squares, coin_count), np.int16)
        self.positions = np.empty((len(self.values) - first_rank, coin_count), np.uint8)
        words = -(-(1 << (squares - 1).bit_length()) // 64)
        seen = np.zeros((comb(squares, coin_count - 1), words), np.int64)
        coins = np.append(np.arange(coin_count), 0)
        fill(self._choose, coins, self.values, seen, self.positions)

    def answers(self, positions: Squares, partners: Squares) -> int:
        """How many moves from these positions can be answered by the moved coin's mate."""
        answers = np.zeros(len(positions), np.int64)
        count_answers(positions, partners, self._choose, self.values, answers)
        return int(answers.sum())


def band(context: ShardContext, *, coin_count: int, first_top: int, squares: int) -> ShardResult:
    """The positions whose highest coin is on `first_top` or above, on a strip of `squares`."""
    first_rank = comb(first_top, coin_count)
    # Mex is far cheaper than the readings, so a band repeats it and needs no other band.
    strip = Strip(coin_count, squares, first_rank)
    positions, census, scores = [], [], []
    for top in range(first_top, squares):
        counts: Counter[str] = Counter()
        stop = comb(top + 1, coin_count)
        step = _COINS_IN_A_SLICE // coin_count
        for start in range(comb(top, coin_count), stop, step):
            ranks = np.arange(start, min(start + step, stop))
            positions.append(_read(strip, strip.positions[ranks - first_rank], ranks, counts))
            context.pause()
        group = {
            "coin_count": coin_count,
            "top_square": top,
            "positions": comb(top, coin_count - 1),
        }
        census.append(group | {name: counts.get(name) for name in _TOTALS})
        scores += [
            {**group, "reading": name, "is_pairing_rule": name in RULES, "read_correctly": correct}
            for name in (*READINGS, *RULES)
            if (correct := counts.get(name)) is not None
        ]
    return ShardResult(
        {
            POSITIONS: pa.concat_tables(positions),
            CENSUS: CENSUS.from_rows(census),
            SCORES: SCORES.from_rows(scores),
        }
    )


def _read(
    strip: Strip, positions: Squares, ranks: NDArray[np.int64], counts: Counter[str]
) -> pa.Table:
    """These positions' rows. Their totals are added to `counts`."""
    coin_count = positions.shape[1]
    grundy = strip.values[ranks]
    pair_sum = readings.pair_sum(positions)
    read = {
        "closed_form": pair_sum ^ readings.parity_term(positions),
        "closed_form_without_parity": pair_sum,
    }
    matchings = dict(readings.pairing_rules(positions))
    for name, partners in matchings.items():
        pairs, odd_coin = readings.matching_terms(positions, partners)
        read[name] = pairs ^ odd_coin
        if name == "low_bits":
            read["low_bits_without_odd_coin"] = pairs
    counts.update({name: int(np.count_nonzero(values == grundy)) for name, values in read.items()})

    reading_matchings = pa.nulls(len(positions))
    if coin_count <= _MOST_COINS_TO_COUNT_MATCHINGS:
        found = readings.count_reading_matchings(positions, grundy.astype(np.uint8))
        counts.update(
            any_matching=int((found > 0).sum()), with_one_matching=int((found == 1).sum())
        )
        reading_matchings = pa.array(found)

    lost, lost_partners = positions[grundy == 0], matchings["low_bits"][grundy == 0]
    places = np.arange(coin_count)
    # A coin can move to each lower square that no lower coin holds.
    moves = lost - places
    counts.update(
        lost=len(lost),
        moves_from_lost=int(moves.sum()),
        paired_moves_from_lost=int(moves[lost_partners != places].sum()),
        answered_in_pair=strip.answers(lost, lost_partners),
    )
    return POSITIONS.from_columns(
        {
            "coin_count": np.full(len(positions), coin_count),
            "rank": ranks,
            "squares": _lists(positions),
            "grundy": grundy,
            "closed_form_value": read["closed_form"],
            "matching_value": read["low_bits"],
            "partners": _lists(np.take_along_axis(positions, matchings["low_bits"], axis=1)),
            "reading_matchings": reading_matchings,
        }
    )


def _lists(rows: Squares) -> pa.Array:
    offsets = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
    return pa.ListArray.from_arrays(offsets, rows.ravel())
