"""Three positions that the essays draw."""

from typing import Any

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.search.reading import REPLIES_EXAMPLE, bracketed, survivors_of
from cgtatlas.figures.subjects.sylver.squares import (
    COLUMNS,
    GAP,
    NAMED,
    STRUCK,
    SUM,
    WINNER,
    paint_squares,
)
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing


def _position(tables: Tables, position: str) -> tuple[Any, dict[int, str]]:
    """Its row, and the kind of each number, in whole lines of squares that reach past F."""
    rows = tables.frame("sylver_pairing_positions", where={"position": position})
    require(len(rows), f"the paired position {bracketed(position)}")
    row = rows.iloc[0]
    kinds = dict.fromkeys(range(1, (row.frobenius // 14 + 1) * 14 + 1), SUM)
    kinds |= dict.fromkeys(row.gaps, GAP) | dict.fromkeys(map(int, position.split()), NAMED)
    return row, kinds


def gaps(tables: Tables) -> Drawing:
    row, kinds = _position(tables, "5 7")
    return Drawing(
        paint_squares(list(kinds.values()), {row.frobenius: "F"}),
        f"Once 5 and 7 are named, {counted(len(row.gaps), 'number')} can still be named: "
        f"{listing(row.gaps)}. Every number past F = {row.frobenius} is a sum, so the game must "
        "end.",
        f"The numbers 1 to {len(kinds)} as squares. The {len(row.gaps)} gaps are outlined, and "
        f"they thin out until the last, {row.frobenius}.",
        {"number": kinds.keys(), "kind": kinds.values()},
        COLUMNS,
    )


def struck(tables: Tables) -> Drawing:
    row, kinds = _position(tables, "5 7 9 11")
    kinds |= dict.fromkeys(row.struck, STRUCK) | dict.fromkeys(row.winners, WINNER)
    survivors = [move for move in row.gaps[1:] if move not in row.struck]
    return Drawing(
        paint_squares(
            list(kinds.values()), {m: "loses" for m in survivors if m not in row.winners}
        ),
        f"Of the {len(row.gaps) - 1} moves from ⟨5,7,9,11⟩, the pairing test strikes "
        f"{listing(row.struck)}. That leaves {listing(survivors)}, and a search finds that "
        f"{listing(row.winners)} wins.",
        f"The numbers 1 to {len(kinds)} as squares, with a word under each move: {len(row.struck)} "
        f"are marked struck, and {listing(row.winners)} is marked as winning.",
        {"number": kinds.keys(), "kind": kinds.values()},
        COLUMNS,
    )


def replies(tables: Tables) -> Drawing:
    moves = survivors_of(tables, REPLIES_EXAMPLE)[["move", "is_winning", "surviving_replies"]]
    counts, winners = moves.surviving_replies, moves[moves.is_winning]
    figure, axes = style.canvas(3.0, xlabel="surviving move", ylabel="surviving replies")
    axes.vlines(moves.index, 0, counts, color=style.FAINT)
    for name, rows, colour in (
        ("wins", winners, style.POSITIVE),
        ("loses", moves[~moves.is_winning], style.FAINT),
    ):
        axes.plot(rows.surviving_replies, "o", ms=style.pt(17), color=colour)
        charts.labels(axes, rows.index, rows.surviving_replies, rows.surviving_replies, on=colour)
        charts.key(axes, {name: colour})
    for place in moves.index[counts == 0][:1]:
        arrow = {
            "arrowstyle": "->",
            "color": style.INK,
            "shrinkB": style.pt(10),
            "relpos": (0.1, 0),
        }
        axes.annotate(
            "no reply survives, so it wins",
            (place, 0),
            (place - 0.4, 0.7 * counts.max()),
            arrowprops=arrow,
        )
    axes.set_xticks(moves.index, list(map(str, moves.move)))
    axes.set(xlim=(-0.6, len(moves) - 0.4), ylim=(-1.2, counts.max() + 1.2))
    losing = counts[~moves.is_winning]
    return Drawing(
        figure,
        f"The survivors of {bracketed(REPLIES_EXAMPLE)}. The winners, {listing(winners.move)}, "
        f"leave {listing(winners.surviving_replies)} surviving replies, and the losing moves from "
        f"{losing.min()} to {losing.max()}. Only a count of 0 proves anything.",
        f"A numbered disc for each of {len(moves)} survivors, rising from {counts.min()} to "
        f"{counts.max()} replies. An arrow points to the lowest.",
        moves,
    )
