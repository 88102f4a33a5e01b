"""The finished shards that a store holds of one study, and their keys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cgtatlas.base.digest import digest_of
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import KEY_DIGITS, SHARD_FILE, ShardManifest, shard_path

_MOST_KNOWN = 2**15
_known: dict[tuple[str, str, str, str], ShardManifest] = {}


def inputs_digest(keys: Sequence[str]) -> str:
    return digest_of(keys)[:KEY_DIGITS]


def shard_key(code: str, params: Mapping[str, Any], inputs: Mapping[str, str]) -> str:
    """Stored shards are found by this formula, so it can never change."""
    return digest_of([code, params, inputs])[:KEY_DIGITS]


def _read_manifest(location: Location, study: str, key: str) -> ShardManifest:
    """A run plans several times, and on S3 each manifest that it reads is a request."""
    if (version := location.listed_version(shard_path(study, key))) is None:
        return ShardManifest.read(location, study, key)
    identity = location.url, study, key, version
    if (manifest := _known.get(identity)) is None:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        manifest = _known[identity] = ShardManifest.read(location, study, key)
    return manifest


class StoredShards:
    """As they were when this was made. A shard counts if each of its files has the right size."""

    def __init__(self, location: Location, study: str) -> None:
        self._location, self._study = location, study
        self.sizes = location.list(f"shards/{study}")

    def keys(self) -> set[str]:
        """Of every shard that has a file, finished or not."""
        return {match["key"] for match in map(SHARD_FILE.fullmatch, self.sizes) if match}

    def manifests(self, keys: Iterable[str] | None = None) -> dict[str, ShardManifest]:
        """By key, for those of the keys that are finished. By default, for all."""
        wanted = sorted(self.keys()) if keys is None else keys
        listed = [key for key in wanted if shard_path(self._study, key) in self.sizes]
        found = self._location.for_each(self._whole, listed)
        return {manifest.key: manifest for manifest in found if manifest}

    def _whole(self, key: str) -> ShardManifest | None:
        try:
            manifest = _read_manifest(self._location, self._study, key)
        except (MissingFileError, DamagedFileError):
            return None
        return manifest if all(self.sizes.get(f.path) == f.bytes for f in manifest.files) else None
