from matplotlib.ticker import PercentFormatter

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, percent


def lost_share(tables: Tables) -> Drawing:
    census = tables.frame("sylver_census", ["genus", "positions", "lost"])
    require(len(census) >= 3, "the census to genus 3")
    census = census.assign(lost_share=census.lost / census.positions)
    # ⟨2,3⟩ alone would stretch the axis to 100%.
    shown = census[census.genus > 1]
    figure, axes = style.canvas(height=3.8)
    ends = []
    for parity, name, colour, marker in (1, "odd", style.BLUE, "o"), (0, "even", style.RED, "s"):
        rows = shown[shown.genus % 2 == parity]
        axes.plot(
            rows.genus,
            rows.lost_share,
            color=colour,
            marker=marker,
            label=f"{name} genus",
            clip_on=False,
        )
        ends.append(f"{percent(rows.lost_share.iloc[-1])} at genus {rows.genus.iloc[-1]}")
    axes.set(xlabel="genus", ylabel="positions that the mover loses", ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    style.whole_ticks(axes, "x")
    style.legend_below(figure)
    last = " and ".join(ends)
    caption = (
        f"The share of positions that the player to move loses ends at {last}."
        " Genus 1, which is the lost position ⟨2,3⟩ alone, is not drawn."
    )
    alt = f"The lost share against genus, with a line for each parity. It ends at {last}."
    return Drawing(figure, caption, alt, census)


def growth(tables: Tables) -> Drawing:
    census = tables.frame("sylver_census")
    require(len(census) >= 3, "the census to genus 3")
    census = census.assign(irreducible=census.symmetric + census.pseudo_symmetric)
    figure, axes = style.canvas(height=4.0)
    for column, label, colour, marker, size in (
        ("positions", "all positions", style.INK, "o", 6),
        ("lost", "lost", style.OUTCOME["P"], "s", 4),
        ("irreducible", "symmetric or pseudo-symmetric", style.GREEN, "^", 3),
    ):
        counts = census[column].where(census[column] > 0)
        axes.plot(census.genus, counts, color=colour, marker=marker, markersize=size, label=label)
    axes.set(xlabel="genus", ylabel="positions")
    axes.grid(axis="y")
    style.log_scale(axes, "y")
    style.whole_ticks(axes, "x")
    style.legend_below(figure)
    last = census.iloc[-1]
    caption = (
        f"To genus {last.genus} the census has {counted(census.positions.sum(), 'position')}, with"
        f" {census.lost.sum():,} lost. A genus with no lost position has no square."
    )
    alt = (
        f"Three lines on a logarithmic scale. At genus {last.genus} they reach"
        f" {counted(last.positions, 'position')}, {last.lost:,} lost and {last.irreducible:,}"
        " symmetric or pseudo-symmetric."
    )
    return Drawing(figure, caption, alt, census)
