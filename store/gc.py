"""The files that `gc` may remove. It never touches a file of the user's."""

import re
from collections import Counter
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass

from cgtatlas.base.atomic import UNFINISHED_NAME
from cgtatlas.store.folder import SCRATCH
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import KEY_DIGITS, MANIFESTS, SHARD_FILE
from cgtatlas.store.records import Commit
from cgtatlas.store.seedings import PARENTS, SEEDINGS
from cgtatlas.store.shards import StoredShards

_OUR_FOLDERS = (
    SCRATCH,
    MANIFESTS,
    PARENTS,
    SEEDINGS,
    "figures",
    "shards",
    "site",
    "studies",
    "tables",
)
_KEY = f"[0-9a-f]{{{KEY_DIGITS}}}"
_LEFTOVER = re.compile(
    rf"(?:{re.escape(SCRATCH)}/{_KEY}|(?:[^/]+/)*{UNFINISHED_NAME.pattern})"
    rf"(?:/(?:_manifest\.json|part-\d+-{_KEY}\.parquet))?"
)


@dataclass(frozen=True)
class Shards:
    """Some shards of one study."""

    files: dict[str, int]
    """The size of each, by its path. Manifests come first, and should be removed first."""
    stages: Counter[str]
    """How many finished shards each stage has."""
    cpu_seconds: float

    @classmethod
    def of(cls, stored: StoredShards, keys: Set[str]) -> "Shards":
        matches = (m for m in map(SHARD_FILE.fullmatch, stored.sizes) if m and m["key"] in keys)
        paths = sorted((m[0] for m in matches), key=lambda path: (not path.endswith(".json"), path))
        manifests = stored.manifests(keys).values()
        return cls(
            {path: stored.sizes[path] for path in paths},
            Counter(sorted(manifest.stage for manifest in manifests)),
            sum(manifest.cpu_seconds for manifest in manifests),
        )


def leftovers(location: Location) -> dict[str, int]:
    """The size of each file that a killed process was writing, by its path."""
    files = (file for folder in _OUR_FOLDERS for file in location.list(folder).items())
    return {path: size for path, size in files if _LEFTOVER.fullmatch(path)}


def share_parts(location: Location, commit: Commit) -> int:
    """Link each part to its shard's file again, as after `cp -r`. Returns the bytes saved."""
    root, saved = location.root, 0
    if root is None:
        return 0
    for source, part in commit.copies().items():
        with suppress(FileNotFoundError):
            original, copy = root / source.path, root / part.path
            is_same_disk = original.stat().st_dev == copy.stat().st_dev
            if is_same_disk and not copy.samefile(original) and source.is_in(location):
                location.copy(source.path, part.path)
                saved += part.bytes * copy.samefile(original)
    return saved
