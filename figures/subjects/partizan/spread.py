"""Distributions of Richman values: exact, sampled and simulated."""

from fractions import Fraction

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.partizan.reading import OUTCOMES, born_by
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import counted, percent

_BAR = 0.048


def _against_richman(height: float, ylabel: str) -> tuple[Figure, Axes]:
    figure, axes = style.canvas(height, xlim=(0.02, 0.98), xlabel="Richman value R", ylabel=ylabel)
    ticks = [Fraction(step, 16) for step in range(1, 16)]
    axes.set_xticks(list(map(float, ticks)), list(map(str, ticks)), size=style.pt(8))
    return figure, axes


def distribution(tables: Tables) -> Drawing:
    values = born_by(tables, 3)
    data = pd.crosstab([values.richman_decimal, values.richman], values.outcome).reset_index(
        "richman"
    )
    total = data[list(OUTCOMES)].sum(axis="columns")
    figure, axes = _against_richman(3.9, "values born by day 3")
    charts.stacked(
        axes, {OUTCOMES[o]: data[o] for o in "LRNP"}, [style.OUTCOME[o] for o in "LRNP"], _BAR
    )
    charts.labels(axes, data.index, total + total.max() * 0.035, total)
    axes.set_ylim(0, total.max() * 1.08)
    caption = (
        f"All {len(values):,} values born by day 3, by Richman value and by who wins under "
        f"alternating play. They have {len(data)} Richman values, and {total.max()} have "
        f"{data.richman.iloc[int(total.argmax())]}."
    )
    alt = f"A symmetric bar chart of {len(data)} bars, with a peak of {total.max()} in the middle."
    columns = {o: f"How many of them have the outcome {o}: {who}." for o, who in OUTCOMES.items()}
    return Drawing(figure, caption, alt, data.reset_index(), columns)


def sampled(tables: Tables) -> Drawing:
    data = tables.frame("values_distribution")
    x, half = data.richman_decimal, data[data.richman == "1/2"].iloc[0]
    figure, axes = _against_richman(3.9, f"values in a sample of {half.sample_size:,}")
    axes.bar(x, data.expected_count, _BAR, color=style.FAINT, label="exact share of the sample")
    spread = f"middle 95% of {counted(half.replicates, 'sample')}"
    axes.vlines(x, data.replicate_low, data.replicate_high, color=style.PRIMARY, label=spread)
    axes.plot(
        x, data.sample_count, "D", color=style.HIGHLIGHT, clip_on=False, label="the first sample"
    )
    caption = (
        f"A uniform sample of {half.sample_size:,} has {half.expected_count:.1f} values at 1/2 on "
        f"average, and from {half.expected_low} to {half.expected_high} at least 95% of the time. "
        f"The first sample has {half.sample_count}, and meets {(data.sample_count > 0).sum()} of "
        f"the {len(data)} Richman values."
    )
    alt = f"Bars, each with a range and a point. The point at 1/2 is at {half.sample_count}."
    return Drawing(figure, caption, alt, data)


def day4(tables: Tables) -> Drawing:
    estimates, summary = tables.frame("day4_estimates"), tables.frame("day4_summary").iloc[0]
    data = estimates[(estimates.quantity == "richman") & (estimates.category != "mean")]
    x = [float(Fraction(text)) for text in data.category]
    figure, axes = _against_richman(3.6, "% of draws")
    axes.bar(x, 100 * data.estimate, _BAR / 2, color=style.TINT, label="share of the draws")
    axes.vlines(
        x, 100 * data.interval_low, 100 * data.interval_high, style.INK, label="95% interval"
    )
    opposed = estimates[estimates.quantity == "is_contradiction"].iloc[0]
    caption = (
        f"{counted(summary.draws, 'draw')} born on day 4 ({summary.value_count:,} distinct), from "
        f"random antichains of at most {counted(summary.max_options, 'option')} a side. They are "
        f"not uniform on values. The two conventions name opposite winners in "
        f"{percent(opposed.estimate)} of them ({percent(opposed.interval_low)} to "
        f"{percent(opposed.interval_high)})."
    )
    peak = data.category.iloc[data.hits.argmax()]
    return Drawing(figure, caption, f"A bar chart in steps of 1/32, with its peak at {peak}.", data)


def coin_flips(tables: Tables) -> Drawing:
    data = tables.frame("values_coin_flips")
    shares = data.richman.map({text: float(Fraction(text)) for text in set(data.richman)})
    figure, (left, right) = style.panels(1, 2, height=3.3)
    left.plot([0.0, 1.0], [0.0, 1.0], color=style.FAINT, lw=1)
    ranges = data.estimate.groupby(shares).agg(["min", "max"])
    left.vlines(ranges.index, ranges["min"], ranges["max"], color=style.PRIMARY)
    left.plot(
        ranges.index.repeat(2), ranges.to_numpy().ravel(), "_", color=style.PRIMARY, ms=style.pt(7)
    )
    left.set(
        xlabel="Richman value R", ylabel="share won by Left", title="Range of results at each R"
    )
    reach = max(4, np.ceil(data.z_score.abs().max()))
    counts, edges = np.histogram(data.z_score, 24, (-reach, reach))
    right.stairs(counts, edges, fill=True, color=style.TINT, label="simulated")
    z = np.linspace(-reach, reach, 100)
    normal = len(data) * (edges[1] - edges[0]) * np.exp(-z * z / 2) / np.sqrt(2 * np.pi)
    right.plot(z, normal, color=style.INK, label="expected from chance alone")
    right.set(xlabel="standard errors from R", ylabel="values", title="The errors")
    inside = percent(shares.between(data.interval_low, data.interval_high).mean())
    caption = (
        f"{counted(data.games.iloc[0], 'game')} from each of the {len(data):,} values born by day "
        f"3. The 95% interval of Left's share holds R for {inside} of them."
    )
    alt = "Left's share of wins against R beside the diagonal, and the errors under a normal curve."
    return Drawing(figure, caption, alt, data)
