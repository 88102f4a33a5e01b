"""The figure of one position. Each module in `positions` draws one kind."""

import importlib
import os
import pkgutil
from pathlib import Path
from types import ModuleType

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted
from cgtatlas.figures import positions
from cgtatlas.figures.plotting import load_matplotlib

KINDS = ("svg", "png", "pdf")


def figure_path(file: str | os.PathLike[str]) -> Path:
    """Refuses a name that no figure could be written to."""
    path, name = Path(os.path.expanduser(file)), quoted(os.fspath(file))  # noqa: PTH111
    if path.suffix[1:].lower() not in KINDS:
        raise InputError(f"cannot draw to {name}: the name must end in .svg, .png or .pdf")
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise InputError(f"cannot draw to {name}: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"cannot draw to {name}: its folder does not exist")
    return path


def _painter(position: object) -> ModuleType:
    names = [found.name for found in pkgutil.iter_modules(positions.__path__)]
    kind = type(position)
    # The likely module goes first, which spares importing every other game.
    for name in sorted(names, key=lambda name: name not in kind.__module__):
        module = importlib.import_module(f"{positions.__name__}.{name}")
        if isinstance(position, module.POSITION):
            return module
    raise InputError(f"cannot draw a {kind.__name__}; pass a position of {', '.join(names)}")


def draw(position: object, file: str | os.PathLike[str]) -> str:
    """Draw a position to an .svg, .png or .pdf file, and return the figure's caption."""
    path = figure_path(file)
    load_matplotlib()
    from cgtatlas.figures.style import styled

    with styled():
        drawing = _painter(position).drawing(position)
        image = drawing.image(path.suffix[1:].lower())
    try:
        path.write_bytes(image)
    except OSError as error:
        raise InputError(f"cannot draw to {quoted(str(path))}: {error.strerror}") from None
    return str(drawing.caption)
