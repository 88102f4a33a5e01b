"""The fight with every hydra up to a size."""

from collections.abc import Iterator

from cgtatlas.flows.options import extent
from cgtatlas.flows.study import Params, Row, Shard, Stage, Step, Study
from cgtatlas.schemas.hydra import HYDRA_CHOPS, HYDRA_FIGHTS

FIGHTS = Step("cgtatlas.hydra.shard:fights", (HYDRA_FIGHTS, HYDRA_CHOPS), name="hydra.fights")

# Up to here a size is one shard. Each further node nearly triples the count of trees.
_UNSPLIT_NODES = 9


def plan(params: Params) -> Iterator[Stage]:
    budget = {"max_steps": params["max_steps"], "max_digits": params["max_digits"]}
    shards = []
    for nodes in range(1, params["max_nodes"] + 1):
        parts = 3 ** max(0, nodes - _UNSPLIT_NODES)
        for part in range(parts):
            name = f"{nodes} nodes" + f", part {part + 1}" * (parts > 1)
            piece = {"nodes": nodes, "part": part, "parts": parts}
            shards.append(Shard(FIGHTS, name, piece | budget, cost=nodes + part / parts))
    yield Stage("fights", shards)


def _fights_agree(one: Row, other: Row) -> bool:
    """A fight that was cut short gives only a lower bound."""
    # The numbers may have too many digits for `int`.
    shorter = min(one, other, key=lambda r: (r["chop_digits"], r["chops"], r["is_finished"]))
    is_same_hydra = all(one[name] == other[name] for name in ("nodes", "depth", "ordinal"))
    return is_same_hydra and not shorter["is_finished"]


STUDY = Study(
    name="hydra",
    summary="Ordinals and fight lengths of all small hydras.",
    options=(
        extent("max_nodes", "The largest hydras.", default=7, minimum=1, maximum=15, deep=11),
        extent(
            "max_steps",
            "The runs of like chops that a fight may take.",
            default=1_000,
            minimum=1,
            maximum=100_000,
        ),
        extent(
            "max_digits",
            "A fight stops once its count of chops has more digits than this.",
            default=100,
            minimum=1,
            maximum=200_000,
        ),
    ),
    plan=plan,
    agreements={HYDRA_FIGHTS: _fights_agree},
)
