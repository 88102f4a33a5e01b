"""A hydra, beside its size during the fight."""

from itertools import islice

from cgtatlas.base.errors import InputError
from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.termination.trees import paint, typeset
from cgtatlas.figures.words import raised
from cgtatlas.hydra.fight import Fight
from cgtatlas.hydra.tree import rounded_down

POSITION = Fight

_CHOPS_SHOWN = 300


def drawing(fight: Fight) -> Drawing:
    nodes = [fight.nodes, *(chop.nodes for chop in islice(fight.trace(), _CHOPS_SHOWN))]
    if max(nodes) > 10**200:
        raise InputError("a hydra that passes 10^200 nodes cannot be drawn")
    figure, (left, right) = style.panels(1, 2, height=3.6)
    if fight.tree:
        paint(left, fight.tree, size=max(2, min(7, 30 / fight.nodes**0.5)))
        left.set(xlim=(0, 1), ylim=(-0.3, max(2, fight.depth) + 0.3))
    else:
        left.text(0.5, 0.5, f"{rounded_down(fight.nodes)} nodes:\ntoo many to draw", ha="center")
    left.set_axis_off()
    right.plot(
        nodes if max(nodes) <= 1000 else list(map(float, nodes)),
        marker="o" if len(nodes) <= 40 else "",
    )
    is_cut = nodes[-1] > 1
    right.set(xlabel=f"chops (the first {_CHOPS_SHOWN})" if is_cut else "chops", ylabel="nodes")
    if max(nodes) > 1000:
        style.log_scale(right)
    length = rounded_down(fight.chops)
    bound = "at least " if not fight.is_finished else "about " if "×" in length else ""
    name = fight.ordinal if len(fight.ordinal) <= 28 else fight.ordinal[:27] + "…"
    takes = raised(f"takes {bound}{length} chop{'s' * (fight.chops != 1)}")
    shown = typeset(fight.hydra) if name == fight.ordinal else name
    figure.suptitle(f"The hydra {shown} {takes}", parse_math=True)
    caption = f"The hydra {raised(name)} {takes}"
    alt = f"A tree of {rounded_down(fight.nodes)} nodes, and a curve of its size during the fight."
    return Drawing(
        figure, f"{caption}.", alt, {"chop": range(len(nodes)), "nodes": list(map(str, nodes))}
    )
