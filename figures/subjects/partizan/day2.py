"""The values born by day 2."""

import numpy as np
from matplotlib.collections import LineCollection

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.partizan.reading import born_by, day2_order, pretty
from cgtatlas.figures.tables import Tables


def by_richman(tables: Tables) -> Drawing:
    values = born_by(tables, 2)
    x, y = values.richman_decimal, values.groupby("richman").cumcount()
    figure, axes = style.canvas(3.9, xlabel="R: Right wins with more than this share of the money")
    fills = list(np.where(values.is_infinitesimal, style.TINT, style.WASH))
    charts.tiles(axes, x, y, fills, (0.115, 0.86), ec=style.MUTED, lw=0.5)
    charts.labels(axes, x, y, map(pretty, values.canonical), fills, size=9.5)
    charts.key(axes, {"0 or infinitesimal": style.TINT, "any other value": style.WASH})
    ticks, half = values.drop_duplicates("richman"), values[values.richman == "1/2"]
    style.bare(axes, xlim=(0.05, 0.95), ylim=(-0.6, y.max() + 0.6))
    axes.set_xticks(ticks.richman_decimal, ticks.richman)
    caption = (
        f"The {len(values)} values have {len(ticks)} Richman values. Of the {len(half)} at 1/2, "
        f"{half.is_infinitesimal.sum()} are 0 or infinitesimal."
    )
    alt = f"Stacks of named values over {len(ticks)} fractions. The one over 1/2 has {len(half)}."
    return Drawing(
        figure,
        caption,
        alt,
        values[["canonical", "richman", "first_bid", "outcome", "is_infinitesimal"]],
    )


def _places(below: np.ndarray, covers: np.ndarray) -> np.ndarray:
    """Levels by the longest chain. Within one, each value moves towards its neighbours."""
    levels = np.zeros(len(below), int)
    for value in np.argsort(below.sum(axis=0)):
        levels[value] = levels[below[:, value]].max(initial=-1) + 1
    linked, across = covers | covers.T, np.arange(len(below), dtype=float)
    for level in [*range(levels.max() + 1)] * 6:
        members = np.flatnonzero(levels == level)
        pull = linked[members] @ across / linked[members].sum(axis=1)
        across[members[np.argsort(pull, kind="stable")]] = (
            np.arange(len(members)) - (len(members) - 1) / 2
        )
    return np.column_stack([across, levels])


def lattice(tables: Tables) -> Drawing:
    values, pairs = born_by(tables, 2), day2_order(tables)
    below = np.zeros((len(values), len(values)), bool)
    below[pairs.lower_id, pairs.upper_id] = True
    covers = below & ~(below @ below)
    places, (lower, upper) = _places(below, covers), np.nonzero(covers)
    shares, (x, y) = values.richman_decimal.to_numpy(), places.T
    figure, axes = style.canvas(6.2)
    ends = np.stack([places[lower] + (0, 0.28), places[upper] - (0, 0.28)], axis=1)
    axes.add_collection(LineCollection(list(ends), colors=style.MUTED, lw=0.9))
    fills = style.ramp()(0.4 * shares)
    charts.tiles(axes, x, y, fills, 0.6, ec=style.MUTED, lw=0.5)
    charts.labels(axes, x, y + 0.13, map(pretty, values.canonical), fills, size=9.5, weight="bold")
    charts.labels(axes, x, y - 0.15, "R = " + values.richman, fills, size=8.5)
    style.bare(axes, xlim=(x.min() - 0.6, x.max() + 0.6), ylim=(-0.4, y.max() + 0.4))
    falls = (shares[pairs.lower_id] > shares[pairs.upper_id]).sum()
    caption = (
        "A line joins each value to the next better ones for Left, above it. Of the "
        f"{len(pairs)} ordered pairs, R falls on the way up in {falls or 'none'}."
    )
    alt = f"A lattice of {len(values)} values on {int(y.max()) + 1} levels, shaded more as R rises."
    data: dict[str, list[str]] = {}
    columns: dict[str, str] = {}
    for end, rows in (("lower", values.iloc[lower]), ("upper", values.iloc[upper])):
        data |= {end: list(rows.canonical), f"{end}_richman": list(rows.richman)}
        columns |= {
            end: f"The value at a line's {end} end.",
            f"{end}_richman": "Its Richman value.",
        }
    return Drawing(figure, caption, alt, data, columns)
