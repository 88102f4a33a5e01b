"""Small hydras and their fights."""

from decimal import Decimal

import numpy as np
import pandas as pd

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.termination.trees import paint, typeset
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing, raised
from cgtatlas.hydra.notation import read_hydra

_SHOWN = {
    "((()))": "the chain of three",
    "((())(()))": "two chains of two",
    "(((())))": "the chain of four",
    "(((()))())": "that with a head on its root",
    "(((()())))": "that with a second head on top",
    "((((()))))": "the chain of five",
}
_TRACED = {tree: _SHOWN[tree] for tree in ("((())(()))", "(((())))", "((((()))))")}
_TRACED["((()()()))"] = "three heads on a neck"
_KINDS = ("under 100 chops", "under a million", "longer, and finished", "unfinished")


def small_hydras(tables: Tables) -> Drawing:
    fights = tables.frame("hydra_exact").set_index("tree").loc[list(_SHOWN)].reset_index()
    lengths = [
        chops if len(chops) <= 6 else raised(f"≈ {Decimal(chops):.1e}".replace("e+", " × 10^"))
        for chops in fights.chops
    ]
    figure, axes = style.canvas(3.5)
    for place, tree in enumerate(_SHOWN):
        paint(axes, tree, place - 0.35, 0.7)
    ordinals = [typeset(read_hydra(ordinal)) for ordinal in fights.ordinal]
    charts.labels(axes, fights.index, -0.9, ordinals, size=14, va="baseline", parse_math=True)
    charts.labels(axes, fights.index, -1.5, lengths, va="baseline")
    charts.labels(axes, -0.8, [-0.9, -1.5], ["ordinal", "chops"], color=style.MUTED, va="baseline")
    style.bare(axes, xlim=(-1.1, len(_SHOWN) - 0.3), ylim=(-1.7, 4.3))
    pairs = (f"{length} for {name}" for name, length in zip(_SHOWN.values(), lengths, strict=True))
    caption = (
        f"The chops that end each fight: {listing(pairs)}. Each length is known exactly, and the "
        f"last has {len(fights.chops.iloc[-1]):,} digits."
    )
    alt = f"{len(fights)} small trees in a row, with an ordinal and a count of chops under each."
    return Drawing(figure, caption, alt, fights)


def growth(tables: Tables) -> Drawing:
    chops = tables.frame("hydra_chops", ["tree", "chop", "nodes_after"], {"tree": list(_TRACED)})
    require(chops.tree.nunique() == len(_TRACED), "hydras of five nodes")
    nodes = {
        name: chops[chops.tree == tree].set_index("chop").nodes_after
        for tree, name in _TRACED.items()
    }
    figure, axes = style.canvas(3.6, xlabel="chop", ylabel="nodes after it")
    charts.lines(axes, nodes, markevery=0.08)
    style.log_scale(axes, "xy")
    peaks = listing(f"{counts.max():,} for {name}" for name, counts in nodes.items())
    ended = (chops.nodes_after == 1).sum()
    alt = f"{len(nodes)} rising curves on logarithmic axes; {ended} turn and fall to one node."
    return Drawing(
        figure, f"The most nodes within the first {chops.chop.max()} chops: {peaks}.", alt, chops
    )


def lengths(tables: Tables) -> Drawing:
    fights = tables.frame("hydra_fights", ["nodes", "is_finished", "chop_digits"])
    kinds = np.where(fights.is_finished, np.digitize(fights.chop_digits, (3, 7)), 3)
    counts = pd.crosstab(fights.nodes, kinds).reindex(columns=range(4), fill_value=0)
    counts, totals = counts.set_axis(list(_KINDS), axis="columns"), counts.sum(axis="columns")
    figure, axes = style.canvas(
        3.4, xlabel="nodes (above each bar: how many hydras)", ylabel="% of hydras"
    )
    colours = style.TINT, style.PRIMARY, style.INK, style.SECONDARY
    charts.stacked(axes, {kind: 100 * counts[kind] / totals for kind in _KINDS}, colours)
    charts.labels(axes, counts.index, 105, map("{:,}".format, totals), size=8)
    axes.set(xticks=counts.index, ylim=(0, 110))
    caption = (
        f"Of {counted(len(fights), 'hydra')} with at most {counted(counts.index.max(), 'node')}, "
        f"{fights.is_finished.sum():,} were fought to the end within one common budget."
    ) + " Every fight ends, but the rest outlast it." * (not fights.is_finished.all())
    alt = (
        "A stacked bar for each size, from short fights at the bottom to unfinished ones at the "
        f"top, which make {counts.unfinished.iloc[-1] / totals.iloc[-1]:.0%} of the last bar."
    )
    columns = {kind: f"How many of those hydras have a fight that is {kind}." for kind in _KINDS}
    return Drawing(figure, caption, alt, counts.reset_index(), columns)
