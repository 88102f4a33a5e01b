"""The rows of the study `subtraction_wider`."""

from itertools import combinations

import numpy as np
import pyarrow as pa

from cgtatlas.schemas.subtraction import WIDER
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.subtraction.notation import DEFAULT_HEAPS
from cgtatlas.subtraction.shards import solved_rows


def every_set(context: ShardContext, max_move: int) -> ShardResult:
    moves = range(1, max_move + 1)
    by_size = (np.array(list(combinations(moves, size)), np.int32) for size in moves)
    rows = pa.concat_tables(solved_rows(context, games, DEFAULT_HEAPS) for games in by_size)
    return ShardResult({WIDER: rows.select([column.name for column in WIDER.columns])})
