"""A stretch of a Grundy sequence as the OEIS takes it: a heap and its value on each line."""

from collections.abc import Callable
from typing import BinaryIO

from cgtatlas.octal.game import OctalGame

_LINES_AT_ONCE = 2**16


def write_b_file(
    game: OctalGame, heaps: range, file: BinaryIO, progress: Callable[[int], None]
) -> None:
    """`progress` is told how many lines are written."""
    for start in heaps[::_LINES_AT_ONCE]:
        values = game.values(min(start + _LINES_AT_ONCE, heaps.stop), start).tolist()
        file.write("".join(f"{n} {value}\n" for n, value in enumerate(values, start)).encode())
        progress(start + len(values) - heaps.start)
