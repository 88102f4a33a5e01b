"""From a request and a study's record to the work of one run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cgtatlas.base.errors import InputError
from cgtatlas.figures.words import listing
from cgtatlas.flows.planning.goal import Goal, profile_params
from cgtatlas.flows.planning.plan import Plan, committed_plan, make_plan
from cgtatlas.flows.planning.request import Request
from cgtatlas.flows.planning.step_codes import is_edited
from cgtatlas.flows.plugins.mistakes import PluginError, blaming
from cgtatlas.flows.study import Params, Shard, Study
from cgtatlas.store.location import Location
from cgtatlas.store.records import StudyRecord, current_record
from cgtatlas.store.tables import table_owner


@dataclass(frozen=True)
class Intent:
    plan: Plan
    record: StudyRecord
    """What the record must say before any work starts."""
    stored: StudyRecord
    """What it says now."""
    notes: Sequence[str] = ()
    """What the user must know before the work starts."""
    is_outdated: bool = False
    """Whether the tables were made by other code."""
    is_asked_for: bool = False
    """Whether this command names the work. If not, the run only finishes it."""

    @cached_property
    def is_done(self) -> bool:
        """Whether a run would change nothing."""
        return self.record.goal == self.stored.goal and self.plan.is_committed(self.stored.commit)

    @property
    def dropped_tables(self) -> list[str]:
        """Those that the study has made, and no longer declares."""
        study, commit = self.plan.study, self.stored.commit
        names = commit.tables.keys() - {table.name for table in study.tables} if commit else ()
        return sorted(name for name in names if table_owner(self.plan.location, name) == study.name)


Intend = Callable[[Location], Intent]
"""Decides a study's work from the store as it is. It is asked again once the store is locked."""


def with_defaults(study: Study, stored: Params) -> Params:
    """Stored parameters, with any option that a later release has added."""
    defaults = profile_params(study)
    return stored if stored.keys() >= defaults.keys() else {**defaults, **stored}


def read_study_record(location: Location, study: Study) -> StudyRecord:
    tables = (table.name for table in study.tables)
    return with_all_options(study, current_record(location, study.name, tables))


def with_all_options(study: Study, record: StudyRecord) -> StudyRecord:
    commit = record.commit
    return replace(
        record,
        goal=None if record.goal is None else with_defaults(study, record.goal),
        reached=None if record.reached is None else with_defaults(study, record.reached),
        commit=commit and replace(commit, params=with_defaults(study, commit.params)),
    )


def stored_goals(study: Study, record: StudyRecord) -> tuple[Goal | None, Goal | None]:
    """What the store was asked for, and what its tables have reached."""
    goal = None if record.goal is None else Goal.of(study, record.goal)
    if record.reached == record.goal:
        return goal, goal
    return goal, None if record.reached is None else Goal.of(study, record.reached)


def edit_notes(study: Study, shards: Sequence[Shard]) -> list[str]:
    """A note if any of these shards runs code that is not as it was released."""
    edited = sorted(step.name for step in {shard.step for shard in shards} if is_edited(step))
    note = (
        f"{study.name}: the code of {listing(edited, 4)} has been edited, so results of the"
        " released code are not reused."
    )
    return [note] if edited else []


def with_goal(location: Location, study: Study, record: StudyRecord, goal: Params) -> StudyRecord:
    """The record with a goal that leaves something out, and lets go of the old goal's shards."""
    assert record.goal is not None
    failures = record.commit.failures if record.commit else {}
    shards = make_plan(location, study, record.goal, failures).shards
    return replace(record, goal=goal).releasing(shard.key for shard in shards)


def _goal_and_target(
    request: Request, stored: Goal | None, reached: Goal | None, is_outdated: bool
) -> tuple[Goal, Goal]:
    """All that the store is now asked for, and the part of it that this run is to commit."""
    if stored is not None and request.is_bare:
        return stored, stored
    asked = request.as_goal(stored, reached)
    if stored is None:
        return asked, asked
    if request.is_exact:
        return request.as_goal(stored), asked
    # Outdated tables are no part of a run that names less: keeping them would redo them all.
    return stored.joined(asked), reached.joined(asked) if reached and not is_outdated else asked


def intent_to_run(request: Request, location: Location) -> Intent:
    study, name = request.study, request.study.name
    for table in study.tables if study.is_plugin else ():
        if (owner := table_owner(location, table.name)) not in (None, name):
            raise PluginError(
                f"{name}: this store's table {table.name} belongs to the study {owner};"
                f" rename it, or run `cgtatlas forget {owner}`"
            )
    stored = read_study_record(location, study)
    old_goal, reached = stored_goals(study, stored)
    last = stored.commit and committed_plan(location, study, stored.commit)
    is_outdated = bool(last and stored.commit and last.outdates(stored.commit))

    goal, target = _goal_and_target(request, old_goal, reached, is_outdated)
    if old_goal and (due := request.defaults_still_due(stored.defaulted)):
        defaults = due.as_goal(goal, target)
        goal, target = goal.joined(defaults), target.joined(defaults)
    goal_params = goal.as_params(old_goal)
    params = goal_params if target == goal else target.as_params(reached)
    if study.check:
        with blaming(study, study.check, InputError):
            study.check(goal_params)

    notes, record = [], replace(stored, goal=goal_params)
    if lost := old_goal and old_goal.losses(goal, stored.spellings):
        notes.append(f"{name}: {'; '.join(lost)}. The shards stay until `cgtatlas gc`.")
        record = with_goal(location, study, stored, goal_params)
        if request.is_exact and reached:
            record = replace(record, reached=params)
    if is_outdated:
        notes.append(
            f"{name}: other code made its tables, so they are replaced by what this run asks for."
            " The earlier shards stay in the store."
        )
    if target != goal:
        notes.append(f"{name}: earlier runs asked for more; `cgtatlas run {name}` does it.")

    # A failed item is tried again only by a run that names it, or that names nothing.
    left: dict[str, str] = {}
    if stored.commit and stored.commit.failures and not (is_outdated or request.is_bare):
        named = request.as_goal(old_goal).items
        left = {item: why for item, why in stored.commit.failures.items() if item not in named}
    is_same = last and (last.params, last.failed_before) == (params, left)
    plan = last if last and is_same else make_plan(location, study, params, left)
    spellings = {**stored.spellings, **request.spellings}
    record = replace(
        record.releasing((), but=plan.keys),
        defaulted=sorted({*stored.defaulted, *request.newly_defaulted(is_first=not old_goal)}),
        spellings={item: typed for item, typed in spellings.items() if typed != item},
    )
    notes += edit_notes(study, plan.shards)
    intent = Intent(plan, record, stored, notes, is_outdated, not (request.is_bare and old_goal))
    if dropped := intent.dropped_tables:
        notes.append(f"{name} no longer declares {listing(dropped)}, so only its shards stay.")
    return intent


def intent_to_commit(study: Study, location: Location) -> Intent:
    """Make the tables what the record says they have reached, and do nothing more."""
    stored = read_study_record(location, study)
    assert stored.reached is not None
    failures = dict(stored.commit.failures) if stored.commit else {}
    if stored.commit and study.items and failures:
        # A lower budget may stop short of the failure.
        old, new = map(study.items.unpack, (stored.commit.params, stored.reached))
        failures = {name: why for name, why in failures.items() if old[name] == new.get(name)}
    return Intent(make_plan(location, study, stored.reached, failures), stored, stored)
