"""The layers import downwards only, and light commands load no heavy library."""

import ast
import graphlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cgtatlas

ROOT = Path(__file__).parent.parent
LAYERS = (("base",), ("kernels", "schemas"), ("games", "store"), ("figures",), ("flows",), ("cli",))
MAY_IMPORT = {
    layer: {below for level in LAYERS[:height] for below in level}
    for height, level in enumerate(LAYERS)
    for layer in level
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
    sources = list((ROOT / layer).rglob("*.py"))
    assert sources
    for path in sources:
        ours = {layer_of(name) for name in imports(path) if name.startswith("cgtatlas")}
        assert ours <= MAY_IMPORT[layer] | {layer}, path


def test_no_modules_import_each_other_even_inside_functions():
    def module_of(path):
        parts = path.relative_to(ROOT).with_suffix("").parts
        return ".".join(["cgtatlas", *parts[parts[0] == "games" :]])

    paths = {module_of(path): path for layer in MAY_IMPORT for path in (ROOT / layer).rglob("*.py")}
    graph = {
        module: {m for name in imports(path) for m in (name, name.rpartition(".")[0]) if m in paths}
        - {module}
        for module, path in paths.items()
    }
    assert "cgtatlas.flows.engine" in graph["cgtatlas.flows.pipeline"]
    graphlib.TopologicalSorter(graph).prepare()


def test_private_parts_are_used_only_of_a_library_whose_version_is_bounded():
    nodes = [
        (path, node)
        for layer in MAY_IMPORT
        for path in (ROOT / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    ours = {"_asdict", "_replace"} | {getattr(node, "name", None) for _, node in nodes}
    attributes = [(path, node) for path, node in nodes if isinstance(node, ast.Attribute)]
    ours |= {node.attr for _, node in attributes if getattr(node.value, "id", "") == "self"}
    used = {(path.name, node.attr) for path, node in attributes if node.attr not in ours}
    used |= {
        (path.name, part)
        for path in dict(nodes)
        for name in imports(path)
        for part in name.split(".")
    }
    private = {(file, name) for file, name in used if re.match("_[^_]", name) and name != "_exit"}
    of_numba = {"_cache", "_cache_file", "_getvalue"}
    assert {name for _, name in private} == of_numba, private
    assert re.search(r'"numba>=[\d.]+,<[\d.]+"', (ROOT / "pyproject.toml").read_text())


def test_kernels_know_nothing_of_tables_or_clusters():
    for path in (ROOT / "kernels").rglob("*.py"):
        for name in imports(path):
            assert name.partition(".")[0] not in set(HEAVY) - {"numba", "numpy"}, path


@pytest.mark.parametrize(
    "name",
    [
        "cgtatlas.cli.deployment:atlas",
        "cgtatlas.flows.options:extent",
        "cgtatlas.flows.study:Study",
        "cgtatlas.kernels.jit:kernel",
        "cgtatlas.schemas.table:Table",
        "cgtatlas.shard:ShardResult",
    ],
)
def test_released_import_paths_stay(name):
    assert callable(pkgutil.resolve_name(name))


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
