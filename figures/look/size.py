"""The size of a figure, as people write it."""

import re
from dataclasses import dataclass

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy

CSS_PIXELS_PER_INCH = 96
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72, "px": CSS_PIXELS_PER_INCH}
_LENGTH = r"([0-9]{1,6}(?:[.,][0-9]{1,9})?) *(in|cm|mm|pt|px|)"
_SIZE = re.compile(rf"{_LENGTH}(?: *[x×*] *{_LENGTH})?")
_LEAST_INCHES, _MOST_INCHES = 1, 50


@dataclass(frozen=True)
class Size:
    width: float
    """In inches, as is the height."""
    height: float | None = None
    is_in_pixels: bool = False

    def of(self, width: float, height: float) -> tuple[float, float]:
        """For a figure with this size of its own."""
        # Text keeps its size, so the height shrinks less than the width does.
        return self.width, self.height or height * (self.width / width) ** 0.5


def read_size(given: object) -> Size:
    """From `12x8cm`, `800x600`, a width alone such as `85mm`, or a pair of numbers."""
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = _SIZE.fullmatch(tidy(text).lower())
    if not match:
        raise InputError(
            f"a size is written as 12x8cm, 6x4in, 800x600px or just 85mm, not {quoted(text)}"
        )
    sides = [
        (float(n.replace(",", ".")), u) for n, u in (match.group(1, 2), match.group(3, 4)) if n
    ]
    # The limits leave no number that could be both inches and pixels.
    usual = match[4] or match[2] or ("in" if sides[0][0] <= _MOST_INCHES else "px")
    width, *height = inches = [number / _PER_INCH[unit or usual] for number, unit in sides]
    if not all(_LEAST_INCHES <= side <= _MOST_INCHES for side in inches):
        raise InputError(
            f"each side must be from 1 to 50 inches (2.54 to 127 cm, 96 to 4,800 px), and "
            f"{quoted(text)} is not"
        )
    return Size(width, height[0] if height else None, usual == "px")
