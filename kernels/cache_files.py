"""A guard on numba's files of compiled code, which processes and hosts write without a lock."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

before_compiling: list[Callable[[], object]] = []
"""Each is called once, when this process first has to compile a kernel."""


class CheckedFiles:
    """numba numbers its files, so two writers can give one number to different code.

    A reader would then run code made for other types or another processor. Here each file
    holds its own key, and one that does not match or does not load is compiled again.
    """

    def __init__(self, files: Any) -> None:
        self._files = files

    def load(self, key: object) -> Any:
        try:
            saved_key, code = self._files.load(key) or (None, None)
            if saved_key == key:
                return code
        except Exception:  # A damaged pickle can raise anything.
            self.flush()
        while before_compiling:
            before_compiling.pop()()
        return None

    def save(self, key: object, code: Any) -> None:
        # A full disk costs the next process its time, and this one nothing.
        with suppress(OSError):
            self._files.save(key, (key, code))

    def flush(self) -> None:
        with suppress(OSError):
            self._files.flush()


def check_files_of(dispatcher: Any) -> None:
    dispatcher._cache._cache_file = CheckedFiles(dispatcher._cache._cache_file)
