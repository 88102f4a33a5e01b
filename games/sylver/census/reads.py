"""Which families of the trie the walk reads for a range of keys.

To judge the children of P, the walk reads the lost children of each T that is P, or P after one
move, and asks T's parent whether T is lost. If some positions have the same elements up to n, so
do they after any one move, and such positions make up one range of keys.
"""

import numpy as np

from cgtatlas.kernels.sylver.census.trie import Words

Keys = tuple[int, int]
"""A closed range."""

_MOVES = np.arange(2, 65, dtype=np.uint64)
_MOVE_BITS = np.uint64(1) << (np.uint64(64) - _MOVES)
_KEY_BITS = np.uint64(2**63 - 1)


def _subtrees(keys: Keys) -> tuple[Words, Words]:
    """Cut the range into runs that share their leading bits: each one's start and other bits."""
    first, runs = keys[0], []
    while first <= keys[1]:
        size = min(first & -first or 2**63, 1 << (keys[1] - first + 1).bit_length() - 1)
        runs.append((first, size - 1))
        first += size
    starts, free = np.array(runs, np.uint64).reshape(-1, 2, 1).transpose(1, 0, 2)
    return starts, free


def ranges_read(keys: Keys, genus: int) -> tuple[Words, Words]:
    """For the positions of this genus whose parents have the keys. The ranges are disjoint.

    Returns their first keys and their last, both ascending.
    """
    elements, free = _subtrees(keys)
    gaps = ~elements & ~free & _KEY_BITS
    is_sum_missing = (elements & _MOVE_BITS != 0) & (elements >> _MOVES & gaps != 0)
    # 1 is a gap too, and the parents have one gap less than the genus.
    is_real = ~is_sum_missing.any(axis=1) & (np.bitwise_count(gaps[:, 0]) + 1 < genus)
    elements, free = elements[is_real], free[is_real]
    # A move that is an element, or is past the shared bits, leads to the same run.
    after = elements | _MOVE_BITS
    for doublings in range(5):
        after |= after >> (_MOVES << np.uint64(doublings))
    firsts = np.concatenate([elements, after & ~free], axis=1)
    lasts = firsts | free
    # Only the last key of a run can have its parent outside it. That fills the largest gap.
    parents = ((lasts | lasts + np.uint64(1)) & _KEY_BITS).ravel()
    return _united(*(np.append(ends, parents).view(np.int64) for ends in (firsts, lasts)))


def _united(firsts: Words, lasts: Words) -> tuple[Words, Words]:
    firsts, lasts = np.sort(firsts), np.sort(lasts)
    breaks = firsts[1:] > lasts[:-1]
    return np.append(firsts[:1], firsts[1:][breaks]), np.append(lasts[:-1][breaks], lasts[-1:])
