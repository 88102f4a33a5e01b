"""Loading matplotlib so that the user's own plotting settings cannot stop it."""

import importlib
import logging
import os
import sys
from contextlib import suppress

from cgtatlas.base.environment import changed_environment, hiding_files


def load_matplotlib() -> None:
    """Call this before importing a module that draws.

    matplotlib's import fails on a backend that is not installed, as Jupyter's often is outside
    its kernel, and on a `matplotlibrc` that it cannot decode. Our figures use neither.
    """
    if "matplotlib" in sys.modules:
        return
    logger = logging.getLogger("matplotlib")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with (
            changed_environment({"MPLBACKEND": None, "MATPLOTLIBRC": os.devnull}),
            hiding_files("matplotlibrc"),
        ):
            import matplotlib
        # A program that goes on to plot still gets those of its settings that work.
        with suppress(OSError, ValueError):
            matplotlib.rc_file(matplotlib.matplotlib_fname())
        with suppress(KeyError, ValueError):
            matplotlib.rcParams["backend"] = os.environ["MPLBACKEND"]
    finally:
        logger.setLevel(level)


def load_libraries() -> None:
    """All that the first figure would wait for."""
    load_matplotlib()
    for module in ("pandas", "matplotlib.figure", "matplotlib.backends.backend_agg"):
        importlib.import_module(module)
