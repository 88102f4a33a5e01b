"""Sylver Coinage from its definition. A position is an integer with bit n set for each gap n."""

from functools import cache


def numbers(gaps):
    return [n for n in range(gaps.bit_length()) if gaps >> n & 1]


def frobenius(gaps):
    return max(gaps.bit_length() - 1, 0)


def multiplicity(gaps):
    return next(n for n in range(1, gaps.bit_length() + 2) if not gaps >> n & 1)


def after(gaps, move):
    """The gaps that are no sum of an element and some copies of the move."""
    elements = ~gaps
    for multiple in range(move, gaps.bit_length(), move):
        gaps &= ~(elements << multiple)
    return gaps


def generators(gaps):
    """The positive elements that are no sum of two others."""
    limit = frobenius(gaps) + multiplicity(gaps) + 1
    elements = ~gaps & ((2 << limit) - 2)
    sums = 0
    for element in numbers(elements):
        sums |= elements << element
    return numbers(elements & ~sums)


def children(gaps):
    return [gaps | 1 << n for n in generators(gaps) if n > frobenius(gaps)]


@cache
def positions(genus, most_multiplicity=64):
    if genus == 0:
        return [0]
    found = (child for gaps in positions(genus - 1, most_multiplicity) for child in children(gaps))
    return [gaps for gaps in found if multiplicity(gaps) <= most_multiplicity]


@cache
def options(gaps):
    return {move: after(gaps, move) for move in numbers(gaps) if move > 1}


@cache
def grundy(gaps):
    seen = {grundy(option) for option in options(gaps).values()}
    return next(value for value in range(len(seen) + 1) if value not in seen)


def winning_moves(gaps):
    return [move for move, option in options(gaps).items() if grundy(option) == 0]


def stored_words(gaps):
    """`gaps_to_64` and `gaps_from_65`, as the tables describe them."""
    return (
        sum(2 ** (64 - n) for n in numbers(gaps) if 2 <= n <= 64),
        sum(2 ** (127 - n) for n in numbers(gaps) if n >= 65),
    )
