"""What one study of a store becomes when a source is added to it. Nothing is written here.

Each rule treats both sides alike, so that the order of seeding does not matter.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from cgtatlas.flows.merge.holding import Holding
from cgtatlas.flows.merge.source import check_holding
from cgtatlas.flows.planning.goal import Goal, plain_options
from cgtatlas.flows.planning.intent import read_study_record, stored_goals
from cgtatlas.flows.planning.plan import Plan, is_outdated, make_plan
from cgtatlas.flows.planning.registry import NO_PLUGIN, load_study, study_names
from cgtatlas.flows.study import Study
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import ShardManifest, well_formed
from cgtatlas.store.records import StudyRecord, current_record
from cgtatlas.store.shards import StoredShards, shard_key


class NoUnionError(Exception):
    """The two sides cannot be joined. The text says why."""


@dataclass
class Union:
    holding: Holding
    study: Study | None
    """None if this cgtatlas does not have it."""
    stored: StudyRecord
    own: Mapping[str, ShardManifest]
    """The store's finished shards, by key."""
    record: StudyRecord
    """What the record is to say once the shards are in."""
    taken: dict[str, ShardManifest] = field(default_factory=dict)
    """The source's shards that the store needs and lacks."""
    target: Plan | None = None
    """The plan of the joined tables, if either side's were made by today's code."""
    adopts: bool = False
    """Whether the source's tables, which today's code cannot make, are taken as they are."""
    was_outdated: bool = False
    """Whether other code made the store's tables."""
    own_rows_count: bool = False
    their_rows_count: bool = False
    """Whether that side has tables, and they are for the seed and other settings of the goal."""
    notes: list[str] = field(default_factory=list)

    @property
    def changes_store(self) -> bool:
        has_tables_due = self.target and not self.target.is_committed(self.stored.commit)
        return bool(self.taken or self.adopts or self.record != self.stored or has_tables_due)


@dataclass(frozen=True)
class _Side:
    goal: Goal
    reached: Goal | None
    """None without tables, or if a run with other settings is about to replace them."""
    failures: Mapping[str, str]
    is_outdated: bool

    @classmethod
    def of(cls, study: Study, record: StudyRecord, is_outdated: bool) -> _Side | None:
        goal, reached = stored_goals(study, record)
        if goal is None:
            return None
        reached = None if reached is None or _other_settings(goal, reached) else reached
        return cls(goal, reached, record.commit.failures if record.commit else {}, is_outdated)


def _other_settings(one: Goal, other: Goal) -> list[str]:
    settings = (option.name for option in plain_options(one.study) if option.widen is None)
    return [name for name in settings if one.options[name] != other.options[name]]


def union_of(store: Location, holding: Holding) -> Union:
    name = holding.record.study
    own = StoredShards(store, name).manifests()
    if name not in study_names():
        return _of_unknown_study(store, holding, own)
    study = load_study(name)
    check_holding(holding, study)
    stored = read_study_record(store, study)
    was_outdated = is_outdated(store, study, stored.commit)
    union = Union(holding, study, stored, own, stored, was_outdated=was_outdated)
    ours = _Side.of(study, stored, was_outdated)
    with well_formed(holding.source, holding.path):
        # Only the commit has been checked against the shards.
        reached = holding.record.commit.params if holding.record.commit else None
        theirs = _Side.of(study, replace(holding.record, reached=reached), holding.is_outdated)
        assert theirs is not None
        _join(store, union, ours, theirs)
        _check_keys(union)
    return union


