"""One figure, from its function to its files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.picture import Picture
from cgtatlas.figures.tables import Tables, TooShallowError


def explained(draw: Callable[[Tables], Drawing], tables: Tables) -> Drawing:
    """With the meaning of each column that it has taken from a table."""
    drawing = draw(tables)
    if not isinstance(drawing, Drawing):
        raise TypeError(f"a figure's function returns a Drawing, not {type(drawing).__name__}")
    return replace(drawing, columns=tables.meanings() | dict(drawing.columns))


def perform(
    draw: Callable[[Tables], Drawing], tables: Tables
) -> tuple[dict[str, Any], dict[str, bytes]]:
    """What the site says of the figure, and its files by suffix."""
    try:
        picture = Picture(partial(explained, draw, tables))
    except TooShallowError as error:
        return {"skipped": str(error)}, {}
    return picture.as_json(), {kind: picture.content(kind) for kind in ("png", "svg", "csv", "txt")}
