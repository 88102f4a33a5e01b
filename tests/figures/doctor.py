"""Changing a stored table as a faulty kernel would: its manifest stays sound."""

from itertools import cycle, islice

import pyarrow as pa

from cgtatlas.figures.subject import declared_subjects
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.address import open_location
from cgtatlas.store.dataset import write_table
from cgtatlas.store.location import Location
from cgtatlas.store.tables import exact_frame, read_batches, table_manifest

SUBJECTS = list(declared_subjects().values())


def doctor(store, name, rows, row_count=None, **values):
    """Set columns in the rows that a pandas query picks. A function is given each old value.

    `row_count` pads the table to that many rows, with copies under other keys.
    """
    location = store if isinstance(store, Location) else open_location(store)
    table, old = declared_tables()[name], table_manifest(location, name)
    stored = pa.concat_tables(read_batches(location, name))
    picked = exact_frame(stored).query(rows).index
    assert len(picked)
    columns = stored.to_pydict()
    for column, value in values.items():
        cells = columns[column]
        for place in picked:
            cells[place] = value(cells[place]) if callable(value) else value
    if row_count:
        columns = {name: list(islice(cycle(cells), row_count)) for name, cells in columns.items()}
        columns[table.key[0]] = list(map(str, range(row_count)))
    write_table(location, table, table.from_columns(columns), old.study, old.params)
