"""Which shards `gc` removes: those that the user has let go, and that no goal needs."""

from dataclasses import dataclass, field

from cgtatlas.base.advance import Advance
from cgtatlas.base.errors import StoreError
from cgtatlas.flows.planning.intent import read_study_record
from cgtatlas.flows.planning.plan import committed_plan, make_plan
from cgtatlas.flows.planning.registry import NO_PLUGIN, load_study, study_names
from cgtatlas.flows.plugins.mistakes import PluginError
from cgtatlas.store.gc import Shards, leftovers, share_parts
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import SHARD_FILE
from cgtatlas.store.records import StudyRecord, record_path, recorded_studies
from cgtatlas.store.seedings import seeded_studies
from cgtatlas.store.shards import StoredShards


@dataclass
class Garbage:
    location: Location
    leftovers: dict[str, int]
    """The files that killed processes were writing."""
    released: dict[str, Shards] = field(default_factory=dict)
    """What was forgotten, cut back or replaced, by study."""
    unclaimed: dict[str, Shards] = field(default_factory=dict)
    """Finished shards that nothing needs, but that the user never let go, by study."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why all of a study's shards are kept."""

    def files(self, *, with_unclaimed: bool) -> dict[str, int]:
        groups = [*self.released.values(), *(self.unclaimed.values() if with_unclaimed else ())]
        return {path: n for group in groups for path, n in group.files.items()} | self.leftovers


def find_garbage(location: Location) -> Garbage:
    garbage = Garbage(location, leftovers(location))
    with_shards = {m["study"] for m in map(SHARD_FILE.fullmatch, location.list("shards")) if m}
    seeded = seeded_studies(location)
    for name in sorted(with_shards):
        try:
            why = seeded.get(name) or _sort_shards(garbage, name)
        except PluginError as error:
            why = str(error)
        if why:
            garbage.skipped[name] = why
    return garbage


def _sort_shards(garbage: Garbage, name: str) -> str | None:
    """Returns why nothing of the study can go, if it is not known what the study needs."""
    location = garbage.location
    if name not in study_names():
        return NO_PLUGIN
    study = load_study(name)
    record = read_study_record(location, study)
    if not location.exists(record_path(name)):
        if record.goal is None:
            return "no run here has asked for it"
        path = location.describe(record_path(name))
        raise StoreError(f"{path} is missing; run `cgtatlas verify --repair` first")
    if record.commit is None:
        StudyRecord.read(location, name)  # Refuses a damaged record.

    commit, needed, is_finished = record.commit, set(), True
    if record.goal is not None:
        plan = make_plan(location, study, record.goal, commit.failures if commit else None)
        if commit:
            last = plan if commit.params == record.goal else committed_plan(location, study, commit)
            if last.outdates(commit):
                return "its code has changed, and it has not been run since"
        if plan.is_partial:
            return "it is unfinished, and what it will need is not known yet"
        needed, is_finished = plan.keys.union(commit.labels if commit else ()), not plan.missing

    stored = StoredShards(location, name)
    spare = stored.keys() - needed
    # Files without a manifest are no finished work.
    unclaimed = stored.manifests(spare.difference(record.released)).keys()
    if released := spare - unclaimed:
        garbage.released[name] = Shards.of(stored, released)
    if unclaimed and is_finished:
        garbage.unclaimed[name] = Shards.of(stored, unclaimed)
    return None


def collect(garbage: Garbage, *, with_unclaimed: bool, advance: Advance) -> int:
    """Remove it, under the store's lock. Returns the bytes that linking parts saves besides."""
    location, files = garbage.location, garbage.files(with_unclaimed=with_unclaimed)
    for done, path in enumerate(files, 1):
        location.remove(path)
        advance("removing files", done, len(files))
    saved = 0
    for name in recorded_studies(location):
        record = StudyRecord.read(location, name)
        left = StoredShards(location, name).keys()
        if record.goal is None and not left:
            location.remove(record_path(name))
        elif gone := set(record.released) - left:
            record.releasing((), but=gone).write(location)
        if record.commit:
            saved += share_parts(location, record.commit)
    return saved
