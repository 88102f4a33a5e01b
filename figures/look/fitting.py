"""Drawing a figure with the largest text that fits its size."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox

from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.look.finishing import finish
from cgtatlas.figures.look.size import Size
from cgtatlas.figures.look.theme import Theme
from cgtatlas.figures.style import styled

_SCALES = (1, 0.84, 0.7, 0.58, 0.46)
_LABELS_OF_A_BOARD = 20
_AMPLE_ROOM = 0.75
"""Of a figure's own size. With more, its text is likely to fit as it is."""
_LEAST_AXES_INCHES = 0.25


def fitted(
    paint: Callable[[], Drawing], theme: Theme, size: Size | None
) -> tuple[Theme, Drawing, str | None]:
    """The theme that was used, the finished drawing, and a remark if its text had to shrink."""
    with styled(theme):
        drawing = paint()
        if not (size or theme.font) and theme.font_size <= Theme.font_size:
            finish(drawing.figure, None)
            return theme, drawing, None
    own = drawing.figure.get_size_inches()
    room = float(min(size.of(*own) / own)) if size else 1
    # A board's text must stay inside its cells, so it shrinks as much as they do.
    is_board = sum(len(axes.texts) for axes in drawing.figure.axes) > _LABELS_OF_A_BOARD
    largest = min(1, room * Theme.font_size / theme.font_size) if is_board else 1
    attempts: dict[float, tuple[int, Theme, Drawing]] = {}

    def fits(step: float) -> bool:
        if (scale := largest * step) not in attempts:
            used = replace(
                theme, font_size=theme.font_size * scale, line_width=theme.line_width * scale
            )
            with styled(used):
                attempt = drawing if scale == 1 else paint()
                finish(attempt.figure, size)
                attempts[scale] = clashes(attempt.figure), used, attempt
        return attempts[scale][0] == 0

    if not ((is_board or room > _AMPLE_ROOM) and fits(1)):
        bisect_left(_SCALES, True, key=fits)
    count, used, best = min(attempts.values(), key=lambda tried: (tried[0], -tried[1].font_size))
    remark = None if used == theme else f"The text is set at {used.font_size:.1f} points, to fit."
    return used, best, "Some text overlaps at this size; try a larger one." if count else remark


class _TextRecorder(RendererAgg):
    """Notes the corners of each text, and spares the drawing."""

    def __init__(self, figure: Figure) -> None:
        super().__init__(figure.bbox.width, figure.bbox.height, figure.dpi)  # type: ignore[no-untyped-call]
        self.corners: list[Any] = []

    def draw_path(self, *_: Any, **__: Any) -> None:
        pass

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        width, _, _ = self.get_text_width_height_descent(s, prop, ismath)  # type: ignore[no-untyped-call]
        em = prop.get_size_in_points() * self.dpi / 72
        # Words need a space between them, and lines only the height of a capital.
        box = Bbox.from_extents(-0.08 * em, 0, width + 0.08 * em, 0.8 * em)
        placed = Affine2D().rotate_deg(angle).translate(x, self.height - y)
        self.corners.append(placed.transform(box.corners()))


def clashes(figure: Figure) -> int:
    """How many texts overlap another or leave the page, and how many panels are squeezed out."""
    recorder = _TextRecorder(figure)
    figure.draw(recorder)
    corners = np.reshape(recorder.corners, (-1, 4, 2))
    low, high = corners.min(axis=1), corners.max(axis=1)
    overlaps = ((low[:, None] < high) & (high[:, None] > low)).all(axis=2).sum(axis=1) > 1
    is_outside = ((low < -1) | (high - 1 > figure.bbox.size)).any(axis=1)
    plots = (axes for axes in figure.axes if axes.get_label() != "<colorbar>")
    squeezed = sum(min(axes.bbox.size) < _LEAST_AXES_INCHES * figure.dpi for axes in plots)
    return int((overlaps | is_outside).sum() + squeezed)
