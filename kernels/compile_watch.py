"""How the caller of a kernel learns that it is being loaded or compiled."""

from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from pathlib import Path


class CompileWatcher:
    def preparing(self) -> AbstractContextManager[object]:
        """Surrounds each load or compilation. One kernel's may hold another's."""
        return nullcontext()

    def before_compiling(self, lock: Path) -> None:
        """The host's cache lacks the kernel. Processes that compile it may share this lock."""


compile_watcher = ContextVar("compile_watcher", default=CompileWatcher())  # noqa: B039 (stateless)
