"""The cold pairs: as a partition, against other constants, and in Fibonacci base."""

import numpy as np
import pandas as pd

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.wythoff.reading import first_pairs, unused
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import listing
from cgtatlas.wythoff.zeckendorf import numeral, place_values

_MOST_CONSTANTS = 24


def partition(tables: Tables) -> Drawing:
    pairs = first_pairs(tables, 10)
    right, wrong, missing = pairs.smaller.max(), pairs.larger.max(), unused(pairs)
    lanes = {"⌊nφ⌋": list(pairs.smaller), "⌊nφ²⌋": list(pairs.larger), "neither": missing}
    figure, axes = style.canvas(2.1)
    axes.axvspan(0.4, right + 0.5, color=style.WASH)
    for level, (numbers, colour) in enumerate(
        zip(lanes.values(), (style.PRIMARY, style.SECONDARY, style.PAPER), strict=True)
    ):
        charts.tiles(axes, numbers, level, colour, (0.92, 0.6), ec=style.MUTED, lw=0.5)
        charts.labels(axes, numbers, level, numbers, colour, size=8)
    notes = f"each of 1 to {right} exactly once", "still to be filled"
    charts.labels(axes, [right / 2 + 0.5, (right + wrong + 1) / 2], -0.85, notes, size=10)
    style.bare(axes, xlim=(0.4, wrong + 0.6), ylim=(2.6, -1.3))
    axes.set_yticks(range(3), list(lanes))
    widest = tables.frame("wythoff_partition").iloc[-1]
    caption = (
        f"Ten pairs cover 1 to {right} once each. A check to {wrong} misses {listing(missing)}, "
        f"which later pairs supply. With {widest.pairs:,} pairs, {widest.missing_to_smaller:,} "
        f"numbers to {widest.smaller:,} are missing and {widest.repeated:,} are repeated."
    )
    alt = f"The numbers 1 to {wrong} in three lanes. The last lane is empty until {missing[0]}."
    columns = {"number": "A positive integer.", "lane": "The sequence that has it, for n to 10."}
    rows = sorted((number, lane) for lane, numbers in lanes.items() for number in numbers)
    return Drawing(figure, caption, alt, pd.DataFrame(rows, columns=list(columns)), columns)


def constants(tables: Tables) -> Drawing:
    rivals = tables.frame("wythoff_constants").sort_values("first_wrong_pair", kind="stable")
    require(len(rivals), "a constant to try")
    shown = rivals.tail(_MOST_CONSTANTS)
    double = int(tables.frame("wythoff_doubles").first_wrong_pair.iloc[0])
    names = [*(name.replace("sqrt(", "√").rstrip(")") for name in shown.constant), "φ as a double"]
    failures, places = np.append(shown.first_wrong_pair, double), range(len(names))
    figure, axes = style.canvas(0.9 + 0.21 * len(names), xlabel="first pair that is not cold")
    axes.hlines(places, 1, failures, color=style.FAINT)
    axes.plot(failures[:-1], places[:-1], "o", failures[-1:], places[-1:], "D")
    charts.labels(
        axes, 1.35 * failures, places, map("{:,}".format, failures), ha="left", in_layout=True
    )
    axes.set_yticks(places, names)
    style.log_scale(axes, "x")
    axes.set_xlim(0.7, failures.max() ** 1.2)
    best = shown.iloc[-1]
    caption = (
        f"Each of {len(rivals)} constants misses a cold square sooner or later, and "
        f"{best.constant} lasts to pair {best.first_wrong_pair:,}. Even φ itself, in double "
        f"precision, fails at pair {double:,}."
    )
    alt = "A line for each constant, longer the nearer it is to φ. The double's is at the top."
    return Drawing(figure, caption, alt, {"constant": names, "first_wrong_pair": failures})


def digits(tables: Tables) -> Drawing:
    pairs = first_pairs(tables, 12)
    places = place_values(int(pairs.larger.max()))[-2::-1]
    figure, both = style.panels(1, 2, height=3.9)
    data = {"pair": pairs.pair.tolist()}
    for axes, heap in zip(both, ("smaller", "larger"), strict=True):
        heaps = data[f"zeckendorf_{heap}"] = pairs[f"zeckendorf_{heap}"].tolist()
        numerals = data[f"{heap}_numeral"] = list(map(numeral, heaps))
        grid = np.array([list(text.rjust(len(places))) for text in numerals])
        last_zeros = np.logical_and.accumulate(grid[:, ::-1] == "0", axis=1)[:, ::-1]
        fills = np.select([grid == "1", last_zeros], [style.PRIMARY, style.FAINT], style.PAPER)
        charts.table(axes, fills, grid, title=f"The {heap} heap", xlabel="place value")
        axes.set_xticks(range(len(places)), list(map(str, places)))
        axes.set_yticks(range(len(heaps)), heaps, weight="bold")
    caption = (
        f"The first {len(pairs)} cold pairs as sums of Fibonacci numbers. The smaller heap ends in "
        "an even number of zeros (shaded), and the larger is the same numeral with one more."
    )
    alt = "Two grids of zeros and ones. The second is the first moved one place to the left."
    columns = {f"{h}_numeral": f"The {h} heap in Fibonacci base." for h in ("smaller", "larger")}
    return Drawing(figure, caption, alt, data, columns)
