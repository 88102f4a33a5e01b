"""Dask imports this in each local worker as it starts. Nobody else uses such a process."""

import os
import sys
from importlib.abc import MetaPathFinder

from cgtatlas.base.resources import collect_garbage_rarely


def dask_setup(worker: object) -> None:
    # A worker shares the command's output, where a plugin's `print` would spoil the JSON.
    os.dup2(2, 1)
    collect_garbage_rarely()
    if "pandas" not in sys.modules:
        _spare_arrow_pandas()


class _NoPandas(MetaPathFinder):
    def find_spec(self, name: str, *where: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _spare_arrow_pandas() -> None:
    """Arrow would import pandas, which takes half a second, to ask if a list is a Series.

    Having once failed to, it tries again only when asked to make or read a DataFrame.
    """
    import pyarrow as pa

    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        pa.array([])
    finally:
        sys.meta_path.remove(finder)
