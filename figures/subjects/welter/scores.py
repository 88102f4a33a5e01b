"""How much of the game each reading and each pairing rule accounts for."""

import numpy as np

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.welter.reading import RULES, essay_rows, scores_of
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import listing, percent

_READINGS = {
    "closed_form": "closed form",
    "closed_form_without_parity": "closed form, without\nthe parity term",
    "any_matching": "some matching,\nwith the odd coin",
    "low_bits_without_odd_coin": "low-bit pairs,\nwithout the odd coin",
}


def four_readings(tables: Tables) -> Drawing:
    rows = essay_rows(tables, "welter_readings")
    counts = rows.pivot_table("read_correctly", "reading", rows.coin_count % 2, "sum").loc[
        list(_READINGS)
    ]
    counts = counts.reindex(columns=[0, 1], fill_value=0).set_axis(["even", "odd"], axis="columns")
    total, right = rows.positions[rows.reading == "closed_form"].sum(), counts.even + counts.odd
    counts["misread"] = total - right
    names = {"even": "right, even count", "odd": "right, odd count", "misread": "read wrongly"}
    figure, axes = style.canvas(3.0, xlabel="positions", xlim=(0, total), ylim=(3.5, -0.5))
    layers = {label: counts[column].rename(_READINGS) for column, label in names.items()}
    charts.stacked(axes, layers, (style.PRIMARY, style.SECONDARY, style.WASH), 0.6)
    charts.labels(
        axes, 1.02 * total, range(4), map(percent, right / total), ha="left", in_layout=True
    )
    caption = (
        "Of {:,} positions, the closed form reads {:,} and some matching {:,}. Without their terms "
        "for an odd count, the closed form reads {:,} and the low-bit pairs {:,}."
    ).format(total, *right.iloc[[0, 2, 1, 3]])
    alt = f"Four bars, which reach {listing(map(percent, right / total))} of the positions."
    columns = {
        "even": "Positions with an even number of coins that it reads correctly.",
        "odd": "The same with an odd number.",
        "misread": "Positions that it reads wrongly.",
    }
    return Drawing(figure, caption, alt, counts.reset_index(), columns)


def rival_rules(tables: Tables) -> Drawing:
    rows = essay_rows(tables, "welter_readings")
    scores = scores_of(rows)[list(RULES)].astype(float).sort_values(ascending=False, kind="stable")
    figure, axes = style.canvas(3.2, xlabel="positions whose value the matching gives")
    colours = np.where(scores.index == "low_bits", style.PRIMARY, style.FAINT)
    charts.ranked(axes, scores.rename(RULES), map(percent, scores), list(colours))
    rival = str(scores.drop("low_bits").idxmax())
    caption = (
        f"Pairing by low bits reads {percent(scores['low_bits'])} of "
        f"{rows.positions[rows.reading == rival].sum():,} positions. The best of our "
        f"{len(scores) - 1} rivals, {RULES[rival]}, reads {percent(scores[rival])}."
    )
    alt = f"{len(scores)} bars, from {percent(scores.max())} down to {percent(scores.min())}."
    data = scores.rename("share").reset_index()
    return Drawing(figure, caption, alt, data, {"share": "The share of positions that it reads."})


def answers(tables: Tables) -> Drawing:
    columns = ["paired_moves_from_lost", "answered_in_pair"]
    counts = tables.frame("welter_census").groupby("coin_count")[columns].sum()
    counts = counts[counts.paired_moves_from_lost > 0]
    require(len(counts), "a lost position with a move")
    share, (moves, answered) = counts.answered_in_pair / counts.paired_moves_from_lost, counts.sum()
    figure, axes = style.canvas(
        3.0, xlabel="coins", ylabel="% answered by the mate", xticks=counts.index
    )
    axes.bar(counts.index, 100 * share, color=style.TINT, width=0.65)
    axes.axhline(
        100 * answered / moves,
        color=style.HIGHLIGHT,
        ls="--",
        label=f"all: {percent(answered / moves)}",
    )
    caption = (
        f"From the lost positions, paired coins have {moves:,} moves. Moving the coin's mate "
        f"restores a value of 0 after {percent(answered / moves)} of them."
    )
    alt = f"A bar for each coin count, from {percent(share.max())} to {percent(share.min())}."
    return Drawing(figure, caption, alt, counts.reset_index())
