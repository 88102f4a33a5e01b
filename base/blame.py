"""An unexpected error as one line: the file, the line and the cause."""

import re
from collections.abc import Callable, Collection
from textwrap import shorten
from traceback import walk_tb
from typing import Any

from cgtatlas.base.errors import AtlasError
from cgtatlas.base.shipped import shipped
from cgtatlas.base.sources import is_within, stand_ins

_NUMBA_PLACE = re.compile(r'^File "(.*)", line (\d+):$', re.MULTILINE)
_NUMBA_NOISE = re.compile(r"\x1b\[[0-9;]*m|Failed in \w+ mode pipeline \(step: [^)]*\)")
_LONGEST_CAUSE = 300


def _origin(file: str) -> str:
    """What the author calls a file, of which a copy may be running."""
    tail = file.rpartition("/plugins/")[2]
    copies = (name for name, copy in stand_ins.items() if str(copy).endswith(f"/plugins/{tail}"))
    return next((shipped[name].origin for name in copies), file)


def _is_of_numba(error: BaseException) -> bool:
    return type(error).__module__.startswith("numba.")


def place_of(error: BaseException, packages: Collection[str]) -> str | None:
    """The innermost line that led to the error, in those packages or in any plugin's files."""
    packages = [*packages, *shipped]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{_origin(error.filename)}:{error.lineno}"
    lines = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if is_within(frame.f_globals.get("__name__", ""), packages)
    ]
    if lines and _is_of_numba(error):
        # The traceback ends where the kernel is called. Only the text has the line within it.
        lines += _NUMBA_PLACE.findall(_NUMBA_NOISE.sub("", str(error)))[:1]
    return f"{_origin(lines[-1][0])}:{lines[-1][1]}" if lines else None


def cause_of(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "it ran out of memory"
    if isinstance(error, AtlasError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    if _is_of_numba(error):
        text = _NUMBA_NOISE.sub("", text).strip().partition("\n\nFile ")[0]
    text = shorten(text, _LONGEST_CAUSE, placeholder="…")
    return type(error).__name__ + (text and f": {text}")


def blame(
    error: BaseException, packages: Collection[str], source: Callable[..., Any] | None = None
) -> str:
    """`source` is the function at fault where the error arose only after it had returned."""
    place = place_of(error, packages)
    if place is None and (code := getattr(source, "__code__", None)):
        place = f"{_origin(code.co_filename)}:{code.co_firstlineno}"
    return f"{place}: {cause_of(error)}" if place else cause_of(error)


def package_of(name: str) -> str:
    """The top-level module or package in `module` or in `module:function`."""
    return name.partition(":")[0].partition(".")[0]
