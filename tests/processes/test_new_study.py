"""The study that the manual of 0.1.0 adds to a copy of the package."""

from cgtatlas import read_table
from tests.first_release import unpack
from tests.processes.package_copy import copy_package

FILES = {
    "kernels/pairs/count.py": """
from cgtatlas.kernels.jit import kernel


@kernel
def lost_pairs(heap: int) -> int:
    lost = 0
    for other in range(heap + 1):
        lost += heap ^ other == 0
    return lost
""",
    "schemas/pairs.py": """
from cgtatlas.schemas.table import Column, Table

PAIRS = Table(
    "pairs",
    "Lost positions of two heaps.",
    (Column("heap", "int64", "The larger heap."), Column("lost", "int64", "How many are lost.")),
    key=("heap",),
)
""",
    "pairs/shards.py": """
from cgtatlas.kernels.pairs.count import lost_pairs
from cgtatlas.schemas.pairs import PAIRS
from cgtatlas.shard import ShardContext, ShardResult


def block(context: ShardContext, *, start: int) -> ShardResult:
    rows = [{"heap": heap, "lost": lost_pairs(heap)} for heap in range(start, start + 100)]
    return ShardResult({PAIRS: PAIRS.from_rows(rows)})
""",
    "flows/studies/pairs.py": """
from collections.abc import Iterator

from cgtatlas.flows.options import extent
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.pairs import PAIRS

BLOCK = Step("cgtatlas.pairs.shards:block", writes=(PAIRS,))


def plan(params: Params) -> Iterator[Stage]:
    starts = range(0, 100 * params["blocks"], 100)
    yield Stage("count", [Shard(BLOCK, f"from {start}", {"start": start}) for start in starts])


BLOCKS = extent("blocks", "Blocks of 100 heaps.", default=3, minimum=1, maximum=1000)
STUDY = Study("pairs", "Two-heap Nim.", (BLOCKS,), (PAIRS,), plan)
""",
}


def test_it_still_runs_and_keeps_the_shards_that_it_stored(start, tmp_path):
    package = copy_package(tmp_path)
    for name, source in FILES.items():
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(source)
    store = tmp_path / "atlas"
    run = start("run", "pairs", "--workers", 1, "--json", "--store", store, PYTHONPATH=tmp_path)
    assert run.result()["computed"] == 3
    old = unpack(tmp_path / "first") / "pairs"
    assert (
        start("run", "pairs", "--json", "--store", old, PYTHONPATH=tmp_path).result()["reused"] == 3
    )
    assert read_table("pairs", store).lost.tolist() == [1] * 300
