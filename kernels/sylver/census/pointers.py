"""Where the moves of a position lead, kept as pointers into the trie, several to a step.

Let the move x lead from S to T. From the child S without f it leads to T without f if f is a
generator of T, and else to T again. A generator f of S is one of T just when f - x is a gap of T.

A pointer is four words, each in its own row of a stack. The masks are over the children of S.

- `follows`: the f for which f - x is a gap of T. It is below x bits long, and x is at most the
  Frobenius number F, while no generator is above 2 * 63 - 1. So 63 bits hold all that matter.
- `inner`: the children of T that have lost descendants.
- `wins`: the children of S from which x wins. Its sign says whether T is lost.
- `link`: the `end` of T's node, times 64, plus x - 1 (or 63 if that is more).

Each position's pointers fill whole vectors. The last is padded with pointers that win nothing.
"""

from typing import Any

from cgtatlas.kernels.jit import inlined
from cgtatlas.kernels.sylver.census.lanes import (
    WIDTH,
    count_set,
    load_lanes,
    packed,
    popcounts,
    signed_shift,
    spread,
    store_lanes,
    union,
    where,
)
from cgtatlas.kernels.sylver.census.trie import read_nodes
from cgtatlas.kernels.sylver.census.words import store

BATCH = 128
"""The most positions on one level of the walk."""
ROW = BATCH * 64 * 40 + 136
"""Room for all moves on every level. The odd length keeps rows apart in the cache."""

_INNER, _WINS, _LINK = 8 * ROW, 16 * ROW, 24 * ROW
_POSITIVE = 2**63 - 1


@inlined
def _step(address: int, bit: int, generators: int) -> tuple[Any, Any, Any, Any, Any]:
    """Some pointers of a position, as they are for its child at `bit`, and which live."""
    here = 1 << bit
    follows, link = load_lanes(address), load_lanes(address + _LINK)
    inner, wins = load_lanes(address + _INNER), load_lanes(address + _WINS)
    moves, descends, is_lost = follows & here, inner & here, wins & here
    inner, wins, move_bit = inner >> bit + 1, signed_shift(wins, bit + 1), link & 63
    node_inner, node_lost, end = read_nodes((link >> 6) - (popcounts(inner) << 3) - 8, descends)
    follows = follows >> bit + 1 | where(moves, 1 << move_bit, 0) & _POSITIVE
    return (
        follows,
        where(moves, node_inner, inner),
        where(moves, node_lost | where(is_lost, follows ^ -1, 0), wins),
        where(descends, end << 6 | move_bit, link),
        # Said without the trie's answer, so that the next step need not wait for memory.
        where(moves, descends | is_lost, inner | wins & generators),
    )


@inlined
def carry(start: int, stop: int, bit: int, generators: int, out: int) -> int:
    """Write a child's live pointers from `out` on, and return where they end.

    `start` and `stop` bound its parent's pointers. All three are addresses in the first row.
    """
    while True:
        follows, inner, wins, link, is_live = _step(start, bit, generators)
        store_lanes(out, packed(follows, is_live))
        store_lanes(out + _INNER, packed(inner, is_live))
        store_lanes(out + _WINS, packed(wins, is_live))
        store_lanes(out + _LINK, packed(link, is_live))
        live: int = count_set(is_live)
        out += 8 * live
        start += 8 * WIDTH
        if start >= stop:
            return out


@inlined
def judge(start: int, stop: int, bit: int, generators: int, tally: Any) -> tuple[int, Any]:
    """The children of a child that its parent's moves win. The winning moves go into `tally`."""
    won = spread(0)
    while True:
        wins = _step(start, bit, generators)[2] & generators
        won, tally = won | wins, tally + popcounts(wins)
        start += 8 * WIDTH
        if start >= stop:
            return union(won), tally


@inlined
def new_move(gaps: int, lost: int, is_lost: int, bit: int) -> tuple[int, int]:
    """`follows` and `wins` of the move f from the child S without f, which leads back to S."""
    follows = gaps & _POSITIVE
    return follows, lost >> bit >> 1 | ~follows & -is_lost


@inlined
def write_pointer(out: int, follows: int, inner: int, wins: int, end: int, move: int) -> None:
    store(out, follows)
    store(out + _INNER, inner)
    store(out + _WINS, wins)
    store(out + _LINK, end << 6 | min(move - 1, 63))


@inlined
def padded(start: int, out: int) -> int:
    """End the pointers from `start` to `out` with a whole vector. Returns where it ends."""
    store_lanes(out + _INNER, 0)
    store_lanes(out + _WINS, 0)
    return (max(start, out - 8) | 8 * WIDTH - 1) + 1
