"""Every declared table, found by looking through this package."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from cgtatlas.schemas.table import Table


@cache
def declared_tables() -> dict[str, Table]:
    """By name. This includes working tables, which only later shards read."""
    tables: dict[str, Table] = {}
    for found in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        module = importlib.import_module(found.name)
        tables |= {item.name: item for item in vars(module).values() if isinstance(item, Table)}
    return dict(sorted(tables.items()))
