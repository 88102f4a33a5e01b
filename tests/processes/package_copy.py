"""A copy of the package, to edit and put first on a process's path."""

import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]


def copy_package(folder):
    package = folder / "cgtatlas"
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "games", package, ignore=skipped)
    for name in ("base", "cli", "figures", "flows", "kernels", "schemas", "store"):
        shutil.copytree(ROOT / name, package / name, ignore=skipped)
    return package
