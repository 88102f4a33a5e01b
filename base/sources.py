"""The source files that a module depends on, found without importing any of them.

Shard keys, the cache of compiled kernels, figures and the check of workers all hash these.
"""

import hashlib
import json
import re
import site
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

from cgtatlas.base import syntax
from cgtatlas.base.atomic import replacing
from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.base.digest import digest_of
from cgtatlas.base.syntax import Syntax, syntax_of

PLUMBING = ("cgtatlas.base", "cgtatlas.schemas.table", "cgtatlas.shard", "cgtatlas.store")
"""Left out of hashes: these only read input and move data, so editing them changes no result."""

_FUNCTION = re.compile(r"[\w.]+:\w+")

stand_ins: dict[str, Path] = {}
"""By module, a copy that is run in place of the module's own file."""


@dataclass(eq=False)
class Sources:
    modules: dict[str, Syntax] = field(default_factory=dict)
    libraries: set[Path] = field(default_factory=set)
    """The files of installed libraries that those modules import."""

    @property
    def digests(self) -> dict[str, str]:
        return {name: found.digest for name, found in self.modules.items()}


@cache
def file_of(module: str) -> Path | None:
    """The module's source file, or None if there is no such module, or it has no source."""
    if module in stand_ins:
        return stand_ins[module]
    names = module.split(".")
    # Our top-level folders are mapped into the package one by one, so Python must find each.
    depth = 2 if names[0] == "cgtatlas" else 1
    try:
        spec = find_spec(".".join(names[:depth]))
    except ValueError:  # As for `__main__`, which is loaded and has no spec.
        return None
    if spec is None:
        return None
    if len(names) <= depth:
        return Path(spec.origin) if spec.origin and spec.origin.endswith(".py") else None
    stems = (Path(folder, *names[depth:]) for folder in spec.submodule_search_locations or ())
    paths = (path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py"))
    return next((path for path in paths if path.is_file()), None)


@cache
def _parser_source() -> bytes:
    return Path(syntax.__file__).read_bytes()


@cache
def _syntax(path: Path) -> Syntax:
    return cached_syntax(path.read_bytes(), path)


def cached_syntax(source: bytes, path: Path) -> Syntax:
    """Parsing is slow, so the host caches the result under a hash of the file's bytes."""
    cached = cache_folder() / "syntax" / hashlib.sha256(_parser_source() + source).hexdigest()
    with suppress(OSError, ValueError):
        return Syntax(*json.loads(cached.read_bytes()))
    found = syntax_of(source, str(path))
    with suppress(OSError), replacing(cached, is_durable=False) as temporary:
        temporary.write_text(json.dumps(found))
    return found


def is_within(module: str, packages: Sequence[str]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def is_installed(path: Path) -> bool:
    return any(map(path.is_relative_to, [*site.getsitepackages(), site.getusersitepackages()]))


def imports_of(module: str, path: Path, found: Syntax) -> Iterator[str]:
    """The full name of all that it may import."""
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    for text in found.imports:
        # A relative import that leads nowhere fails, with its line, when the module runs.
        with suppress(ImportError):
            yield resolve_name(text, package)


@cache
def sources_of(
    module: str, *, file: Path | None = None, skipped: tuple[str, ...] = PLUMBING
) -> Sources:
    """The module and all that it imports, directly or not, apart from installed libraries.

    That covers cgtatlas, the module's own package, and any files of the user's on the path.
    """
    file = file or file_of(module)
    if file is None:
        raise ModuleNotFoundError(f"there is no module {module}")
    own_packages = ("cgtatlas", module.partition(".")[0])
    sources, waiting = Sources(), {module: file}
    while waiting:
        name, path = waiting.popitem()
        sources.modules[name] = _syntax(path)
        for imported in imports_of(name, path, sources.modules[name]):
            is_standard = imported.partition(".")[0] in sys.stdlib_module_names
            if is_standard or imported in ("cgtatlas", *sources.modules):
                continue
            if is_within(imported, skipped) or not (found := file_of(imported)):
                continue
            if (
                imported in stand_ins
                or is_within(imported, own_packages)
                or not is_installed(found)
            ):
                waiting[imported] = found
            else:
                sources.libraries.add(found)
    return sources


@cache
def fingerprint(module: str) -> str:
    """Changes whenever the module's behaviour may have."""
    return digest_of(sources_of(module).digests)


def forget() -> None:
    """After a change of `stand_ins`. Each file is still known as this process first saw it."""
    for cached in (file_of, sources_of, fingerprint):
        cached.cache_clear()


def name_of(function: str | Callable[..., Any]) -> str:
    """As `module:function`, by which another process finds it."""
    name = function
    if not isinstance(name, str):
        name = f"{getattr(name, '__module__', '')}:{getattr(name, '__qualname__', '')}"
    if not _FUNCTION.fullmatch(name):
        raise TypeError(f"expected a function at the top level of a module, not {function!r}")
    return name
