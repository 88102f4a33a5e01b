"""Numbered lists of integers in flat arrays: components, sums of them, or a player's options."""

from typing import Any, NamedTuple

from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.partizan.layout import scatter
from cgtatlas.kernels.partizan.pointer import pointer

COUNT, LIST_ROOM, ITEM_ROOM, IS_FULL = range(4)
STATE_WORDS = 4


class Lists(NamedTuple):
    """List i is items[starts[i] : starts[i + 1]]. The caller enlarges the arrays when full."""

    state: Any
    starts: Any
    items: Any
    index: Any
    """Open addressing over 2 * LIST_ROOM slots, each with 24 bits of hash above an id + 1."""


@inlined
def opened(lists: Lists) -> Lists:
    state, starts, items, index = lists
    return Lists(pointer(state), pointer(starts), pointer(items), pointer(index))


@helper
def append(lists: Lists, source: Any, start: int, stop: int) -> int:
    """The id of a new list, or -1 if there is no room."""
    count: int = lists.state[COUNT]
    end = lists.starts[count]
    if count == lists.state[LIST_ROOM] or end + stop - start > lists.state[ITEM_ROOM]:
        lists.state[IS_FULL] = 1
        return -1
    while start < stop:
        lists.items[end] = source[start]
        end, start = end + 1, start + 1
    lists.starts[count + 1], lists.state[COUNT] = end, count + 1
    return count


@helper
def intern(lists: Lists, source: Any, start: int, stop: int) -> int:
    """The id of the list with these items, which is added if it is new. -1 if there is no room."""
    key, place = 0, start
    while place < stop:
        key, place = scatter(key + source[place] + 1), place + 1
    mask = 2 * lists.state[LIST_ROOM] - 1
    slot = key & mask
    while lists.index[slot] != 0:
        if lists.index[slot] >> 32 == key >> 32:
            known: int = (lists.index[slot] & 0xFFFFFFFF) - 1
            shift, place = lists.starts[known] - start, start
            if lists.starts[known + 1] - shift == stop:
                while place < stop and lists.items[place + shift] == source[place]:
                    place += 1
                if place == stop:
                    return known
        slot = (slot + 1) & mask
    added = append(lists, source, start, stop)
    if added >= 0:
        lists.index[slot] = key >> 32 << 32 | added + 1
    return added


@inlined
def insert_sorted(items: Any, start: int, stop: int, item: int) -> None:
    """Put an item into the ascending items[start:stop], which grows by one."""
    while stop > start and items[stop - 1] > item:
        items[stop] = items[stop - 1]
        stop -= 1
    items[stop] = item


@kernel
def reindex(arrays: Lists, count: int) -> None:
    """Fill an empty index. Each list is added again, which writes it over itself."""
    lists = opened(arrays)
    lists.state[COUNT] = known = 0
    while known < count:
        known = intern(lists, lists.items, lists.starts[known], lists.starts[known + 1]) + 1
