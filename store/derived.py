"""A column that is computed from stored ones as a table is read."""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from cgtatlas.schemas.table import Column, arrow_type


def _field(column: Column) -> pa.Field:
    return pa.field(column.name, arrow_type(column.type), column.nullable)


@dataclass(frozen=True)
class Derived:
    column: Column
    reads: tuple[Column, ...]
    compute: Callable[..., pa.Array]
    """Takes the values of the columns that it reads."""

    def suits(self, schema: pa.Schema) -> bool:
        """Whether a file has just the columns that it expects."""
        fields = list(schema)
        return self.column.name not in schema.names and all(_field(c) in fields for c in self.reads)

    def added_to(self, rows: pa.Table) -> pa.Table:
        field = _field(self.column)
        if not rows.num_rows:
            return rows.append_column(field, pa.array([], field.type))
        values = self.compute(*(rows[column.name] for column in self.reads))
        return rows.append_column(field, values.cast(field.type))
