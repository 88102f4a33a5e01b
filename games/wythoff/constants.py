"""Rivals of the golden ratio, held exactly."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, sqrt

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy
from cgtatlas.wythoff.beatty import floor_phi

# These lengths keep the first failure within 64 bits.
_RATIONAL = re.compile(r"[0-9]{1,3}(\.[0-9]{1,30})?|[0-9]{1,15}/[1-9][0-9]{0,14}")
_ROOT = re.compile(r"(?:sqrt|√)(?:\(([0-9]{1,6})\)|([0-9]{1,6}))")


@dataclass(frozen=True)
class Constant:
    name: str
    square: Fraction

    @classmethod
    def parse(cls, text: str) -> "Constant":
        plain = tidy(text).lower().replace(" ", "")
        if root := _ROOT.fullmatch(plain):
            radicand = int(root[1] or root[2])
            return cls(f"sqrt({radicand})", Fraction(radicand))
        if _RATIONAL.fullmatch(plain):
            return cls(plain, Fraction(plain) ** 2)
        raise InputError(
            "a constant is a decimal of at most 30 places, a fraction of at most 15 digits a "
            f"side, or a root, as in 1.62, 13/8 or sqrt(3), not {quoted(text)}"
        )

    def __float__(self) -> float:
        return sqrt(self.square)

    def floor_multiple(self, n: int) -> int:
        return isqrt(n * n * self.square.numerator // self.square.denominator)

    def first_wrong_pair(self) -> int:
        """The least n where floor(nα) is not floor(nφ).

        That n is the denominator of the simplest fraction between α and φ. Such a fraction is
        on the path to φ in the Stern-Brocot tree, so n is a Fibonacci number.
        """
        n, following = 1, 2
        while self.floor_multiple(n) == floor_phi(n):
            n, following = following, n + following
        return n
