"""Two-heap Nim: how many positions are lost, by the larger heap.

Run it with `cgtatlas run pairs --plugin pairs.py --blocks 5`.
"""

from cgtatlas import Column, Shard, Stage, Step, Study, Table, extent, kernel

PAIRS = Table(
    "pairs",
    "Lost positions of two heaps.",
    [Column("heap", "int64", "The larger heap."), Column("lost", "int64", "How many are lost.")],
    key="heap",
)


@kernel
def lost_pairs(heap):
    lost = 0
    for other in range(heap + 1):
        lost += heap ^ other == 0
    return lost


def block(context, start):
    return [{"heap": heap, "lost": lost_pairs(heap)} for heap in range(start, start + 100)]


BLOCK = Step(block, writes=PAIRS)


def plan(params):
    # The cuts are fixed, so a run that goes further reuses every earlier block.
    starts = range(0, 100 * params["blocks"], 100)
    yield Stage("count", [Shard(BLOCK, f"from {start}", {"start": start}) for start in starts])


BLOCKS = extent("blocks", "Blocks of 100 heaps.", default=3, minimum=1, maximum=1000)
STUDY = Study("pairs", "Two-heap Nim.", [BLOCKS], plan=plan)
