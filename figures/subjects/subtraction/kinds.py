"""The essay's games by the kind of description that they have."""

import numpy as np

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.subtraction.family import essay_games
from cgtatlas.figures.subjects.subtraction.painting import paint_values
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import listing

_KINDS = {
    "literal_mask": ("The size with its high bits dropped", style.PRIMARY),
    "low_bits": ("Another function of the low bits", style.TINT),
    "periodic": ("Periodic only", style.WASH),
}
_ACROSS = 8


def by_kind(tables: Tables) -> Drawing:
    games = essay_games(tables).sort_values("period", kind="stable")
    figure, axes = style.canvas(4.8)
    top, sizes = 0.0, []
    for kind, (heading, colour) in _KINDS.items():
        members = games[games.description == kind]
        sizes.append(len(members))
        axes.text(-0.47, top + 0.55, f"{heading}: {len(members)}", weight="bold")
        down, x = np.divmod(np.arange(len(members)), _ACROSS)
        y = top + 1.2 + down
        charts.tiles(axes, x, y, colour, (0.94, 0.9))
        charts.labels(axes, x, y - 0.19, members.game, colour, weight="bold")
        charts.labels(axes, x, y + 0.2, map("period {}".format, members.period), colour, size=8)
        top = y[-1] + 0.55
    style.bare(axes, xlim=(-0.5, _ACROSS - 0.5), ylim=(top, 0.1))
    caption = (
        f"Of the {len(games)} sets of up to four numbers from 1 to 6, {sizes[0]} have g(n) = n & "
        f"m, {sum(sizes[:2])} in all can be read from low bits, and {sizes[2]} are only periodic."
    )
    alt = f"Cards that name each set and its period, in groups of {listing(sizes)}."
    return Drawing(figure, caption, alt, games[["game", "description", "preperiod", "period"]])


def sequences(tables: Tables) -> Drawing:
    games, asked = essay_games(tables), tables.limit("heaps")
    heaps = np.arange(32 if asked is None else min(asked, 49))
    require(9 <= len(heaps) <= 48, "from 9 to 48 heaps")
    literal, *others = (games[games.description == kind] for kind in _KINDS)
    samples = (group.drop_duplicates(["period", "max_value"]).tail(4) for group in others)
    groups = [literal.sort_values("period", kind="stable"), *samples]
    figure, panels = style.panels(3, 1, height=4.6, height_ratios=[len(g) for g in groups])
    data = {}
    for axes, group, (heading, _) in zip(panels, groups, _KINDS.values(), strict=True):
        for game, start, period, known in group[
            ["game", "preperiod", "period", "grundy_values"]
        ].to_numpy():
            data[game] = known[np.minimum(heaps, start + (heaps - start) % period)]
        paint_values(axes, np.array([data[game] for game in group.game]), title=heading)
        axes.vlines(heaps[8::8] - 0.5, -0.5, len(group) - 0.5, color=style.INK, lw=1.2, zorder=3)
        axes.set_yticks(range(len(group)), group.game)
    panels[-1].set(xticks=heaps[::8], xlabel="heap")
    caption = (
        f"Grundy values of heaps 0 to {heaps[-1]} for {len(data)} games, ruled every 8 heaps. "
        "In the first two groups each block repeats the one before, so low bits fix the value."
    )
    alt = (
        f"Rows of {len(heaps)} shaded digits. The upper ones repeat in step with the rules, the "
        "lower not."
    )
    columns = {game: f"Its Grundy value in the game {game}." for game in data}
    return Drawing(
        figure, caption, alt, {"heap": heaps} | data, columns | {"heap": "The size of a heap."}
    )
