"""The mask that sorts a game's values into rare and common."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cgtatlas.octal.code import Code


@dataclass(frozen=True)
class Mask:
    """A heap is rare when its value has an even number of `bits`.

    With `has_parity`, one more bit counts: whether a split of the heap leaves an odd number of
    counters. Either way, two common parts or two rare ones add up to a rare value.
    """

    bits: int
    has_parity: bool

    def rare_values(self, code: Code, bound: int) -> NDArray[np.bool_]:
        """At 2 * value + heap % 2, for the values below `bound`."""
        cells = np.arange(2 * bound) ^ code.split_parity
        odd_bits = np.bitwise_count(cells & (2 * self.bits + self.has_parity)) % 2
        return np.asarray(odd_bits == 0)

    def searched_values(self, code: Code, bound: int) -> NDArray[np.bool_]:
        """The rare values as the kernels take them. A game without splits has none to search."""
        return self.rare_values(code, bound) & bool(code.takes(2))
