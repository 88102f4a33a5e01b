"""Sums and negatives, by a walk that keeps its own stack."""

from cgtatlas.kernels.jit import helper, inlined
from cgtatlas.kernels.partizan import layout as at
from cgtatlas.kernels.partizan.forms import find, intern, number
from cgtatlas.kernels.partizan.layout import FIELDS, Tables
from cgtatlas.kernels.partizan.simplify import offer, simplify
from cgtatlas.kernels.partizan.stops import TOO_FINE, stop_sum

NEGATIVE = -1
"""In place of a second summand, it asks for the negative of the first."""


@inlined
def _key(first: int, second: int) -> int:
    return max(first, second) << 32 | min(first, second) + 1


@helper
def _recalled(tables: Tables, first: int, second: int) -> int:
    if first == 0 or second == 0:
        return max(first, second)
    place = find(tables.index, tables.state[at.INDEX_MASK], _key(first, second))
    return tables.index[place + 1] if tables.index[place] != 0 else -1


@inlined
def _moves_in(tables: Tables, form: int) -> bool:
    """By the number translation theorem, a sum needs no move in a summand that is a number."""
    return form != NEGATIVE and tables.forms[form * FIELDS + at.FLAGS] & at.IS_NUMBER == 0


@helper
def _from_options(tables: Tables, first: int, second: int) -> int:
    """The result, once those of all of its options are known."""
    state, forms = tables.state, tables.forms
    state[at.LIST_SIZES] = state[at.LIST_SIZES + 1] = 0
    parts = int(_moves_in(tables, first)) + int(_moves_in(tables, second))
    if parts == 0:
        value = forms[first * FIELDS]
        value = -value if second == NEGATIVE else stop_sum(value, forms[second * FIELDS])
        if value == TOO_FINE:
            state[at.STATUS] = at.TOO_FINE
            return -1
        return number(tables, value)
    for side in range(2):
        target = 1 - side if second == NEGATIVE else side
        for _ in range(2):
            if _moves_in(tables, first):
                # The moves in one summand are an antichain already.
                added, bounds = 0, first * FIELDS + at.BOUNDS + side
                for place in range(forms[bounds], forms[bounds + 1]):
                    option = _recalled(tables, tables.options[place], second)
                    added += offer(tables, target, option, added)
            first, second = second, first
    return simplify(tables) if parts == 2 else intern(tables)


@helper
def add(tables: Tables, first: int, second: int) -> int:
    """The canonical sum, or -1 if the work has stopped. Sums found on the way are kept."""
    state, forms, index, stack = tables.state, tables.forms, tables.index, tables.stack
    result = _recalled(tables, first, second)
    if result >= 0:
        return result
    top, place = 0, 0
    while True:
        counts = 0
        mover, other = first, second
        missing = -1
        for _ in range(2):
            if missing < 0 and _moves_in(tables, mover):
                start = forms[mover * FIELDS + at.BOUNDS] - counts
                counts = forms[mover * FIELDS + at.BOUNDS + 2] - start
                while place < counts and missing < 0:
                    if _recalled(tables, tables.options[start + place], other) < 0:
                        missing = tables.options[start + place]
                    place += 1
            if missing < 0:
                mover, other = other, mover
        if missing >= 0:
            stack[top], stack[top + 1], stack[top + 2] = first, second, place
            top += at.FRAME
            first, second, place = missing, other, 0
            continue
        state[at.FUEL] -= 10 + 4 * place
        if state[at.FUEL] <= 0:
            state[at.STATUS] = at.OUT_OF_FUEL
        elif 2 * state[at.INDEX_COUNT] > state[at.INDEX_MASK]:
            state[at.STATUS] = at.FULL
        result = _from_options(tables, first, second)
        if state[at.STATUS] != at.FINE:
            return -1
        slot = find(index, state[at.INDEX_MASK], _key(first, second))
        index[slot], index[slot + 1] = _key(first, second), result
        state[at.INDEX_COUNT] += 1
        if top == 0:
            return result
        top -= at.FRAME
        first, second, place = stack[top], stack[top + 1], stack[top + 2]
