"""The Richman recursion of one game."""

import pandas as pd

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.partizan import tree
from cgtatlas.figures.subjects.partizan.reading import OUTCOMES, pretty
from cgtatlas.partizan.auction import Auction
from cgtatlas.partizan.game import Game

POSITION = (Game, Auction)


def drawing(position: Game | Auction) -> Drawing:
    auction = position.auction if isinstance(position, Game) else position
    labels, shown = auction.labels(), {auction.root}
    if labels[auction.root].startswith("G"):
        labels[auction.root] = "the game"
    for _ in range(tree.MAX_DEPTH):
        shown |= {option for place in shown for side in auction.positions[place] for option in side}
    nodes = {
        place: tree.Node(labels[place], auction.richman_at(place), auction.positions[place])
        for place in shown
    }
    twigs = tree.grow(nodes, auction.root)
    figure, axes = style.canvas(height=1.7 + 0.85 * twigs[-1].depth)
    tree.paint(axes, twigs)
    richman, bid = (tree.equals(x) for x in (auction.richman, auction.first_bid))
    axes.set_title(f"Richman value R {richman}, first bid {bid}", pad=style.pt(16))
    remark = "Each box has a position and its R."
    if any(twig.is_cut for twig in twigs):
        remark += " A dotted box has moves that are not drawn."
    axes.text(
        0, 1.0, remark, transform=axes.transAxes, va="bottom", size=style.pt(9), color=style.MUTED
    )
    caption = f"R {richman}, and the first bid {bid}. {remark}"
    if isinstance(position, Game):
        by_turns = f"{OUTCOMES[position.outcome]} by turns"
        caption = f"In {pretty(labels[auction.root])}, {by_turns}. In an auction, {caption}"
    alt = f"A game tree of {len(twigs)} positions, with R {richman} at its root."
    return Drawing(figure, caption, alt, pd.DataFrame(tree.rows(twigs)), tree.COLUMNS)
