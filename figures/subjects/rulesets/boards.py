"""Domineering grids that stand out."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.rulesets.painting import paint_cells, paint_thermograph
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing, percent

_BY_TURNS = {"L": "Left", "R": "Right", "N": "first", "P": "second"}
_AT_AUCTION = {"L": "Left", "R": "Right", "tie": "a tie"}
_MOST_BOARDS = 4


def _of_largest_size(frame: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    sizes = zip(frame.rows.tolist(), frame["columns"].tolist(), strict=True)
    rows, columns = max(
        sizes, key=lambda size: (size[0] * size[1], -abs(size[0] - size[1]), size[1])
    )
    return frame[(frame.rows == rows) & (frame["columns"] == columns)], f"{rows}×{columns}"


def disagreements(tables: Tables) -> Drawing:
    counts, size = _of_largest_size(tables.frame("domineering_auction"))
    turns, played = counts.outcome, counts.auction_winner_as_played
    is_lost = turns.isin(["L", "R"]) & (turns != played)
    is_opposed = is_lost & (played != "tie")
    is_changed = played != counts.auction_winner_canonical
    kinds = counts.assign(
        rank=-(4 * is_opposed + 2 * is_lost + is_changed), cells=counts.example.str.count(r"\.")
    )[is_lost | is_changed].sort_values(["rank", "cells", "example"])
    require(len(kinds), "grids on which the auction disagrees, such as those of 3x4")
    # A case with the players exchanged shows nothing new.
    results = kinds.outcome + kinds.auction_winner_as_played + kinds.auction_winner_canonical
    cases = results.map(lambda text: min(text, text.translate(str.maketrans("LR", "RL"))))
    shown = kinds[~cases.duplicated()].head(_MOST_BOARDS)
    where = {"rows": int(counts.rows.iloc[0]), "columns": int(counts["columns"].iloc[0])}
    data = tables.frame("domineering", where=where | {"grid": shown.example.tolist()})
    data = data.set_index("grid", drop=False).loc[shown.example].reset_index(drop=True)

    figure, axes = style.canvas(3.0)
    side = min(0.8 / where["columns"], 0.7 / where["rows"])
    for place, board in enumerate(data.itertuples()):
        paint_cells(axes, str(board.grid), place + 0.5 - side * where["columns"] / 2, 0, side)
    lines = {
        "by turns": data.outcome.map(_BY_TURNS),
        "as played": data.auction_winner_as_played.map(_AT_AUCTION)
        + ", R = "
        + data.richman_as_played,
        "canonical": data.auction_winner_canonical.map(_AT_AUCTION)
        + ", R = "
        + data.richman_canonical,
    }
    heights = [side * where["rows"] + 0.14 * line for line in range(1, 4)]
    for height, texts in zip(heights, lines.values(), strict=True):
        charts.labels(axes, data.index + 0.5, height, texts, size=8)
    style.bare(axes, xlim=(0, len(data)), ylim=(heights[-1] + 0.1, -0.03), aspect="equal")
    axes.set_yticks(heights, list(lines))
    axes.set_title("Who wins by turns, and who wins the auction with equal money")
    charts.key(axes, {"free": style.WASH, "covered": style.MUTED})
    total = counts.grids.sum()
    opposed, tied = (counts.grids[rows].sum() for rows in (is_opposed, is_lost & ~is_opposed))
    caption = (
        f"Of the {total:,} grids of {size}, {counts.grids[turns.isin(['L', 'R'])].sum():,} are won "
        f"by one player by turns, whoever starts. The auction ties {tied:,} of those, and gives "
        f"{f'{opposed:,}' if opposed else 'none'} to the other player. Reducing a grid to its "
        f"canonical form changes the auction's result for "
        f"{percent(counts.grids[is_changed].sum() / total)} of all. Each grid here has the fewest "
        "free cells of its kind."
    )
    alt = f"{counted(len(data), 'grid')} of {size}, each above its three results."
    return Drawing(figure, caption, alt, data)


def thermographs(tables: Tables) -> Drawing:
    corners = tables.frame("domineering_thermographs")
    hottest, size = _of_largest_size(corners[corners.kind == "hottest"])
    empty = corners[corners.kind == "empty"]
    # A board that is not hot has only a mast, and a transposed one has the mirror image.
    hot = empty[empty.tax != "0"]
    found = set(zip(hot.rows.tolist(), hot["columns"].tolist(), strict=True))
    sizes = sorted((r, c) for r, c in found if r <= c or (c, r) not in found)
    boards = {
        f"empty {r}×{c}": empty[(empty.rows == r) & (empty["columns"] == c)]
        for r, c in sorted(sizes, key=lambda size: size[0] * size[1])[1 - _MOST_BOARDS :]
    } | {f"hottest {size}": hottest}
    data = pd.concat(boards.values())
    top = 1.3 * max(1, float(max(data.tax.map(Fraction))))
    figure, panels = style.panels(1, len(boards), height=3.0)
    said = []
    for axes, (title, board) in zip(panels, boards.items(), strict=True):
        left, right = (
            [(Fraction(tax), Fraction(stop)) for tax, stop in zip(wall.tax, wall.stop, strict=True)]
            for wall in (board[board.wall == side] for side in ("left", "right"))
        )
        paint_thermograph(axes, left, right, top)
        axes.set(title=title, xlabel="stop")
        said.append(f"{max(left[-1][0], right[-1][0])} on the {title}")
    panels[0].set_ylabel("tax on each move")
    caption = (
        "Each wall is the score that a player reaches by moving first, when every move is taxed. "
        f"The walls meet at a tax of {listing(said)} ({hottest.grid.iloc[0]})."
    )
    alt = f"{counted(len(boards), 'pair')} of walls that lean together and end in an upright mast."
    return Drawing(figure, caption, alt, data)
