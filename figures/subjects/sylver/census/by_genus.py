"""The census as lines against the genus."""

import numpy as np

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, genera, listing


def lost_share(tables: Tables) -> Drawing:
    # ⟨2,3⟩ alone would stretch the axis to 100%.
    census = tables.frame("sylver_census", ["genus", "positions", "lost"], "genus>1")
    require(len(census) >= 2, "two genera above 1")
    census["lost_share"] = census.lost / census.positions
    shares = 100 * census.set_index("genus").lost_share
    parities = {
        "odd genus": shares[shares.index % 2 == 1],
        "even genus": shares[shares.index % 2 == 0],
    }
    figure, axes = style.canvas(3.8, xlabel="genus", ylabel="% of positions that the mover loses")
    charts.lines(axes, parities, (style.PRIMARY, style.HIGHLIGHT))
    axes.set_ylim(bottom=0)
    ends = listing(f"{line.iloc[-1]:.1f}% at genus {line.index[-1]}" for line in parities.values())
    caption = f"The share of positions that the player to move loses ends at {ends}."
    if census.genus.min() == 2:
        caption += " Genus 1, which is the lost position ⟨2,3⟩ alone, is not drawn."
    alt = f"A line for each parity, {genera(census.genus)}. The lost shares end at {ends}."
    return Drawing(figure, caption, alt, census, {"lost_share": "lost over positions."})


def growth(tables: Tables) -> Drawing:
    census = tables.frame("sylver_census")
    census["irreducible"] = census.symmetric + census.pseudo_symmetric
    require(len(census) >= 2, "two genera")
    census = census[["genus", "positions", "lost", "irreducible"]]
    counts = census.set_index("genus").replace(0, np.nan)
    figure, axes = style.canvas(4.0, xlabel="genus", ylabel="positions")
    names = ["all positions", "lost", "symmetric or pseudo-symmetric"]
    colours = style.INK, style.OUTCOME["P"], style.ALTERNATE
    charts.lines(axes, {name: counts.iloc[:, i] for i, name in enumerate(names)}, colours)
    style.log_scale(axes)
    last = census.iloc[-1]
    caption = (
        f"The census {genera(census.genus)} has {counted(census.positions.sum(), 'position')}, "
        f"with {census.lost.sum():,} lost. A genus with no lost position has no square."
    )
    alt = (
        f"Three lines on a logarithmic scale. At genus {last.genus} they reach "
        f"{counted(last.positions, 'position')}, {last.lost:,} lost and {last.irreducible:,} "
        "symmetric or pseudo-symmetric."
    )
    meaning = "How many are symmetric or pseudo-symmetric."
    return Drawing(figure, caption, alt, census, {"irreducible": meaning})
