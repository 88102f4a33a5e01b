"""Bouton's closure properties for Nim and misère Nim."""

from collections.abc import Iterator

from cgtatlas.base.errors import InputError
from cgtatlas.flows.agreements import unless_equal
from cgtatlas.flows.list_options import extent_by_count
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.nim import CLOSURE, TRIPLES

_CHECK_BOX = Step("cgtatlas.nim.closure:check_box", CLOSURE, name="nim.check_box")
_TRIPLES = Step("cgtatlas.nim.closure:lost_triples", TRIPLES, name="nim.triples")
_MAX_POSITIONS_LOG2 = 27


def _check_box(heap_count: int, max_heap: int) -> None:
    if heap_count < 1 or max_heap < 1:
        raise InputError("HEAPS and LARGEST must be 1 or more")
    if heap_count > _MAX_POSITIONS_LOG2 or (max_heap + 1) ** heap_count > 2**_MAX_POSITIONS_LOG2:
        raise InputError(f"a box may have at most {2**_MAX_POSITIONS_LOG2:,} positions")


def _plan(params: Params) -> Iterator[Stage]:
    shards = [
        Shard(
            _CHECK_BOX,
            f"{heap_count} heaps up to {max_heap}",
            {"heap_count": heap_count, "max_heap": max_heap},
            cost=heap_count * (max_heap + 1) ** heap_count,
        )
        for heap_count, max_heap in params["boxes"]
    ]
    yield Stage("closure", [*shards, Shard(_TRIPLES, "lost triples")])


STUDY = Study(
    name="nim",
    summary="Bouton's two closure properties, checked for Nim and for misère Nim.",
    options=(
        extent_by_count(
            "boxes",
            "All positions of at most HEAPS heaps of at most LARGEST, as a list of HEAPS:LARGEST.",
            form="HEAPS:LARGEST",
            default=[[2, 255], [3, 63], [4, 15], [5, 7]],
            deep=[[2, 4095], [3, 255], [4, 63], [5, 31], [6, 15], [8, 7]],
            check=_check_box,
        ),
    ),
    plan=_plan,
    agreements={CLOSURE: unless_equal("max_heap")},
)
