"""Figures of the survey as a whole."""

import numpy as np
from matplotlib.colors import to_rgb

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.labels import labels
from cgtatlas.figures.subjects.octal.family import TWO_DIGIT
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing

_COLOURS = {**style.PERIOD_STATUS, "not computed": style.PALE}


def grid(tables: Tables) -> Drawing:
    columns = ["code", "status", "preperiod", "period", "heaps"]
    games = tables.frame("octal_survey", columns, where={"code": TWO_DIGIT})
    require(len(games) > 0, "a code from 0.00 to 0.77")
    games = games.astype({"preperiod": "Int64", "period": "Int64"})
    cells = games.set_index("code").reindex(TWO_DIGIT)
    statuses = cells.status.fillna("not computed").replace("failed", "not computed")
    words = {"proved": "{:,}", "apparent": "{:,}?", "open": "open", "not computed": ""}
    fills = [_COLOURS[status] for status in statuses]
    inks = [style.ink_on(fill) for fill in fills]

    figure, axes = style.canvas(height=5.2)
    image = np.array([to_rgb(fill) for fill in fills]).reshape(8, 8, 3)
    axes.pcolormesh(np.arange(9) - 0.5, np.arange(9) - 0.5, image, ec=style.WHITE, lw=1.5)
    axes.set(xlim=(-0.5, 7.5), ylim=(7.5, -0.5))
    axes.set_axis_off()
    axes.set_title("Each code, with its period below")
    rows, places = np.divmod(np.arange(64), 8)
    names = [f"{code:0<4}" for code in TWO_DIGIT]
    labels(axes, places, rows - 0.18, names, size=10, colours=inks, weight="bold")
    periods = [words[status].format(p) for status, p in zip(statuses, cells.period, strict=True)]
    labels(axes, places, rows + 0.2, periods, size=9, colours=inks)
    keys = {
        "proved": "proved period",
        "apparent": "apparent period",
        "open": "no period found",
        "not computed": "not computed",
    }
    style.legend_below(figure, {keys[s]: _COLOURS[s] for s in keys if (statuses == s).any()})

    count = statuses.value_counts()
    tally = listing(f"{count[status]} {status}" for status in _COLOURS if status in count)
    caption = f"The 64 two-digit codes, each with its period where one is found: {tally}."
    if "open" in count:
        searched = games.heaps[games.status == "open"].min()
        caption += f" Each open code was computed to at least {counted(searched, 'heap')}."
    still_open = [name for name, status in zip(names, statuses, strict=True) if status == "open"]
    alt = f"An eight by eight grid of codes, coloured by status. Open: {listing(still_open, 20)}."
    return Drawing(figure, caption, alt, games)


def unsettled(tables: Tables) -> Drawing:
    counts = tables.frame("octal_unsettled")
    require(len(counts) >= 2, "a limit of at least 10 heaps")
    figure, axes = style.canvas(height=3.8)
    layers = {"open": counts.open, "apparent": counts.apparent, "not computed": counts.not_computed}
    bottom = np.zeros(len(counts))
    for (name, layer), hatch in zip(layers.items(), (None, "////", ".."), strict=True):
        if layer.any():
            label = "not computed this far" if name == "not computed" else name
            axes.fill_between(
                counts.heap_limit,
                bottom,
                bottom + layer,
                label=label,
                fc=_COLOURS[name],
                ec=style.GREY,
                lw=0,
                hatch=hatch,
            )
        bottom = bottom + layer.to_numpy()
    axes.plot(counts.heap_limit, bottom, color=style.INK, marker="o", ms=3, label="not proved")
    axes.set(xlabel="heap limit", ylabel="codes", ylim=(0, None), xmargin=0.01)
    style.log_scale(axes, "x")
    style.whole_ticks(axes, "y")
    style.legend_below(figure)

    codes = int(counts.proved.iloc[0] + bottom[0])
    caption = f"The number of codes without a proved period ends at {bottom[-1]:,.0f} of {codes:,}."
    for limit in counts.index[counts.heap_limit.isin([100, 1000]) & (counts.not_computed == 0)]:
        caption += f" With {counts.heap_limit[limit]:,} heaps it is {bottom[limit]:,.0f}."
    if counts.not_computed.any():
        first = counts.heap_limit[counts.not_computed > 0].min()
        caption += f" Some were not computed as far as {first:,} heaps."
    alt = f"A line that goes from {bottom[0]:,.0f} codes to {bottom[-1]:,.0f} as the limit grows."
    return Drawing(figure, caption, alt, counts)
