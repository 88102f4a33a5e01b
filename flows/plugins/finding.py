"""From the name of a plugin to its module, and to the files that must travel with it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from cgtatlas.base.blame import package_of
from cgtatlas.base.errors import InputError
from cgtatlas.base.shipped import SourceFile, shipped
from cgtatlas.base.sources import cached_syntax, imports_of, is_installed
from cgtatlas.base.units import size_text
from cgtatlas.base.user_input import quoted

ENTRY_POINTS = "cgtatlas.plugins"
MAX_BYTES = 2**22
"""Of a plugin's files together, which pass through the scheduler with each batch of shards."""


@dataclass(frozen=True)
class Found:
    module: str
    root: Path | None = None
    """The folder of its own modules. None if it is installed, as it then must be on workers."""
    file: Path | None = None
    """Set if it was named by its file, whose name may be no module's."""

    def files(self, modules: Iterable[str] = ()) -> tuple[SourceFile, ...]:
        """Its own module and these, with all of its own that they import. None of them is run."""
        found: dict[str, SourceFile] = {}
        waiting = [self.module, *modules] if self.root else []
        while waiting:
            module = waiting.pop()
            if module in found or not (path := self._path_of(module)):
                continue
            # What has been read once stays as it was then.
            known = shipped.get(module)
            if known and known.origin != str(path):
                raise ImportError(f"{path} and {known.origin} would both be the module {module}")
            found[module] = file = known or SourceFile(module, str(path), _content(path))
            waiting += imports_of(module, path, cached_syntax(file.content, path))
            waiting += [module.rpartition(".")[0]] * ("." in module)
        if sum(len(file.content) for file in found.values()) > MAX_BYTES:
            raise ImportError(f"its files have more than {size_text(MAX_BYTES)}; install it")
        return tuple(found.values())

    def _path_of(self, module: str) -> Path | None:
        if module == self.module and self.file:
            return self.file
        path = _file_in(self.root, module) if self.root else None
        return None if path is None or _is_taken(package_of(module)) else path


def _file_in(root: Path, module: str) -> Path | None:
    stem = root.joinpath(*module.split("."))
    files = (stem / "__init__.py", stem.with_name(f"{stem.name}.py"))
    # A folder without `__init__.py` is a package too.
    return next(filter(os.path.isfile, files), files[0] if any(stem.glob("*.py")) else None)


def _content(path: Path) -> bytes:
    if path.name == "__init__.py" and not path.exists():
        return b""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _is_taken(name: str) -> bool:
    """Whether a library has this top-level name, which a file of the user's must not hide."""
    if name in ("cgtatlas", "__main__", *sys.stdlib_module_names):
        return True
    return any(PathFinder.find_spec(name, [p]) for p in sys.path if is_installed(Path(p)))


def find(name: str, folder: Path) -> Found:
    """For a file or a module. A path starts at `folder`, where a module is looked for too."""
    path = Path(os.path.abspath(folder / os.path.expanduser(name)))  # noqa: PTH100, PTH111
    is_module = all(part.isidentifier() for part in name.split(".")) and path.suffix != ".py"
    if is_module:
        return _find_module(name, Path(os.path.abspath(folder)))  # noqa: PTH100
    if os.path.isfile(path / "__init__.py"):  # noqa: PTH113 (never raises)
        return _find_module(path.name, path.parent)
    if not os.path.isfile(path):  # noqa: PTH113
        raise InputError(f"there is no plugin file {path}")
    if path.suffix.lower() != ".py":
        raise InputError(f"a plugin is a file that ends in .py, or a module, not {path}")
    module = re.sub(r"\W|^(?=\d)", "_", path.stem)
    while _is_taken(module) or (module in shipped and shipped[module].origin != str(path)):
        module += "_"
    return Found(module, path.parent, path)


def _find_module(module: str, folder: Path) -> Found:
    if not _is_taken(package_of(module)):
        for root in (folder, *(Path(entry).absolute() for entry in sys.path)):
            if _file_in(root, module):
                return Found(module, root)
    if package_of(module) not in sys.modules and find_spec(package_of(module)) is None:
        raise InputError(f"the plugin {quoted(module)} is no module here, and no file in .py")
    return Found(module)


def installed() -> Iterator[Found]:
    from importlib.metadata import entry_points

    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        yield Found(point.value.partition(":")[0].strip())
