"""Tables as users read them: with the columns that are derived, as well as the stored ones."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from cgtatlas.schemas.sylver.census import LOST
from cgtatlas.schemas.sylver.derived import DERIVED_COLUMNS
from cgtatlas.store.filters import Filters
from cgtatlas.store.location import Location
from cgtatlas.store.release import open_readable
from cgtatlas.store.tables import exact_frame, read_batches

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


def _from_gaps(name: str, *words: pa.ChunkedArray) -> pa.Array:
    # Imported late, so that reading stored columns never loads numba.
    from cgtatlas.sylver.census import derived

    return getattr(derived, name)(*words)


def read_pieces(
    location: Location,
    name: str,
    columns: Sequence[str] | None = None,
    filters: Filters | None = None,
) -> Iterator[pa.Table]:
    """As `read_batches`, with the table's derived columns on offer."""
    from cgtatlas.store.derived import Derived

    gaps = tuple(column for column in LOST.columns if column.name in LOST.key)
    derived = [
        Derived(column, gaps, partial(_from_gaps, column.name))
        for column in DERIVED_COLUMNS.get(name, ())
    ]
    return read_batches(location, name, columns, filters, derived)


def read_table(
    name: str,
    store: str | os.PathLike[str] = "atlas",
    *,
    columns: str | Sequence[str] | None = None,
    filters: Filters | None = None,
) -> pd.DataFrame:
    """A table of a store or a release, as a DataFrame. Raises `StoreError` if it is damaged.

    `filters` is as in `{"genus": 10}` or `[("genus", "<=", 10)]`. Parts that cannot match are
    not read. `columns` and `filters` may name derived columns, such as `generators` and
    `generator_count` of `sylver_lost`.
    """
    import pyarrow as pa

    wanted = [columns] if isinstance(columns, str) else columns
    return exact_frame(pa.concat_tables(read_pieces(open_readable(store), name, wanted, filters)))
