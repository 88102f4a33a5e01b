"""Uniform samples of day 3, without replacement, beside the exact distribution."""

from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate
from math import comb

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cgtatlas.partizan.chance import stream
from cgtatlas.schemas.partizan import values as schema
from cgtatlas.shard import ShardContext, ShardResult

_TAILS = (Fraction(1, 40), Fraction(39, 40))


def _shuffles(seed: int, block: int, count: int, values: int) -> NDArray[np.int64]:
    """Random orders of the values. A sample is the start of one, so a larger one extends it."""
    keys = stream(seed, "samples", block).random_raw((count, values))
    # The low bits hold the id, so no two keys are equal.
    bits = np.uint64(values.bit_length())
    keys = keys << bits | np.arange(values, dtype=np.uint64)
    keys.sort(axis=1)
    return (keys % (np.uint64(1) << bits)).astype(np.int64)


def _classes(context: ShardContext) -> tuple[list[str], NDArray[np.int64]]:
    """The distinct Richman values in order, and each value's place among them."""
    shares = context.read("values", schema.VALUES, ["richman"])["richman"].to_pylist()
    distinct = sorted(set(shares), key=Fraction)
    return distinct, np.array([distinct.index(share) for share in shares])


def replicates(context: ShardContext, seed: int, size: int, first: int, count: int) -> ShardResult:
    distinct, classes = _classes(context)
    drawn = classes[_shuffles(seed, first, count, len(classes))[:, :size]]
    counts = np.array([np.bincount(row, minlength=len(distinct)) for row in drawn])
    table = schema.REPLICATES.from_columns(
        {
            "replicate": np.repeat(np.arange(first, first + count), len(distinct)),
            "richman": distinct * count,
            "sample_count": counts.ravel(),
        }
    )
    return ShardResult({schema.REPLICATES: table})


def _exact_range(members: int, values: int, size: int) -> list[int]:
    """The 2.5% and 97.5% points of the hypergeometric distribution."""
    ways = (comb(members, k) * comb(values - members, size - k) for k in range(size + 1))
    totals = list(accumulate(ways))
    return [bisect_left(totals, tail * totals[-1]) for tail in _TAILS]


def distribution(context: ShardContext, seed: int, size: int) -> ShardResult:
    distinct, classes = _classes(context)
    values = context.read("values", schema.VALUES, ["value_id", "canonical", "outcome", "richman"])
    drawn = values.take(_shuffles(seed, 0, 1, len(classes))[0, :size])
    sample = {"draw": pa.array(range(size))} | {name: drawn[name] for name in drawn.column_names}
    stored = context.read("replicates", schema.REPLICATES, ["sample_count"])
    counts = stored["sample_count"].to_numpy().reshape(-1, len(distinct))
    rows = []
    for share, members, seen in zip(distinct, np.bincount(classes).tolist(), counts.T, strict=True):
        low, high = np.quantile(seen, list(map(float, _TAILS)), method="inverted_cdf")
        exact_low, exact_high = _exact_range(members, len(classes), size)
        rows.append(
            {
                "richman": share,
                "richman_decimal": float(Fraction(share)),
                "value_count": members,
                "sample_size": size,
                "sample_count": seen[0],
                "expected_count": members * size / len(classes),
                "expected_low": exact_low,
                "expected_high": exact_high,
                "replicates": len(seen),
                "replicate_mean": int(seen.sum()) / len(seen),
                "replicate_low": int(low),
                "replicate_high": int(high),
            }
        )
    return ShardResult(
        {
            schema.SAMPLE: schema.SAMPLE.from_columns(sample),
            schema.DISTRIBUTION: schema.DISTRIBUTION.from_rows(rows),
        }
    )
