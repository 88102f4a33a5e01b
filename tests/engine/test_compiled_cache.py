"""Compiled kernels on disk, which processes and hosts share without a lock."""

import os
import pty
import subprocess
import sys

import pytest

SOURCE = """
import numpy as np
from cgtatlas.kernels.jit import kernel

@kernel
def last(values):
    return values[-1]

for kind in ("uint8", "uint16"):
    print(last(np.array([1, 456]).astype(kind)))
print(sum(last.dispatcher.stats.cache_misses.values()))
"""


@pytest.fixture
def compilations(tmp_path):
    """Run a kernel for two types in a new process, and count how many it had to compile."""
    (tmp_path / "script.py").write_text(SOURCE)

    def compilations():
        env = os.environ | {"CGTATLAS_CACHE": str(tmp_path)}
        printed = subprocess.check_output([sys.executable, tmp_path / "script.py"], env=env)
        *answers, count = map(int, printed.split())
        assert answers == [200, 456]
        return count

    assert compilations() == 2
    return compilations


def test_code_saved_under_another_types_name_is_never_run(compilations, tmp_path):
    # What two processes leave when both pick the same file, each for its own type or processor.
    narrow, wide = sorted(tmp_path.rglob("*.nbc"))
    wide.write_bytes(narrow.read_bytes())
    assert (compilations(), compilations()) == (1, 0)


@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi"])
def test_a_truncated_file_is_compiled_again(compilations, tmp_path, pattern):
    for path in tmp_path.rglob(pattern):
        path.write_bytes(path.read_bytes()[:40])
    assert (compilations(), compilations()) == (2, 0)


@pytest.mark.parametrize("helper", ["mine/helper.py", "helper.py"])
def test_an_edit_of_a_users_helper_in_another_file_changes_the_result_and_the_key(tmp_path, helper):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/__init__.py").touch()
    (tmp_path / "mine/count.py").write_text(
        "from cgtatlas.kernels.jit import kernel\n"
        f"from {helper[:-3].replace('/', '.')} import step\n"
        "@kernel\ndef count(n):\n    return step(n)\n"
    )
    script = (
        "from cgtatlas.flows.planning.step_codes import Step, step_code; from mine.count import *;"
        "print(count(1), step_code(Step('mine.count:count')))"
    )

    def run(increment):
        (tmp_path / helper).write_text(
            "from cgtatlas.kernels.jit import helper\n"
            f"@helper\ndef step(n):\n    return n + {increment}\n"
        )
        env = os.environ | {"CGTATLAS_CACHE": str(tmp_path / "cache")}
        return subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=env
        ).split()

    (first, first_key), (second, second_key) = run(1), run(100)
    assert (first, second) == (b"2", b"101")
    assert first_key != second_key


def test_a_terminal_is_told_of_the_first_compilation_alone(tmp_path):
    try:
        screen, terminal = pty.openpty()
    except OSError:
        pytest.skip("this system has no pseudo-terminals")
    words = [sys.executable, "-m", "cgtatlas.cli", "wythoff", "4", "9"]
    env = os.environ | {"CGTATLAS_CACHE": str(tmp_path)}
    with open(screen) as lines, open(terminal, "w") as stderr:  # noqa: PTH123
        for _ in range(2):
            subprocess.run(words, env=env, stdout=subprocess.DEVNULL, stderr=stderr, check=True)
            print("done", file=stderr, flush=True)
        assert [lines.readline().split()[0] for _ in range(3)] == ["Compiling", "done", "done"]
