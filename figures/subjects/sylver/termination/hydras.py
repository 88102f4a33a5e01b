import math

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.labels import labels
from cgtatlas.figures.subjects.sylver.termination.trees import KEYS, paint
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing, raised
from cgtatlas.hydra.tree import rounded_down

_SHOWN = ["((()))", "((())(()))", "(((())))", "(((()))())", "(((()())))", "((((()))))"]
_TRACED = ["((())(()))", "(((())))", "((()()()))", "((((()))))"]


def _length(chops: str, is_finished: bool) -> str:
    text = raised(rounded_down(chops))
    return f"≥ {text}" if not is_finished else f"≈ {text}" if "×" in text else text


def small_hydras(tables: Tables) -> Drawing:
    columns = ["tree", "nodes", "ordinal", "is_finished", "chops"]
    fights = tables.frame("hydra_fights", columns, where={"tree": _SHOWN})
    require(len(fights) == len(_SHOWN), "hydras of five nodes")
    fights = fights.set_index("tree").loc[_SHOWN].reset_index()
    lengths = list(map(_length, fights.chops, fights.is_finished))
    ordinals = list(map(raised, fights.ordinal))
    figure, axes = style.canvas(height=3.3)
    for place, tree in enumerate(_SHOWN):
        paint(axes, tree, place - 0.35, 0.7)
    places = range(len(_SHOWN))
    for y, name, texts in ((-0.7, "ordinal", ordinals), (-1.3, "chops", lengths)):
        labels(axes, places, [y] * len(places), texts, size=8.5)
        labels(axes, [-0.8], [y], [name], colours=style.GREY)
    axes.set(xlim=(-1.1, len(_SHOWN) - 0.4), ylim=(-1.6, 4.3))
    axes.set_axis_off()
    style.legend_below(figure, KEYS)
    pairs = [f"{length} for {name}" for name, length in zip(ordinals, lengths, strict=True)]
    caption = (
        f"The chops that end each fight: {listing(pairs)}. "
        f"The budget leaves {counted(int((~fights.is_finished).sum()), 'fight')} unfinished."
    )
    alt = f"{len(fights)} small trees in a row, with an ordinal and a count of chops under each."
    return Drawing(figure, caption, alt, fights)


def growth(tables: Tables) -> Drawing:
    chops = tables.frame("hydra_chops", ["tree", "chop", "nodes_after"], where={"tree": _TRACED})
    require(chops.tree.nunique() == len(_TRACED), "hydras of five nodes")
    fights = tables.frame("hydra_fights", ["tree", "ordinal"], where={"tree": _TRACED})
    names = dict(zip(fights.tree, map(raised, fights.ordinal), strict=True))
    figure, axes = style.canvas(height=3.6)
    peaks = []
    for tree, dashes in zip(_TRACED, ("-", "--", "-.", ":"), strict=True):
        rows = chops[chops.tree == tree]
        axes.plot(rows.chop, rows.nodes_after, dashes, label=f"hydra {names[tree]}")
        peaks.append(f"{rows.nodes_after.max():,} for {names[tree]}")
    axes.set(xlabel="chop", ylabel="nodes after it")
    style.log_scale(axes, "xy")
    style.legend_below(figure)
    caption = f"The most nodes within the first {chops.chop.max()} chops: {listing(peaks)}."
    ended = int((chops.nodes_after == 1).sum())
    alt = f"{len(_TRACED)} rising curves on logarithmic axes; {ended} turn and fall to one node."
    return Drawing(figure, caption, alt, chops)


def lengths(tables: Tables) -> Drawing:
    fights = tables.frame("hydra_fights", ["nodes", "is_finished", "chop_digits"])
    edges = {"under 100 chops": 2, "under a million": 6, "longer, and finished": math.inf}
    colours = (style.SKY, style.BLUE, style.INK, style.ORANGE)
    kinds = [
        next(name for name, most in edges.items() if digits <= most) if done else "unfinished"
        for digits, done in zip(fights.chop_digits, fights.is_finished, strict=True)
    ]
    counts = fights.groupby(["nodes", fights.assign(kind=kinds).kind]).size().unstack(fill_value=0)
    counts = counts.reindex(columns=[*edges, "unfinished"], fill_value=0)
    totals = counts.sum(axis="columns")
    figure, axes = style.canvas(height=3.4)
    bottom = 0.0 * totals
    for kind, colour in zip(counts.columns, colours, strict=True):
        share = 100 * counts[kind] / totals
        axes.bar(counts.index, share, bottom=bottom, color=colour, label=kind)
        bottom = bottom + share
    labels(axes, counts.index, [105] * len(counts), [f"{total:,}" for total in totals], size=8)
    axes.set(xlabel="nodes (above each bar: how many hydras)", ylabel="% of hydras", ylim=(0, 110))
    axes.set_xticks(counts.index)
    style.legend_below(figure)
    caption = (
        f"Of {counted(len(fights), 'hydra')} with at most {counted(counts.index.max(), 'node')}, "
        f"{fights.is_finished.sum():,} were fought to the end."
    ) + " Every fight ends, but the rest outlast the budget." * (not fights.is_finished.all())
    alt = (
        "A stacked bar for each size, from short fights at the bottom to unfinished ones at the "
        f"top, which make {counts.unfinished.iloc[-1] / totals.iloc[-1]:.0%} of the last bar."
    )
    return Drawing(figure, caption, alt, counts.reset_index())
