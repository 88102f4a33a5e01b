"""Every declared table, ours found by looking through this package."""

import importlib
import pkgutil
from collections.abc import Sequence
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from cgtatlas.schemas.table import Table

added_tables: ContextVar[Sequence[Table]] = ContextVar("added_tables", default=())
"""Those of the plugins that are loaded."""


def declared_tables() -> dict[str, Table]:
    """By name. This includes working tables, which only later shards read."""
    return own_tables() | {table.name: table for table in added_tables.get()}


@cache
def own_tables() -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for found in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        module = importlib.import_module(found.name)
        tables |= {item.name: item for item in vars(module).values() if isinstance(item, Table)}
    return dict(sorted(tables.items()))
