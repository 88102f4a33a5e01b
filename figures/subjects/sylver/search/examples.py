"""Three positions that the essays draw."""

import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.labels import labels
from cgtatlas.figures.subjects.sylver.search.reading import (
    REPLIES_EXAMPLE,
    bracketed,
    survivors_of,
)
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing

_FILLS = {
    "named": style.YELLOW,
    "a sum": style.PALE,
    "a gap": style.PURPLE,
    "a struck move": style.WHITE,
    "a winning move": style.WINNING,
}
_ACROSS = 14


def _numbers(tables: Tables, position: str) -> pd.DataFrame:
    """One row for each number, in whole lines of squares that reach past F."""
    rows = tables.frame("sylver_pairing_positions", where={"position": position})
    require(len(rows), f"the paired position {bracketed(position)}")
    row = rows.iloc[0]
    numbers = pd.DataFrame({"number": range(1, (row.frobenius // _ACROSS + 1) * _ACROSS + 1)})
    numbers["kind"] = "a sum"
    numbers.loc[numbers.number.isin(row.gaps), "kind"] = "a gap"
    numbers.loc[numbers.number.isin(list(map(int, position.split()))), "kind"] = "named"
    numbers["is_struck"] = numbers.number.isin(row.struck)
    numbers["is_winning"] = numbers.number.isin(row.winners)
    return numbers


def _squares(numbers: pd.DataFrame, notes: dict[int, str]) -> Figure:
    lines = len(numbers) // _ACROSS
    figure, axes = style.canvas(height=0.55 + 0.75 * lines)
    x, y = (numbers.number - 1) % _ACROSS, (numbers.number - 1) // _ACROSS * -1.5
    corners = [(-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45)]
    squares = [[(a + dx, b + dy) for dx, dy in corners] for a, b in zip(x, y, strict=True)]
    fills = list(numbers.kind.map(_FILLS))
    widths = [0 if kind in ("named", "a sum") else 1.6 for kind in numbers.kind]
    axes.add_collection(PolyCollection(squares, fc=fills, ec=style.INK, linewidths=widths))
    labels(axes, x, y, numbers.number, size=11, colours=list(map(style.ink_on, fills)))
    named = dict.fromkeys(numbers.number[numbers.kind == "named"], "named")
    labels(axes, x, y - 0.7, [(named | notes).get(n, "") for n in numbers.number], size=8.5)
    style.diagram(axes, (-0.6, _ACROSS - 0.4), (0.55 - 1.5 * lines, 0.55))
    style.legend_below(figure, {k: c for k, c in _FILLS.items() if c in fills}, columns=5)
    return figure


def gaps(tables: Tables) -> Drawing:
    numbers = _numbers(tables, "5 7")[["number", "kind"]]
    found = numbers.number[numbers.kind == "a gap"]
    return Drawing(
        _squares(numbers, {found.max(): "F"}),
        f"Once 5 and 7 are named, {counted(len(found), 'number')} can still be named: "
        f"{listing(found)}. Every number past F = {found.max()} is a sum, so the game must end.",
        f"The numbers 1 to {len(numbers)} as squares. The {len(found)} gaps are outlined, and they "
        f"thin out until the last, {found.max()}.",
        numbers,
    )


def struck(tables: Tables) -> Drawing:
    numbers = _numbers(tables, "5 7 9 11")
    moves = numbers[(numbers.kind == "a gap") & (numbers.number > 1)]
    off, wins = moves.number[moves.is_struck], moves.number[moves.is_winning]
    notes = dict.fromkeys(moves.number, "loses") | dict.fromkeys(off, "struck")
    numbers.loc[off.index, "kind"] = "a struck move"
    numbers.loc[wins.index, "kind"] = "a winning move"
    return Drawing(
        _squares(numbers, notes | dict.fromkeys(wins, "wins")),
        f"Of the {len(moves)} moves from ⟨5,7,9,11⟩, the pairing test strikes {listing(off)}. That "
        f"leaves {listing(moves.number[~moves.is_struck])}, and a search finds that "
        f"{listing(wins)} wins.",
        f"The numbers 1 to {len(numbers)} as squares, with a word under each move: {len(off)} "
        f"are marked struck, and {listing(wins)} is marked as winning.",
        numbers,
    )


def replies(tables: Tables) -> Drawing:
    moves = survivors_of(tables, REPLIES_EXAMPLE)[["move", "is_winning", "surviving_replies"]]
    figure, axes = style.canvas(height=3.0)
    places = range(len(moves))
    heights = moves.surviving_replies
    axes.bar(places, heights, color=[style.WINNING if w else style.LIGHT for w in moves.is_winning])
    texts = [f"{n}, wins" if wins else n for n, wins in zip(heights, moves.is_winning, strict=True)]
    labels(axes, places, heights + 0.5, texts, size=8.5)
    axes.set_xticks(places, [str(move) for move in moves.move])
    axes.set(xlabel="surviving move", ylabel="surviving replies", ylim=(0, heights.max() + 1))
    style.whole_ticks(axes, "y")
    winners, losing = moves[moves.is_winning], heights[~moves.is_winning]
    return Drawing(
        figure,
        f"The survivors of {bracketed(REPLIES_EXAMPLE)}. The winners, {listing(winners.move)}, "
        f"leave {listing(winners.surviving_replies)} surviving replies, and the losing moves from "
        f"{losing.min()} to {losing.max()}. Only a count of 0 proves anything.",
        f"A bar for each of {len(moves)} survivors, rising from {heights.min()} to "
        f"{heights.max()} replies. The bars of {listing(winners.move)} are marked as wins.",
        moves,
    )
