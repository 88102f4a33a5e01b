"""Interning: equal canonical forms get one id."""

from typing import Any

from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.partizan import layout as at
from cgtatlas.kernels.partizan.layout import FIELDS, Tables, append, scatter
from cgtatlas.kernels.partizan.pointer import pointer
from cgtatlas.kernels.partizan.stops import stop_sum

ONE = 1 << at.STOP_BITS
ENDLESS = 2**63 - 1
_FUEL_FOR_A_FORM = 100


@inlined
def find(index: Any, mask: int, key: int) -> int:
    """The place of the key in the index, or of the empty slot where it belongs."""
    slot = scatter(key) & mask
    while index[2 * slot] != key and index[2 * slot] != 0:
        slot = (slot + 1) & mask
    return 2 * slot


@kernel
def reindex(old: Any, new: Any) -> None:
    """Move an index's entries into a larger, empty one. Forms may share a key."""
    source, target, mask = pointer(old), pointer(new), len(new) // 2 - 1
    for entry in range(len(old) // 2):
        if source[2 * entry] != 0:
            slot = scatter(source[2 * entry]) & mask
            while target[2 * slot] != 0:
                slot = (slot + 1) & mask
            target[2 * slot], target[2 * slot + 1] = source[2 * entry], source[2 * entry + 1]


@helper
def write_draft(tables: Tables) -> int:
    """Describe the form in the making under the next free id, which it does not yet take.

    Its stops are its options' best. They cross exactly when it is a number that lies
    strictly between them. Returns -1 if the work has stopped.
    """
    state, forms, options = tables.state, tables.forms, tables.options
    draft: int = state[at.FORM_COUNT]
    end = state[at.OPTION_COUNT]
    if state[at.STATUS] == at.FINE and (
        draft == state[at.FORM_ROOM]
        or end + 2 * at.MAX_OPTIONS > state[at.OPTION_ROOM]
        or 2 * state[at.INDEX_COUNT] > state[at.INDEX_MASK]
    ):
        state[at.STATUS] = at.FULL
    if state[at.STATUS] != at.FINE:
        return -1
    row = draft * FIELDS
    forms[row + at.BOUNDS] = end
    birthday, wins, shared, richman = 0, 0, at.IS_NUMBER | at.IS_ALL_SMALL, 0
    for side in range(2):
        sign = 1 - 2 * side
        stop, share = -ENDLESS, -side << at.RICHMAN_BITS
        for place in range(state[at.LIST_SIZES + side]):
            option = state[at.LISTS + side * at.MAX_OPTIONS + place]
            options[end] = option
            end += 1
            flags = forms[option * FIELDS + at.FLAGS]
            shared &= flags
            wins |= (~flags >> (1 - side) & 1) << side
            stop = max(stop, sign * forms[option * FIELDS + at.RIGHT_STOP - side])
            share = max(share, sign * forms[option * FIELDS + at.RICHMAN])
            birthday = max(birthday, forms[option * FIELDS + at.BIRTHDAY] + 1)
        forms[row + at.BOUNDS + side + 1] = end
        forms[row + at.LEFT_STOP + side] = sign * stop
        richman += sign * share
    if (state[at.LIST_SIZES] == 0) != (state[at.LIST_SIZES + 1] == 0):
        shared &= ~at.IS_ALL_SMALL
    if forms[row + at.LEFT_STOP] >= forms[row + at.RIGHT_STOP]:
        shared &= ~at.IS_NUMBER
    forms[row + at.BIRTHDAY] = birthday
    forms[row + at.FLAGS] = wins | shared
    forms[row + at.RICHMAN] = richman >> 1
    return draft


@inlined
def _sorted_key(state: Any) -> int:
    """Sort both lists, and hash them."""
    key: int = state[at.LIST_SIZES]
    for side in range(2):
        first = at.LISTS + side * at.MAX_OPTIONS
        for last in range(first, first + state[at.LIST_SIZES + side]):
            option, place = state[last], last
            while place > first and state[place - 1] > option:
                state[place] = state[place - 1]
                place -= 1
            state[place] = option
            key ^= scatter(2 * option + side + 1)
    return ~key


@inlined
def _is_listed(tables: Tables, form: int) -> bool:
    state, forms, options = tables.state, tables.forms, tables.options
    for side in range(2):
        start, size = forms[form * FIELDS + at.BOUNDS + side], state[at.LIST_SIZES + side]
        if forms[form * FIELDS + at.BOUNDS + side + 1] - start != size:
            return False
        for place in range(size):
            if options[start + place] != state[at.LISTS + side * at.MAX_OPTIONS + place]:
                return False
    return True


@helper
def intern(tables: Tables) -> int:
    """The id of the form in the making, which must be canonical. -1 if the work has stopped."""
    state, forms, index = tables.state, tables.forms, tables.index
    if state[at.STATUS] != at.FINE:
        return -1
    key = _sorted_key(state)
    slot = scatter(key) & state[at.INDEX_MASK]
    while index[2 * slot] != 0:
        known: int = index[2 * slot + 1]
        if index[2 * slot] == key and _is_listed(tables, known):
            return known
        slot = (slot + 1) & state[at.INDEX_MASK]
    form = write_draft(tables)
    if form < 0:
        return -1
    row = form * FIELDS
    if forms[row + at.BIRTHDAY] > at.MAX_BIRTHDAY:
        state[at.STATUS] = at.TOO_DEEP
        return -1
    if forms[row + at.FLAGS] & at.IS_NUMBER:
        low, high = forms[row + at.LEFT_STOP], forms[row + at.RIGHT_STOP]
        if high == ENDLESS:
            value = 0 if low == -ENDLESS else stop_sum(low, ONE)
        elif low == -ENDLESS:
            value = stop_sum(high, -ONE)
        elif high - low == 1:
            state[at.STATUS] = at.TOO_FINE
            return -1
        else:
            value = low + ((high - low) >> 1)
        forms[row + at.LEFT_STOP] = forms[row + at.RIGHT_STOP] = value
    index[2 * slot], index[2 * slot + 1] = key, form
    state[at.INDEX_COUNT] += 1
    state[at.FORM_COUNT] = form + 1
    state[at.OPTION_COUNT] = forms[row + at.BOUNDS + 2]
    state[at.FUEL] -= _FUEL_FOR_A_FORM
    return form


@helper
def number(tables: Tables, value: int) -> int:
    """The form of a number, found by walking down the tree of numbers from 0."""
    state = tables.state
    form, below, above = 0, -1, -1
    while form >= 0 and tables.forms[form * FIELDS + at.LEFT_STOP] != value:
        if tables.forms[form * FIELDS + at.LEFT_STOP] < value:
            below = form
        else:
            above = form
        state[at.LIST_SIZES] = state[at.LIST_SIZES + 1] = 0
        if below >= 0:
            append(state, at.LEFT, below)
        if above >= 0:
            append(state, at.RIGHT, above)
        state[at.FUEL] -= 4
        form = intern(tables)
    return form
