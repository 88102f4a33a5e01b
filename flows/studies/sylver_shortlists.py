"""Whether anything short of a search finds the winner among a position's survivors."""

from collections.abc import Iterator

from cgtatlas.flows.options import extent
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.search.shortlists import CHANCE, MOVES, ORDERS, POSITIONS

_MODULE = "cgtatlas.sylver.search.shortlists"
_SHORTLISTS = Step(
    f"{_MODULE}:shortlists", (POSITIONS, MOVES, ORDERS, CHANCE), name="sylver_shortlists.shortlists"
)


def plan(params: Params) -> Iterator[Stage]:
    shards = [
        Shard(_SHORTLISTS, f"genus {genus}", {"genus": genus}, cost=1.6**genus)
        for genus in range(2, params["max_genus"] + 1)
    ]
    yield Stage("shortlists", shards)


STUDY = Study(
    name="sylver_shortlists",
    summary="Sylver Coinage: orders and sieves of the surviving moves, and proof depths.",
    options=(
        extent(
            "max_genus",
            "The largest genus of the positions whose survivors are scored.",
            default=16,
            minimum=2,
            maximum=31,
            deep=31,
        ),
    ),
    plan=plan,
)
