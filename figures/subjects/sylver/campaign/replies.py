"""The replies to a campaign's position, as a grid of tiles."""

import numpy as np

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted

_OPENING = "16"
_ACROSS = 12
_FILLS = {"answered": style.PRIMARY, "wins": style.HIGHLIGHT, "open": style.WASH}


def replies(tables: Tables) -> Drawing:
    """Of the opening 16, or else of the store's first campaign."""
    every = tables.frame("sylver_replies")
    require((every.gcd > 1).any(), "a campaign")
    names = every.position[every.gcd > 1]
    name = _OPENING if (names == _OPENING).any() else names.iloc[0]
    own = every[every.position == name]
    shown = own.loc[own.gcd > 1, ["position", "reply", "status", "answer", "method"]]

    y, x = np.divmod(np.arange(len(shown)), _ACROSS)
    figure, axes = style.canvas(0.7 + 0.58 * (y[-1] + 1))
    fills = [_FILLS[status] for status in shown.status]
    charts.tiles(axes, x, y, fills, 0.92)
    charts.labels(axes, x, y - 0.18, shown.reply, on=fills, size=10, weight="bold")
    notes = shown.answer.astype("string").radd("by ").fillna(shown.status)
    charts.labels(axes, x, y + 0.22, notes, on=fills, size=7.5)
    style.bare(axes, xlim=(-0.5, _ACROSS - 0.5), ylim=(y[-1] + 0.5, -0.5))
    counts = shown.status.value_counts()
    charts.key(axes, {status: fill for status, fill in _FILLS.items() if status in counts})

    position = "{" + name.replace(" ", ", ") + "}"
    caption = (
        f"Of the {counted(len(shown), 'move')} from {position} up to {shown.reply.max()} that leave"
        f" a gcd above 1, the store has answered {counts.get('answered', 0)}, each by the move"
        " below it."
    )
    for status, words in (("wins", "The least that wins"), ("open", "The least that is open")):
        if status in counts:
            caption += f" {words} is {shown.reply[shown.status == status].min()}."
    alt = f"A grid with a tile for each reply to {position}, which gives its answer or says open."
    return Drawing(figure, caption, alt, shown)
