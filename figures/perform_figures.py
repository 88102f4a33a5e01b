"""One figure, from its function to its files."""

from collections.abc import Callable
from typing import Any

from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.style import styled
from cgtatlas.figures.tables import Tables, TooShallowError

CSS_PIXELS_PER_INCH = 96


def perform(
    draw: Callable[[Tables], Drawing], tables: Tables
) -> tuple[dict[str, Any], dict[str, bytes]]:
    """What the site says of the figure, and its files by suffix."""
    with styled():
        try:
            drawing = draw(tables)
        except TooShallowError as error:
            return {"skipped": str(error)}, {}
        if not isinstance(drawing, Drawing):
            raise TypeError(f"a figure's function returns a Drawing, not {type(drawing).__name__}")
        files = {kind: drawing.image(kind) for kind in ("png", "svg")}
    files["csv"] = drawing.csv()
    files["txt"] = f"{drawing.caption}\n\nAlt text: {drawing.alt}\n".encode()
    width, height = (round(side * CSS_PIXELS_PER_INCH) for side in drawing.figure.get_size_inches())
    return {"caption": drawing.caption, "alt": drawing.alt, "width": width, "height": height}, files
