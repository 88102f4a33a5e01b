"""The shard that lists the user's names for positions."""

from collections.abc import Sequence

from cgtatlas.schemas.sylver.solver import SYLVER_NAMES
from cgtatlas.shard import ShardContext, ShardResult


def name_rows(context: ShardContext, names: Sequence[Sequence[str]]) -> ShardResult:
    rows = ({"name": name, "generators": generators} for name, generators in names)
    return ShardResult({SYLVER_NAMES: SYLVER_NAMES.from_rows(rows)})
