"""Bidding with whole chips and one marker that breaks ties, under two sets of rules.

Develin and Payne: the higher bidder says who moves. On a tie the marker's holder either wins and
hands it over, or loses and keeps it. A *holding* is twice Left's chips, plus 1 with the marker.

Kant, Larsson, Rai and Upasany: the higher bidder must move. The holder wins a tie and hands the
marker over, and may add it to any bid. It can be a burden, so there are two thresholds.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted
from cgtatlas.partizan.graph import Graph, Needs

MAX_CHIPS = 10**18
HOLDING, WITH_MARKER, WITHOUT_MARKER = range(3)


def checked_chips(chips: object) -> int:
    if not (isinstance(chips, Integral) and 0 <= int(chips) <= MAX_CHIPS):
        raise InputError(f"the chips must be a whole number from 0 to 10^18, not {quoted(chips)}")
    return int(chips)


def holding_text(holding: int, chips: int) -> str:
    return "never" if holding > 2 * chips + 1 else f"{holding >> 1}{'*' * (holding & 1)}"


def _never(chips: ArrayLike) -> Needs:
    return np.outer([2, 1, 1], np.add(chips, 1))


def _half_up(chips: Needs) -> Needs:
    half: Needs = chips + 1 >> 1
    return half


def thresholds(graph: Graph, chips: ArrayLike, pause: Callable[[], None] = lambda: None) -> Needs:
    """The least that wins for Left, by position, by kind of threshold, and by the chips in play.

    Where nothing is enough, it is one chip more than there are.
    """
    never = _never(chips)

    def rule(left: Needs, right: Needs) -> Needs:
        left_holding, left_with, left_without = left.swapaxes(0, 1)
        right_holding, right_with, right_without = right.swapaxes(0, 1)
        found = np.empty_like(left)
        # Develin and Payne's recursion: half the sum of the chips, and then a star for an odd sum
        # and another for a star on the lesser holding. Two stars make a chip.
        lesser_star = np.minimum(left_holding, right_holding) & 1
        found[:, HOLDING] = (left_holding >> 1) + (right_holding >> 1) + lesser_star
        # Left adds the marker to her bid, or keeps it by bidding more than Right has.
        adding = np.maximum(left_without, _half_up(left_without + right_with - 1))
        found[:, WITH_MARKER] = np.minimum(adding, _half_up(never[WITH_MARKER] + left_with))
        # Without it she bids 0 and never moves, or bids more and must be able to move.
        outbid = np.maximum(right_with, right_without - 1)
        bidding = np.maximum(left_without + 1, _half_up(left_without + outbid))
        found[:, WITHOUT_MARKER] = np.minimum(outbid, bidding)
        return found

    return graph.needs(never, rule, pause)


@dataclass(frozen=True)
class ChipThresholds:
    """The least with which Left wins one position. None means that nothing is enough."""

    chips: int
    """Of both players together."""
    develin_payne_threshold: str
    """Such as `2`, `2*` with the marker, or `never`."""
    develin_payne_bid: int | None
    """The least bid that wins from exactly the threshold."""
    develin_payne_uses_marker: bool | None
    """Whether she then gives the marker up to win a tie."""
    develin_payne_move: str | None
    """Her move if she wins the bidding. It is None too if she then makes Right move."""
    kant_chips_with_marker: int | None
    kant_chips_without_marker: int | None


def _least_bid(holding: int, if_won: int, if_lost: int) -> tuple[int, bool]:
    """Left needs `if_won` when she says who moves, and `if_lost` when Right does."""
    chips, star = divmod(holding, 2)
    # Any lower bid leaves her short when Right bids one more.
    least = max(0, (if_lost - holding - 1) // 2)
    for bid in (least, least + 1):
        wins_by_tie, loses_by_tie = 2 * (chips - bid) >= if_won, 2 * (chips + bid) + 1 >= if_lost
        if (wins_by_tie or loses_by_tie) if star else (wins_by_tie and loses_by_tie):
            return bid, not loses_by_tie
    raise AssertionError("no bid wins from the threshold")


def chip_thresholds(
    graph: Graph, position: int, chips: int, options: Sequence[int], name_of: Callable[[int], str]
) -> ChipThresholds:
    """`options` are Left's, and `name_of` gives the text of one."""
    chips = checked_chips(chips)
    needs = thresholds(graph, [chips])
    holding, *kant = needs[position, :, 0].tolist()
    bid = uses_marker = move = None
    is_over = graph.endings is not None and graph.endings[position]
    if holding >> 1 <= chips and not is_over:
        best = graph.best(needs, _never([chips]), np.array([position]))
        left, right = (int(side[0, HOLDING, 0]) for side in best)
        bid, uses_marker = _least_bid(holding, min(left, right), max(left, right))
        if left <= right and options:
            move = name_of(min(options, key=lambda option: needs[option, HOLDING, 0]))
    least = (None if threshold > chips else threshold for threshold in kant)
    return ChipThresholds(chips, holding_text(holding, chips), bid, uses_marker, move, *least)
