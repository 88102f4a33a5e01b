"""Irreducible positions, and the moves that the pairing test strikes."""

from collections.abc import Iterator

from cgtatlas.flows.options import extent
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.search.pairing import CENSUS, DESCRIPTIONS, POSITIONS

_MODULE = "cgtatlas.sylver.search.pairing"
_CENSUS = Step(f"{_MODULE}:census", CENSUS, name="sylver_pairing.census")
_PAIRED = Step(f"{_MODULE}:paired", (POSITIONS, DESCRIPTIONS), name="sylver_pairing.paired")


def plan(params: Params) -> Iterator[Stage]:
    census = [
        Shard(_CENSUS, f"all of genus {genus}", {"genus": genus}, cost=1.8**genus)
        for genus in range(1, params["census_genus"] + 1)
    ]
    paired = [
        Shard(_PAIRED, f"paired of genus {genus}", {"genus": genus}, cost=1.6**genus)
        for genus in range(2, params["max_genus"] + 1)
    ]
    yield Stage("pairing", census + paired)


STUDY = Study(
    name="sylver_pairing",
    summary="Sylver Coinage: irreducible positions, struck moves and formulas for a winning gap.",
    options=(
        extent(
            "max_genus",
            "The largest genus of the paired positions.",
            default=16,
            minimum=2,
            maximum=31,
            deep=31,
        ),
        extent(
            "census_genus",
            "The largest genus at which every position and move is classified.",
            default=16,
            minimum=1,
            maximum=28,
            deep=27,
        ),
    ),
    plan=plan,
)
