"""Figures of the survey as a whole."""

import numpy as np

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.octal.family import TWO_DIGIT, at_limit
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing

_STATUSES = {
    "proved": ("proved period", style.PRIMARY, "{:,}"),
    "apparent": ("apparent period", style.TINT, "{:,}?"),
    "open": ("no period found", style.SECONDARY, "open"),
    "not computed": ("not computed", style.WASH, ""),
}


def _heaps(tables: Tables) -> int | None:
    """A search can be replayed only to the limits that the survey has noted."""
    if (limit := tables.limit("heaps")) is not None:
        noted = tables.frame("octal_unsettled").heap_limit.tolist()
        require(
            limit in noted, f"a power of 2 or 10 from {noted[0]:,} to {noted[-1]:,} for its heaps"
        )
    return limit


def grid(tables: Tables) -> Drawing:
    limit = _heaps(tables)
    games = at_limit(tables, limit).sort_index()
    require(len(games) > 0, "a code from 0.00 to 0.77")
    cells = games.reindex(TWO_DIGIT).set_axis([f"{code:0<4}" for code in TWO_DIGIT])
    statuses = cells.status.fillna("not computed").replace("failed", "not computed")
    _, fills, spellings = zip(*map(_STATUSES.__getitem__, statuses), strict=True)
    figure, axes = style.canvas(5.2, title="Each code, with its period below")
    y, x = np.divmod(np.arange(64), 8)
    charts.tiles(axes, x, y, fills)
    charts.labels(axes, x, y - 0.18, cells.index, fills, size=10, weight="bold")
    charts.labels(axes, x, y + 0.2, map(str.format, spellings, cells.period), fills)
    style.bare(axes, xlim=(-0.5, 7.5), ylim=(7.5, -0.5))
    counts = statuses.value_counts().reindex(list(_STATUSES)).dropna().astype(int)
    charts.key(axes, dict(_STATUSES[status][:2] for status in counts.index))
    tally = listing(f"{count} {status}" for status, count in counts.items())
    caption = f"The 64 two-digit codes, each with its period where one is found: {tally}."
    if "open" in counts:
        searched = counted(games.heaps[games.status == "open"].min(), "heap")
        caption += f" Each open code was computed to {'' if limit else 'at least '}{searched}."
    still_open = listing(cells.index[statuses == "open"], 20)
    alt = f"An eight by eight grid of codes, shaded by status. Open: {still_open}."
    return Drawing(figure, caption, alt, games.reset_index())


def unsettled(tables: Tables) -> Drawing:
    limit = _heaps(tables)
    counts = tables.frame("octal_unsettled", where=[f"heap_limit<={limit}"] if limit else None)
    require(len(counts) >= 2, "a limit of at least 10 heaps")
    games = tables.frame("octal_survey", ["status", "heaps"])
    # A code whose search has stopped keeps the status that it had then.
    stopped = np.searchsorted(np.sort(games.heaps[games.status == "open"]), counts.heap_limit)
    counts = counts.assign(open_earlier=stopped, not_computed=counts.not_computed - stopped)
    layers = {
        "open": (counts.open, style.SECONDARY, None),
        "open where its search stopped": (counts.open_earlier, style.SECONDARY, ".."),
        "apparent period": (counts.apparent, style.TINT, "////"),
        "stopped without a proof": (counts.not_computed, style.FAINT, "xxxx"),
    }
    figure, axes = style.canvas(3.8, xlabel="heap limit", ylabel="codes without a proved period")
    top = 0 * counts.open
    for label, (layer, colour, hatch) in layers.items():
        if layer.any():
            axes.fill_between(
                counts.heap_limit,
                top,
                top + layer,
                label=label,
                fc=colour,
                lw=0,
                hatch=hatch,
                hatchcolor=style.ink_on(colour),
            )
        top = top + layer
    axes.plot(counts.heap_limit, top, "o-", color=style.INK, ms=style.pt(3))
    axes.set(ylim=(0, None), xmargin=0.01)
    style.log_scale(axes, "x")
    last = counts.iloc[-1]
    caption = (
        f"With up to {last.heap_limit:,} heaps, {top.iloc[-1]:,} of {counted(len(games), 'code')} "
        f"have no proved period, and {last.open + last.open_earlier:,} of those are open."
    )
    for place in counts.index[:-1][counts.heap_limit[:-1] == 1000]:
        caption += (
            f" With 1,000 heaps, {top[place]:,} have no proof, and {counts.open[place]:,} are open."
        )
    alt = f"A line that goes from {top.iloc[0]:,} codes to {top.iloc[-1]:,} as the limit grows."
    columns = {
        "open_earlier": "Codes that were open when their search stopped, short of that limit.",
        "not_computed": "Other codes without a proof that stop short of that limit.",
    }
    return Drawing(figure, caption, alt, counts, columns)
