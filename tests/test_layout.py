"""The layers import downwards only, and the package holds every file."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import cgtatlas

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "kernels": set(),
    "schemas": set(),
    "games": {"kernels", "schemas"},
    "flows": {"kernels", "schemas", "games"},
    "figures": {"kernels", "schemas", "games"},
    "cli": {"kernels", "schemas", "games", "flows", "figures"},
}
HEAVY = ("dask", "distributed", "matplotlib", "numba", "numpy", "pandas", "prefect", "pyarrow")


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(module):
    second = [*module.split("."), ""][1]
    return second if second in MAY_IMPORT else "games"


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below(layer):
    # The package's front door names the public API of every layer.
    sources = set((ROOT / layer).rglob("*.py")) - {ROOT / "games/__init__.py"}
    assert sources
    for path in sources:
        ours = {layer_of(name) for name in imports(path) if name.startswith("cgtatlas")}
        assert ours <= MAY_IMPORT[layer] | {layer}, path


def test_kernels_know_nothing_of_tables_or_clusters_or_other_subjects():
    for path in (ROOT / "kernels").glob("*/**/*.py"):
        subject = path.relative_to(ROOT / "kernels").parts[0]
        for name in imports(path):
            assert name.partition(".")[0] not in set(HEAVY) - {"numba", "numpy"}, path
            # The cache of compiled code is named after these sources alone.
            if name.startswith("cgtatlas"):
                assert name.split(".")[2] in (subject, "jit", "bits"), path


def test_every_folder_of_source_is_packaged():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    folders = {
        ".".join(["cgtatlas", *path.parent.relative_to(ROOT).parts[layer == "games" :]])
        for layer in MAY_IMPORT
        for path in (ROOT / layer).rglob("*")
        if path.suffix in (".py", ".html", ".css", ".js")
    }
    assert folders == set(declared["packages"])


def test_the_public_names_load_and_are_documented():
    manual = (ROOT / "docs/python.md").read_text()
    for name in cgtatlas.__all__:
        assert getattr(cgtatlas, name).__doc__
        assert f"`{name}" in manual


def loaded_by(*words):
    script = (
        "import atexit, sys; from cgtatlas.cli.main import main;"
        f"atexit.register(lambda: print('\\n', *(m for m in {HEAVY} if m in sys.modules))); main()"
    )
    ended = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return set(ended.stdout.splitlines()[-1].split())


def test_help_and_a_run_with_nothing_to_do_load_no_heavy_library(stored):
    from cgtatlas.flows.planning.registry import study_names

    assert loaded_by("--help") == set()
    assert loaded_by("run", *study_names(), "--store", stored.complete()) == set()


def test_a_query_starts_neither_dask_nor_prefect():
    assert loaded_by("octal", "0.77", "100") <= {"numba", "numpy"}
