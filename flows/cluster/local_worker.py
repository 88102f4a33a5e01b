"""Dask imports this in each local worker as it starts."""

import os


def dask_setup(worker: object) -> None:
    # A worker shares the command's output, where a plugin's `print` would spoil the JSON.
    os.dup2(2, 1)
