"""From a stored position to its minimal generators."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from cgtatlas.base.errors import InputError
from cgtatlas.kernels.sylver.census.generators import list_generators
from cgtatlas.kernels.sylver.census.trie import Words

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("gaps_to_64", "gaps_from_65")
_CHUNK = 2**16


def generator_lists(lines: Words) -> pa.ChunkedArray:
    """The minimal generators of each column, which holds the two stored words."""
    chunks = []
    generators = np.empty(64 * min(_CHUNK, lines.shape[1]), np.int16)
    for start in range(0, lines.shape[1], _CHUNK):
        chunk = lines[:, start : start + _CHUNK].copy()
        ends = np.empty(chunk.shape[1] + 1, np.int32)
        if (bad := list_generators(chunk, generators, ends)) >= 0:
            low, high = chunk[:, bad]
            raise InputError(
                f"gaps_to_64 = {low} and gaps_from_65 = {high} are not the gaps of a position"
                " of genus 63 or less"
            )
        chunks.append(pa.ListArray.from_arrays(ends, generators[: ends[-1]].copy()))
    return pa.chunked_array(chunks, pa.list_(pa.int16()))


def _inexact(name: str) -> InputError:
    return InputError(
        f"{name} must be a whole number from 0 to 2^63 - 1, as stored; a float has lost digits"
    )


def _missing(name: str) -> InputError:
    return InputError(f"there is no {name}; give rows of sylver_lost with both columns of gaps")


def generators_of(position: Any, gaps_from_65: int = 0) -> tuple[int, ...]:
    """The minimal generators of a row of `sylver_lost`, or of its two numbers of gaps.

    The row may be a pandas row, a named tuple or a mapping.
    """
    words: list[Any]
    if isinstance(position, Integral | float):
        words = [position, gaps_from_65]
    elif isinstance(position, Mapping):
        words = [position.get(name) for name in _COLUMNS]
    else:
        words = [getattr(position, name, None) for name in _COLUMNS]
    for name, word in zip(_COLUMNS, words, strict=True):
        if word is None:
            raise _missing(name)
        if np.ndim(word):
            raise InputError("generators_of takes one row; with_generators takes a DataFrame")
        if not isinstance(word, Integral) or not 0 <= int(word) < 2**63:
            raise _inexact(name)
    return tuple(generator_lists(np.array([[int(word)] for word in words]))[0].as_py())


def with_generators(positions: pd.DataFrame) -> pd.DataFrame:
    """Rows of `sylver_lost` with one more column, `generators`: the minimal ones, upward."""
    lines = np.empty((2, len(positions)), np.int64)
    for line, name in zip(lines, _COLUMNS, strict=True):
        if name not in getattr(positions, "columns", ()):
            raise _missing(name)
        column = positions[name]
        if column.dtype.kind not in "iu" or column.isna().any():
            raise _inexact(name)
        line[:] = column.to_numpy()
        if (line < 0).any():
            raise _inexact(name)
    return positions.assign(generators=generator_lists(lines).to_numpy())
