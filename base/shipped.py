"""A plugin's files as they were when a command began, importable on any host.

The driver, its workers and its drawing processes all run these copies, so the code that is hashed
is the code that runs, whatever is edited meanwhile.
"""

import hashlib
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType

from cgtatlas.base import sources
from cgtatlas.base.atomic import replacing
from cgtatlas.base.cache_folder import cache_folder


@dataclass(frozen=True)
class SourceFile:
    module: str
    origin: str
    """Where its author keeps it."""
    content: bytes = field(repr=False)

    def copy(self) -> Path:
        """On this host's disk, since numba caches only the kernels of a real file."""
        folder = cache_folder() / "plugins" / hashlib.sha256(self.content).hexdigest()
        path = folder / Path(self.origin).name
        if not (path.exists() and path.read_bytes() == self.content):
            with replacing(path) as temporary:
                temporary.write_bytes(self.content)
        return path


shipped: dict[str, SourceFile] = {}
"""By module, the files that imports are now served from."""
importing = threading.RLock()
"""Hold it from `install` to the import: a worker's threads may serve two versions of a file."""


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = shipped[self.name].origin
        super().exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in shipped:
            return None
        origin, copy = Path(shipped[name].origin), str(sources.stand_ins[name])
        spec = ModuleSpec(name, _Loader(name, copy), origin=copy)
        if origin.name == "__init__.py":
            spec.submodule_search_locations = [str(origin.parent)]
        return spec


_FINDER = _Finder()


def install(files: Sequence[SourceFile]) -> None:
    """Serve these. If any differs from what was imported, all are imported afresh."""
    with importing:
        new = [file for file in files if shipped.get(file.module) != file]
        if not new:
            return
        if any(file.module in sys.modules for file in new):
            # Another plugin may hold functions of a file that the two share.
            _unload({*shipped, *(file.module for file in files)})
        shipped.update((file.module, file) for file in new)
        sources.stand_ins.update((file.module, file.copy()) for file in new)
        sources.forget()
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)


def _unload(modules: Iterable[str]) -> None:
    for module in modules:
        sys.modules.pop(module, None)


@contextmanager
def temporarily() -> Iterator[None]:
    """Undo at the end all that is installed within, and give a program its own modules back."""
    earlier, own = set(shipped), dict(sys.modules)
    try:
        yield
    finally:
        with importing:
            added = shipped.keys() - earlier
            _unload(added)
            for module in added:
                del shipped[module], sources.stand_ins[module]
            sys.modules.update((module, own[module]) for module in added & own.keys())
            if added:
                sources.forget()
