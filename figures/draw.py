"""The figure of one position. Each module in `positions` draws one kind."""

from __future__ import annotations

import importlib
import os
import pkgutil
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING

from cgtatlas.base.errors import InputError
from cgtatlas.base.output_file import output_path
from cgtatlas.figures import positions
from cgtatlas.figures.drawing import IMAGE_KINDS
from cgtatlas.figures.look.size import read_size
from cgtatlas.figures.look.theme import read_theme
from cgtatlas.figures.plotting import load_matplotlib

if TYPE_CHECKING:
    from cgtatlas.figures.picture import Picture

Place = str | os.PathLike[str]


def _painter(position: object) -> ModuleType:
    names = [found.name for found in pkgutil.iter_modules(positions.__path__)]
    kind = type(position)
    # The likely module goes first, which spares importing every other game.
    for name in sorted(names, key=lambda name: name not in kind.__module__):
        module = importlib.import_module(f"{positions.__name__}.{name}")
        if isinstance(position, module.POSITION):
            return module
    raise InputError(f"cannot draw a {kind.__name__}; pass a position of {', '.join(names)}")


def picture_of(position: object, theme: Place = "light", size: object = None) -> Picture:
    load_matplotlib()
    from cgtatlas.figures.picture import Picture

    paint = partial(_painter(position).drawing, position)
    return Picture(paint, read_theme(theme), None if size is None else read_size(size))


def draw(position: object, file: Place, *, theme: Place = "light", size: object = None) -> str:
    """Draw a position to an .svg, .png or .pdf file, and return the figure's caption."""
    path = output_path(file, IMAGE_KINDS)
    picture = picture_of(position, theme, size)
    picture.save(path)
    return picture.caption
