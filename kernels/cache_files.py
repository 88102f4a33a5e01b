"""A guard on numba's files of compiled code, which processes and hosts write without a lock."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from cgtatlas.kernels.compile_watch import compile_watcher


class CheckedFiles:
    """numba numbers its files, so two writers can give one number to different code.

    A reader would then run code made for other types or another processor. Here each file
    holds its own key, and one that does not match or does not load is compiled again.
    """

    def __init__(self, files: Any, lock: Path) -> None:
        self._files, self._lock = files, lock

    def load(self, key: object) -> Any:
        if code := self._saved(key):
            return code
        compile_watcher.get().before_compiling(self._lock)
        # That may have waited for another process to compile it.
        return self._saved(key)

    def _saved(self, key: object) -> Any:
        try:
            saved_key, code = self._files.load(key) or (None, None)
        except Exception:  # A damaged pickle can raise anything.
            self.flush()
            return None
        return code if saved_key == key else None

    def save(self, key: object, code: Any) -> None:
        # A full disk costs the next process its time, and this one nothing.
        with suppress(OSError):
            self._files.save(key, (key, code))

    def flush(self) -> None:
        with suppress(OSError):
            self._files.flush()


def check_files_of(dispatcher: Any, lock: Path) -> None:
    dispatcher._cache._cache_file = CheckedFiles(dispatcher._cache._cache_file, lock)
