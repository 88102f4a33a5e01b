"""How far the census can go, and how many shards each genus has."""

from itertools import accumulate, pairwise

MAX_GENUS = 63
"""Up to here the gaps fit in two words, and the generators above the largest gap in one."""
MAX_ROWS_GENUS = 40

LAST_SMALL_GENUS = 26
LAST_SMALL_ROWS_GENUS = 20
"""Up to these, a genus is one shard that waits for no other."""

GROWTH = 1.63
"""About how many times as many positions each genus has as the one before."""

_CENSUS_PARTS = (6, 10, 16, 24, 40, 64, 64, 64, 128, 128, 160, 192, 256, 256)
COARSE_PARTS = 384
LAST_COARSE_GENUS = 43
"""From genus 41 to here a genus has that many parts. In format 4, so had every later one."""
_MOST_ROWS_PARTS = 64
"""A worker maps all of a shard's inputs at once, and each map holds a file open."""


def census_parts(genus: int, coarse_to: int = LAST_COARSE_GENUS) -> int:
    """As many as a large cluster can use, while each still outweighs what a shard costs.

    They grow more slowly than the work, and from genus 50 more slowly still, so that the store's
    record of them all stays small enough to plan with.
    """
    place = genus - LAST_SMALL_GENUS - 1
    if genus <= coarse_to:
        return _CENSUS_PARTS[place] if place < len(_CENSUS_PARTS) else COARSE_PARTS
    quick, slow = min(genus, 50) - LAST_COARSE_GENUS, max(genus - 50, 0)
    return int(COARSE_PARTS * 7**quick * 6**slow // 5 ** (quick + slow))


def rows_parts(genus: int) -> int:
    return min(max(1, round(GROWTH ** (genus - 22))), _MOST_ROWS_PARTS)


def spans(parts: int) -> list[tuple[int, int, int]]:
    """Each shard's share of a genus, as a start and a stop out of a whole.

    The largest shares start first, so small ones let many cores finish together. They lie at the
    start of the genus, among the large multiplicities, whose work is the hardest to forecast.
    The very first has up to twice the work that is forecast, and gets half a share.
    """
    slope = 4 if parts > 128 else 2 if parts > 64 else 0
    weights = [(5 - slope) * parts + slope * part for part in range(parts)]
    weights[0] = (weights[0] + 1) // 2
    edges = [0, *accumulate(weights)]
    return [(start, stop, edges[-1]) for start, stop in pairwise(edges)]
