"""The values of the columns that are computed from `gaps_to_64` and `gaps_from_65`."""

import numpy as np
import pyarrow as pa

from cgtatlas.kernels.sylver.census.dimension import count_generators
from cgtatlas.sylver.census.generators import generator_lists


def generators(low: pa.ChunkedArray, high: pa.ChunkedArray) -> pa.ChunkedArray:
    return generator_lists(np.stack([low.to_numpy(), high.to_numpy()]))


def generator_count(low: pa.ChunkedArray, high: pa.ChunkedArray) -> pa.Array:
    # Through Arrow's own arrays the words are read-only, so the shards' compiled kernel serves.
    words = [column.combine_chunks().to_numpy() for column in (low, high)]
    counts = np.empty(len(low), np.int16)
    count_generators(words[0], words[1], counts, np.zeros(65, np.int64))
    return pa.array(counts)
