"""Find the files that nothing refers to. A file that is not named as ours is never one."""

import re

from cgtatlas.base.errors import StoreError
from cgtatlas.flows.planning.plan import make_plan, with_defaults
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.store.folder import SCRATCH
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import KEY_DIGITS
from cgtatlas.store.records import (
    StudyRecord,
    begun_params,
    begun_path,
    finished_params,
    finished_path,
    recorded_studies,
)

_KEY = f"[0-9a-f]{{{KEY_DIGITS}}}"
_SHARD_FILE = re.compile(rf"shards/(\w+)/({_KEY})\.(?:json|[^/]+\.parquet|[^/]+\.npy)")
_SCRATCH_FILE = re.compile(
    rf"{re.escape(SCRATCH)}/{_KEY}(?:/(?:_manifest\.json|part-\d+-{_KEY}\.parquet))?"
)


def _keys_in_use(location: Location, study: str) -> set[str] | None:
    """Those of the last finished run and of an interrupted one, or None if that is not known."""
    keys = set()
    if location.exists(finished_path(study)):
        keys.update(StudyRecord.read(location, study).keys)
    elif not location.exists(begun_path(study)):
        if finished_params(location, study) is not None:
            path = location.describe(finished_path(study))
            raise StoreError(f"{path} is missing; run `cgtatlas verify --repair` first")
        return None
    if location.exists(begun_path(study)):
        params = begun_params(location, study)
        if params is None or study not in study_names():
            return None
        declared = load_study(study)
        plan = make_plan(location, declared, with_defaults(declared, params))
        keys.update(shard.key for shard in plan.shards)
    return keys


def garbage(location: Location) -> dict[str, int]:
    """The size of each such file, by its path. Manifests come first, and should go first."""
    found = {p: size for p, size in location.list(SCRATCH).items() if _SCRATCH_FILE.fullmatch(p)}
    shard_files = location.list("shards")
    studies = {*recorded_studies(location), *(path.split("/")[1] for path in shard_files)}
    in_use = {study: _keys_in_use(location, study) for study in studies if study.isidentifier()}
    for path, size in shard_files.items():
        match = _SHARD_FILE.fullmatch(path)
        if match and (keys := in_use.get(match[1])) is not None and match[2] not in keys:
            found[path] = size
    return dict(sorted(found.items(), key=lambda file: (not file[0].endswith(".json"), file[0])))
