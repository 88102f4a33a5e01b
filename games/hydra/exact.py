"""The rows of the study `hydra_exact`."""

from cgtatlas.hydra.fight import MAX_DIGITS, MAX_STEPS, fight
from cgtatlas.hydra.tree import digits, hydras_with
from cgtatlas.schemas.hydra import HYDRA_EXACT
from cgtatlas.shard import ShardContext, ShardResult

_MOST_NODES = 5


def lengths(context: ShardContext) -> ShardResult:
    hydras = (hydra for nodes in range(1, _MOST_NODES + 1) for hydra in hydras_with(nodes))
    fights = [fight(hydra, MAX_STEPS, MAX_DIGITS, context.pause) for hydra in hydras]
    assert all(result.is_finished for result in fights)
    rows = ({"tree": f.tree, "ordinal": f.ordinal, "chops": digits(f.chops)} for f in fights)
    return ShardResult({HYDRA_EXACT: HYDRA_EXACT.from_rows(rows)})
