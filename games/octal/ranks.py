"""The tables with which the kernels of `speculation.py` work on ranks in place of values."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from cgtatlas.kernels.octal.lanes import GROUP_RANKS, LANES, PAGE_RANKS
from cgtatlas.kernels.octal.speculation import write_ranks
from cgtatlas.kernels.octal.state import Integers, Pages, Probes, Ranks, Rules, Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.mask import Mask


def rules_of(code: Code) -> Rules:
    leave_none, leave_one, leave_two = (np.array(code.takes(left), np.int64) for left in range(3))
    return Rules(leave_none, leave_one, leave_two, code.splits_unequally)


@lru_cache(maxsize=8)
def ranks_of(code: Code, mask: Mask, bound: int) -> Ranks:
    """For the values below `bound`. A game without splits has no rare ones."""
    assert bound <= 2**16
    is_rare = mask.searched_values(code, bound).reshape(-1, 2)
    common, rare = (
        np.stack([np.flatnonzero(kind) for kind in is_kind.T], axis=1).astype(np.uint16).ravel()
        for is_kind in (~is_rare, is_rare)
    )
    of_common = np.where(is_rare, -1, (~is_rare).cumsum(axis=0) - 1)
    return Ranks(common, rare, of_common.ravel(), (is_rare.cumsum(axis=0) - is_rare).ravel())


def rank_of(values: Integers, mask: Mask) -> Integers:
    """Without the mask's lowest bit. Two values of one kind never differ in that bit alone."""
    below = (mask.bits & -mask.bits) - 1
    return values & below | values >> 1 & ~below


def pages_of(values: Values, start: int, stop: int, ranks: Ranks, cells: int) -> Pages:
    """Room for this many cells, which begin with the values from `start` to `stop`."""
    stride = cells + LANES
    pages = Pages(np.full(-(-len(ranks.common) // 2 // PAGE_RANKS) * stride, 255, np.uint8), stride)
    write_ranks(values, start, stop, ranks, pages)
    return pages


def probes_of(moves: Sequence[tuple[Integers, Integers]], stride: int) -> Probes:
    """For each group, from the distances of its moves and the ranks of their fixed parts."""
    sizes = [len(distances) for distances, _ in moves]
    distances, ranks = map(np.concatenate, zip(*moves, strict=True))
    firsts = GROUP_RANKS * np.repeat(np.arange(len(moves)), sizes)
    page, xor = np.divmod(ranks ^ firsts, PAGE_RANKS)
    xors = (xor * 0x01010101).astype(np.uint32)
    return Probes(page * stride - distances, xors, np.cumsum([0, *sizes]))
