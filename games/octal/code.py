"""An octal code, and the standard form that equivalent codes share."""

from __future__ import annotations

from dataclasses import dataclass

GRUNDY = "Grundy"


@dataclass(frozen=True, order=True)
class Code:
    """Digit k has bit 2**j set if a move may take k counters from a heap and leave j heaps."""

    digits: tuple[int, ...]
    """From the one before the point to the last that is not 0."""
    splits_unequally: bool = False
    """Only for Grundy's game, which is 4.0 without the split into equal parts."""

    @staticmethod
    def of(text: str) -> Code:
        """From a valid code such as `0.77`, or from `Grundy`."""
        if text == GRUNDY:
            return Code((4,), splits_unequally=True)
        return Code(tuple(map(int, text[0] + text[2:].rstrip("0"))))

    def __str__(self) -> str:
        if self.splits_unequally:
            return GRUNDY
        return f"{self.digits[0]}.{''.join(map(str, self.digits[1:])) or 0}"

    @property
    def most_taken(self) -> int:
        return len(self.digits) - 1

    @property
    def split_parity(self) -> int:
        """Of the fewest counters that a split takes."""
        return min(self.takes(2), default=0) % 2

    def takes(self, heaps_left: int) -> list[int]:
        """How many counters a move may take, if it leaves this many heaps."""
        return [taken for taken, digit in enumerate(self.digits) if digit >> heaps_left & 1]

    def largest_part(self, counters: int) -> int:
        """The most that the smaller part has, when this many counters are split."""
        return (counters - self.splits_unequally) // 2

    def heaps_for_proof(self, preperiod: int, period: int) -> int:
        """By the theorem of Guy and Smith (1956).

        With k the most counters that a move takes, G(n + p) = G(n) for n0 <= n < 2 n0 + p + k makes
        it so for every n >= n0. That is false for n0 = 0.

        In Grundy's game the split a + (a + p) has no counterpart a + a. It has (a - p) + (a + p)
        once a >= n0 + p, so the range is longer by one period.
        """
        periods = 3 if self.splits_unequally else 2
        return 2 * max(preperiod, 1) + periods * period + self.most_taken

    def standard_form(self) -> tuple[Code, int]:
        """An equivalent code and a shift: its heap n is worth what heap n + shift is here.

        While a heap of one counter has no move it is as good as none, so every heap can be
        counted one smaller (Berlekamp, Conway and Guy, Winning Ways, chapter 4).
        """
        code, shift = self, 0
        while any(code.digits) and 1 not in code.takes(0) and not code.splits_unequally:
            digits = [0] * (len(code.digits) + 1)
            for heaps_left, bits in enumerate((1, 3, 7)):
                for taken in code.takes(heaps_left):
                    digits[taken + heaps_left - 1] |= bits
            while not digits[-1]:
                digits.pop()
            code, shift = Code(tuple(digits)), shift + 1
        return code, shift
