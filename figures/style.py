"""What a figure draws with. The theme in force says what each colour and size comes to."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

import matplotlib.style
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.typing import ColorType

from cgtatlas.figures.look.theme import DEFAULT_FAMILY, ROLES, THEMES, Theme
from cgtatlas.figures.words import superscript

# matplotlib looks "C0", "C1" and so on up in the colour cycle, which holds the theme's roles.
_COLOURS = [f"C{place}" for place in range(len(ROLES))]
PRIMARY, SECONDARY, POSITIVE, HIGHLIGHT, TINT, ALTERNATE, INK = SERIES = _COLOURS[:7]
MARKED, MUTED, FAINT, WASH, PAPER = _COLOURS[7:]
OUTCOME = {"P": PRIMARY, "N": SECONDARY, "L": POSITIVE, "R": ALTERNATE, "unknown": FAINT}
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)), (0, (1, 3)))
WIDTH = 7.2
DPI = 150

current_theme: ContextVar[Theme] = ContextVar("current_theme", default=THEMES["light"])


def pt(points: float) -> float:
    """A length that keeps in step with the text, given for text of 10 points."""
    return points * current_theme.get().font_size / 10


def _settings(theme: Theme) -> dict[str, Any]:
    colours = theme.colours
    inked = ("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor")
    return {
        **dict.fromkeys(inked, colours["ink"]),
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), colours["muted"]),
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), colours["paper"]),
        **dict.fromkeys(("xtick.labelsize", "ytick.labelsize", "legend.fontsize"), pt(9)),
        **dict.fromkeys(("axes.titleweight", "figure.titleweight"), "bold"),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
        "axes.prop_cycle": cycler(color=[colours[role] for role in ROLES]),
        "axes.titlesize": pt(10.5),
        "axes.titlelocation": "left",
        # A fixed place spares measuring every tick at every draw.
        "axes.titley": 1.0,
        "axes.axisbelow": True,
        "axes.formatter.useoffset": False,
        "figure.dpi": DPI,
        "figure.titlesize": pt(11.5),
        "figure.constrained_layout.w_pad": pt(0.07),
        "figure.constrained_layout.h_pad": pt(0.06),
        "font.family": [*filter(None, [theme.font]), "sans-serif"],
        # Verdana has nearly the same widths, for an editor that ignores an SVG's own fonts.
        "font.sans-serif": [DEFAULT_FAMILY, "Verdana"],
        "font.size": theme.font_size,
        "grid.color": colours["wash"],
        "hatch.linewidth": pt(0.7),
        "image.cmap": "gray_r" if theme.patterns else "cividis",
        "image.interpolation": "none",
        "lines.linewidth": theme.line_width,
        "lines.markersize": pt(4.5),
        "pdf.fonttype": 42,
        "savefig.transparent": theme.transparent,
        "svg.fonttype": "none",
        "svg.hashsalt": "cgtatlas",
        # What a user types is text, even between dollar signs.
        "text.parse_math": False,
    }


@contextmanager
def styled(theme: Theme) -> Iterator[None]:
    """The theme's settings, whatever the user's matplotlibrc says."""
    token = current_theme.set(theme)
    try:
        with matplotlib.style.context(["default", _settings(theme)]):
            yield
    finally:
        current_theme.reset(token)


def ramp(colour: str = PRIMARY) -> Colormap:
    """For quantities. Its lightness moves steadily away from the paper's."""
    middle = [TINT, PRIMARY] if colour == PRIMARY else [colour]
    return LinearSegmentedColormap.from_list("ramp", list(map(to_rgb, [WASH, *middle, INK])))


def ink_on(background: ColorType) -> str:
    """The colour of text that can be read on this one."""

    def lightness(colour: ColorType) -> float:
        red, green, blue = to_rgb(colour)
        return 0.299 * red + 0.587 * green + 0.114 * blue

    return max(INK, PAPER, key=lambda colour: abs(lightness(colour) - lightness(background)))


def canvas(height: float = 4.0, width: float = WIDTH, **settings: Any) -> tuple[Figure, Axes]:
    """The settings are those of `Axes.set`."""
    figure, (axes,) = panels(1, 1, height, width)
    axes.set(**settings)
    return figure, axes


def panels(
    rows: int, columns: int, height: float = 4.0, width: float = WIDTH, **options: Any
) -> tuple[Figure, list[Axes]]:
    """Axes in reading order. The options are those of `Figure.subplots`."""
    figure = Figure(figsize=(width, height), layout="constrained")
    every = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    series = cycler(color=list(map(to_rgb, SERIES)))
    for axes in every:
        axes.set_prop_cycle(series + cycler(ls=DASHES) if current_theme.get().patterns else series)
    return figure, every


def bare(axes: Axes, **settings: Any) -> None:
    """Without a frame or tick marks, for boards, trees and tables."""
    axes.set(**{"xticks": [], "yticks": []} | settings)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def log_scale(axes: Axes, which: str = "y") -> None:
    """A logarithmic axis with plain labels, which cost far less than typeset ones."""
    for letter in which:
        axis = axes.xaxis if letter == "x" else axes.yaxis
        axes.set(**{f"{letter}scale": "log"})
        axis.set_major_formatter(partial(_power_label, axis))
        axis.set_ticks([], minor=True)


def _power_label(axis: Axis, value: float, _place: int) -> str:
    least, greatest = sorted(axis.get_view_interval())
    if (least > 1e-5 and greatest < 1e6) or 1 <= value <= 10:
        return f"{value:,g}"
    return "10" + superscript(round(math.log10(value)))