def _join(store: Location, union: Union, ours: _Side | None, theirs: _Side) -> None:
    study, holding = theirs.goal.study, union.holding
    if ours and (differing := _other_settings(ours.goal, theirs.goal)):
        values = (
            f"{name} {ours.goal.options[name]} here and {theirs.goal.options[name]} in the source"
            for name in differing
        )
        raise NoUnionError(f"has {', and '.join(values)}, and a table holds one sample")
    sides = [ours, theirs] if ours else [theirs]
    with_tables = [side.reached for side in sides if side.reached]
    goal = _joined([*(side.goal for side in sides), *with_tables])
    union.record = replace(union.stored, goal=goal.as_params())
    union.own_rows_count, union.their_rows_count = bool(ours and ours.reached), bool(theirs.reached)

    finished = {**holding.shards, **union.own}
    current = [side for side in sides if side.reached and not side.is_outdated]
    failures = _failures(current)
    plans = [make_plan(store, study, goal.as_params(), failures, finished)]
    if current:
        reached = _joined([side.reached for side in current if side.reached])
        if reached != goal:
            plans.append(make_plan(store, study, reached.as_params(), failures, finished))
        union.target = plans[-1]
    elif theirs.reached:
        union.adopts = _adopts(ours.reached if ours else None, theirs.reached)
    union.notes = _notes(union, theirs)

    needed = {key for plan in plans for key in plan.keys}
    keys = set(needed)
    if union.adopts and holding.record.commit:
        keys.update(holding.record.commit.labels)
    elif any(plan.is_partial for plan in plans) and not theirs.is_outdated:
        # Which of them the later stages will need is not known yet.
        keys.update(holding.shards.keys() - set(holding.record.released))
    union.taken = {k: s for k, s in holding.shards.items() if k in keys and k not in union.own}
    union.record = union.record.releasing(union.taken, but=needed)


def _joined(goals: Sequence[Goal]) -> Goal:
    """Written as the first of them that covers the others, if one does."""
    goal = reduce(Goal.joined, goals)
    return replace(goal, written_as=goal.as_params(*goals))


def _failures(sides: Sequence[_Side]) -> dict[str, str]:
    """A failure stands, unless the other side came through with as large a budget."""
    found: dict[str, list[tuple[tuple[int, ...], str]]] = {}
    for side in sides:
        for item, cause in side.failures.items():
            budget = side.reached.items.get(item) if side.reached else None
            others = (s.reached for s in sides if item not in s.failures and s.reached)
            passed = [goal.items[item] for goal in others if item in goal.items]
            if budget and not any(tuple(map(max, budget, other)) == other for other in passed):
                found.setdefault(item, []).append((budget, str(cause)))
    return {item: max(causes)[1] for item, causes in found.items()}


def _adopts(ours: Goal | None, theirs: Goal) -> bool:
    """Of two outdated tables, the one that covers the other is kept."""
    if ours is None:
        return True
    both = ours.joined(theirs)
    if both not in (ours, theirs):
        raise NoUnionError(
            "was computed by other code on both sides, and neither covers the other;"
            f" `cgtatlas run {ours.study.name}` brings this store's up to date"
        )
    return both != ours


def _notes(union: Union, theirs: _Side) -> list[str]:
    name, notes = union.record.study, []
    if union.target and union.was_outdated:
        notes.append(
            f"{name}: other code made this store's tables, so the source's replace them. The"
            " earlier shards stay in the store."
        )
    if theirs.is_outdated:
        outcome = (
            "so a run cannot reuse all of it" if union.adopts else "so its tables are left out"
        )
        notes.append(f"{name}: other code computed it in the source, {outcome}.")
    return notes


def _of_unknown_study(store: Location, holding: Holding, own: Mapping[str, ShardManifest]) -> Union:
    """Only its declaration could say how two runs of it join."""
    name, theirs = holding.record.study, holding.record
    stored = current_record(store, name, ())
    if stored.goal not in (None, theirs.goal):
        raise NoUnionError(f"has other parameters in the source, and {NO_PLUGIN}")
    union = Union(holding, None, stored, own, replace(stored, goal=theirs.goal))
    if theirs.commit and stored.reached not in (theirs.goal, theirs.commit.params):
        union.adopts = True
        union.taken = {key: holding.shards[key] for key in theirs.commit.labels if key not in own}
    with well_formed(holding.source, holding.path):
        _check_keys(union)
    return union


def _check_keys(union: Union) -> None:
    """A shard is found by its key alone, so that must be the key of what it says it is."""
    for shard in union.taken.values():
        is_measured = shard.cpu_seconds >= 0 and shard.peak_bytes >= 0
        is_named = shard.name.isprintable() and shard.stage.isprintable()
        if shard.key != shard_key(shard.code, shard.params, shard.inputs):
            raise ValueError("a shard under another's key")
        if not (is_measured and is_named):
            raise ValueError("not a shard's manifest")
