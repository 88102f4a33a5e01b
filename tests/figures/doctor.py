"""Changing a stored table as a faulty kernel would: its manifest stays sound."""

from cgtatlas import read_table
from cgtatlas.figures.subject import declared_subjects
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.address import open_location
from cgtatlas.store.dataset import write_table
from cgtatlas.store.tables import table_manifest

SUBJECTS = list(declared_subjects().values())


def doctor(store, name, rows, column, value):
    """Set a column in the rows that a pandas query picks."""
    frame, table, location = read_table(name, store), declared_tables()[name], open_location(store)
    picked = frame.query(rows).index
    assert len(picked)
    frame.loc[picked, column] = value
    old = table_manifest(location, name)
    write_table(location, table, table.from_columns(dict(frame.items())), old.study, old.params)
