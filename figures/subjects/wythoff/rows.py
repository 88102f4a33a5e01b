"""Rows of the Grundy table, which repeat only once the column is subtracted."""

import numpy as np

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.wythoff.reading import window
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing

_SHOWN = (2, 4, 6)


def additive_rows(tables: Tables) -> Drawing:
    found = tables.frame("wythoff_rows", where={"row": list(_SHOWN)}).dropna()
    require(len(found) == len(_SHOWN), f"the periods of rows 0 to {max(_SHOWN)}")
    columns = np.arange(80)
    values = window(tables, len(columns))
    figure, (raw, shifted) = style.panels(1, 2, height=3.8, width_ratios=[2, 3])
    periods = found[["row", "additive_preperiod", "additive_period"]].to_numpy(int)
    for index, (row, start, period) in enumerate(periods):
        level = -index * (2 * max(_SHOWN) + 7)
        raw.plot(values[row, :40], style.MARKERS[index], ms=style.pt(3), label=f"row {row}")
        shifted.plot(level + values[row] - columns, "-", lw=1.1)
        cuts = np.arange(start, len(columns), period) - 0.5
        shifted.vlines(cuts, level - row - 1, level + row + 1, color=style.FAINT, lw=0.7, zorder=1)
        charts.labels(
            shifted,
            0,
            level + row + 3,
            [f"row {row}: period {period} from column {start}"],
            ha="left",
        )
    raw.set(title="G(row, column)", xlabel="column")
    shifted.set(
        title="G(row, column) − column", xlabel="column", yticks=[], ylim=(None, _SHOWN[0] + 6)
    )
    shifted.spines["left"].set_visible(False)
    caption = (
        f"Rows {listing(found.row)} climb and never repeat a value. Less their column, they are "
        f"seen to repeat with periods {listing(found.additive_period)}, through all "
        f"{found['columns'].min():,} columns computed."
    )
    alt = "Three rising scatters of points, and the same three levelled into repeating zigzags."
    data = {"column": columns} | {f"row_{row}": values[row] for row in _SHOWN}
    return Drawing(
        figure, caption, alt, data, {f"row_{row}": f"G({row}, column)." for row in _SHOWN}
    )


def periods(tables: Tables) -> Drawing:
    rows = tables.frame("wythoff_rows")
    seen = rows[rows.status == "observed"].set_index("row")
    require(len(seen) >= 4, "the periods of four rows")
    lengths, starts = seen.additive_period.astype(int), seen.additive_preperiod.astype(int)
    figure, axes = style.canvas(3.2, xlabel="row", ylabel="columns")
    charts.lines(
        axes, {"additive period": lengths, "column from which it holds": starts[starts > 0]}
    )
    style.log_scale(axes)
    caption = (
        f"In {rows['columns'].min():,} columns, {len(seen)} of {counted(len(rows), 'row')} show an "
        f"additive period. The longest is {lengths.max():,}. These are observations, not proofs."
    )
    alt = (
        f"Two lines that rise on a logarithmic scale, the period in steps up to {lengths.max():,}."
    )
    return Drawing(figure, caption, alt, rows)
