"""Auctions with chips, by trying every pair of bids.

A game is as in `naive`, or "L" or "R" once it is won. `chips` are Left's, out of `total`, and
`marker` says whether she holds the marker.
"""

from functools import cache


def _after_left(wins, game, *purse):
    return any(wins(option, *purse) for option in game[0])


def _after_right(wins, game, *purse):
    return all(wins(option, *purse) for option in game[1])


def _choices(game, *purse):
    return [after(develin_payne, game, *purse) for after in (_after_left, _after_right)]


def bid_wins(game, total, chips, marker, bid, uses_marker=(False, True)):
    """Under Develin and Payne's rules, whatever Right bids."""

    def against(other):
        if bid > other:
            return any(_choices(game, total, chips - bid, marker))
        if bid < other:
            return all(_choices(game, total, chips + other, marker))
        she_wins_tie = any(_choices(game, total, chips - bid, False))
        he_wins_tie = all(_choices(game, total, chips + bid, True))
        if marker:
            return any(she_wins_tie if uses else he_wins_tie for uses in uses_marker)
        return she_wins_tie and he_wins_tie

    return all(map(against, range(total - chips + 1)))


@cache
def develin_payne(game, total, chips, marker):
    if isinstance(game, str):
        return game == "L"
    return any(bid_wins(game, total, chips, marker, bid) for bid in range(chips + 1))


@cache
def kant(game, total, chips, marker):
    if isinstance(game, str):
        return game == "L"

    def result(bid, adds, other, he_adds):
        if bid > other or (bid == other and marker):
            return _after_left(kant, game, total, chips - bid, marker and bid > other and not adds)
        return _after_right(kant, game, total, chips + other, marker or bid == other or he_adds)

    hers = [(bid, adds) for bid in range(chips + 1) for adds in {False, marker}]
    his = [(bid, adds) for bid in range(total - chips + 1) for adds in {False, not marker}]
    # One player has a bid that wins against all, so the order of the bids does not matter.
    wins = any(all(result(*one, *other) for other in his) for one in hers)
    assert wins == all(any(result(*one, *other) for one in hers) for other in his)
    return wins


def _least(wins):
    """Every holding from the threshold on must win."""
    assert wins == sorted(wins)
    return wins.index(True) if any(wins) else None


def thresholds(game, total):
    holdings = [(chips, marker) for chips in range(total + 1) for marker in (False, True)]
    least = _least([develin_payne(game, total, *holding) for holding in holdings])
    return (
        "never" if least is None else f"{least // 2}{'*' * (least % 2)}",
        *(
            _least([kant(game, total, c, marker) for c in range(total + 1)])
            for marker in (True, False)
        ),
    )
