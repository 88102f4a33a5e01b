"""Sylver Coinage from its rules. A position with gcd 1 is the frozenset of its gaps."""

from functools import cache


def sums(numbers, below):
    found = {0}
    for value in range(1, below):
        if any(value - number in found for number in numbers):
            found.add(value)
    return found


def gaps_of(numbers):
    below = min(numbers) * max(numbers)
    return frozenset(range(below)) - sums(numbers, below)


def name(gaps, move):
    return frozenset(gap for gap in gaps if all(rest in gaps for rest in range(gap, -1, -move)))


@cache
def is_lost(gaps):
    return not any(is_lost(name(gaps, move)) for move in sorted(gaps - {1}))


def winning_moves(gaps):
    return [move for move in sorted(gaps - {1}) if is_lost(name(gaps, move))]


def generators_of(gaps):
    members = [n for n in range(1, 2 * max(gaps, default=0) + 2) if n not in gaps]
    return [n for n in members if not any(n - m in members for m in members)]


def semigroups(max_genus):
    """From genus 1."""
    level = [frozenset({1})]
    for _ in range(max_genus):
        yield from level
        level = [gaps | {n} for gaps in level for n in generators_of(gaps) if n > max(gaps)]
