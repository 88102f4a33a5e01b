"""The errors of Bouton's criterion in the essay's games."""

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.subtraction.family import essay_errors
from cgtatlas.figures.tables import Tables


def errors(tables: Tables) -> Drawing:
    rows = essay_errors(tables)
    figure, both = style.panels(1, 2, height=3.6, sharex=True, sharey=True)
    both_ways = []
    for is_misere, play, marker in ((False, "normal play", "o"), (True, "misère play", "^")):
        for axes, heap_count, title in zip(both, (2, 3), ("Two heaps", "Three heaps"), strict=True):
            games = rows[(rows.heap_count == heap_count) & (rows.is_misere == is_misere)]
            x, y = (100 * games[kind] / games.positions for kind in ("false_wins", "false_losses"))
            axes.plot(x, y, marker, mec=style.MUTED, mew=0.4, ms=style.pt(5.5), label=play)
            axes.set(title=title, xlabel="lost but called won, % of positions")
            both_ways.append(((x > 0) & (y > 0)).sum())
    both[0].set_ylabel("won but called lost, % of positions")
    caption = (
        f"A mark for each of {rows.game.nunique()} games, with heaps to {rows.max_heap.max()}. In "
        "normal play the criterion errs both ways in {} games with two heaps and in {} with three. "
        "In misère play it does so in {} and {}."
    ).format(*both_ways)
    alt = "Two scatter plots. In the first, the marks for normal play all lie on the zero line."
    return Drawing(figure, caption, alt, rows)
