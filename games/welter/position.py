"""One position of Welter's game, on a strip of any length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise
from operator import itemgetter, xor

from cgtatlas.base.errors import InputError
from cgtatlas.base.notebook import Pictured
from cgtatlas.base.number_lists import whole_numbers
from cgtatlas.base.user_input import quoted

MAX_COINS = 1000


def _parting_bit(a: int, b: int) -> int:
    """The lowest bit in which two squares differ, as a power of two."""
    return (a ^ b) & -(a ^ b)


@dataclass(frozen=True, init=False)
class WelterPosition(Pictured):
    """Coins on distinct squares, counted from 0. A move slides one to a lower empty square.

    >>> position = WelterPosition([1, 2, 4, 7, 9, 11])
    >>> position.grundy, position.matching
    (9, [(1, 9), (7, 11), (2, 4)])
    """

    squares: tuple[int, ...]

    def __init__(self, squares: str | Iterable[int]) -> None:
        coins = whole_numbers(squares, "a square")
        if len(coins) > MAX_COINS:
            raise InputError(f"a position may have at most {MAX_COINS:,} coins, not {len(coins):,}")
        for square, count in Counter(coins).items():
            if count > 1:
                raise InputError(f"two coins cannot share square {quoted(square)}")
        object.__setattr__(self, "squares", tuple(sorted(coins)))

    @cached_property
    def _paths(self) -> dict[str, int]:
        """The squares by their bits, lowest first, in the order of the trie's leaves."""
        width = max(self.squares, default=0).bit_length()
        return dict(sorted((f"{square:0{width}b}"[::-1], square) for square in self.squares))

    @property
    def matching(self) -> list[tuple[int, int]]:
        """Pairs of coins, those that agree in the most low bits first."""
        coins = list(self._paths.values())
        partings = [_parting_bit(a, b).bit_length() for a, b in pairwise(coins)]
        pairs = []
        while len(coins) > 1:
            # The closest two are always neighbours among the trie's leaves.
            at = partings.index(max(partings))
            low, high = sorted(coins[at : at + 2])
            pairs.append((low, high))
            del coins[at : at + 2]
            joined = [min(partings[at - 1 : at + 2])] if 0 < at < len(coins) else []
            partings[max(at - 1, 0) : at + 2] = joined
        return sorted(pairs, key=lambda pair: (-_parting_bit(*pair), pair))

    @property
    def odd_coin(self) -> int | None:
        """The square of the coin that the matching leaves out, if the count is odd."""
        return min(set(self.squares).difference(*self.matching), default=None)

    @cached_property
    def grundy(self) -> int:
        """The XOR of (a XOR b) - 1 over the pairs, and of the odd coin's square."""
        return reduce(xor, ((a ^ b) - 1 for a, b in self.matching), self.odd_coin or 0)

    @property
    def outcome(self) -> str:
        """`N` if the player to move wins, and `P` if that player loses."""
        return "N" if self.grundy else "P"

    @property
    def winning_moves(self) -> list[tuple[int, int]]:
        """Each winning move, as a coin's square before and after it."""
        if not self.grundy:
            return []
        paths = list(self._paths)
        moves = [(square, self._balancing(path, paths)) for path, square in self._paths.items()]
        taken = set(self.squares)
        return sorted((old, new) for old, new in moves if new < old and new not in taken)

    def _balancing(self, path: str, paths: list[str]) -> int:
        """The one square that makes the value 0 when this coin is put on it.

        A coin adds its square to the value, and also, for each other coin, ones up to the bit at
        which they part. So bit j of what it adds is its own bit j, flipped once for each other
        coin that shares its lower bits, and the square can be read from the bottom bit up.
        """
        square = self._paths[path]
        flips = (2 * _parting_bit(square, other) - 1 for other in self.squares if other != square)
        wanted = reduce(xor, flips, square ^ self.grundy)
        sharing = [other for other in paths if other is not path]
        low, high = 0, len(sharing)
        for bit in range(len(path)):
            if low == high:
                break
            wanted ^= (high - low) % 2 << bit
            split = bisect_left(sharing, "1", low, high, key=itemgetter(bit))
            low, high = (split, high) if wanted >> bit & 1 else (low, split)
        return wanted
