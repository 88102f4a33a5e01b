"""Random sequences of commands on two stores, checked against a model of what was asked for.

The model shares nothing with the engine. A study is a level for each of its parts: the genus, the
draws, the heaps of each code, the steps of each position. `asked` is the highest that was asked
for and not forgotten, and `held` is what the tables must show.
"""

import random
from dataclasses import dataclass, field
from functools import cache

import pytest

from cgtatlas import AtlasError, read_table
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.sylver.notation import read_position
from cgtatlas.sylver.solver.budget import MEMORY_MB, Budget
from cgtatlas.sylver.solver.solve import solve_within
from tests.processes.running import wait_until
from tests.release.releases import advised_command, digests, publish_tables
from tests.stores import shard_files

COMMANDS = 70
# For each study: the option that takes a level, its levels, and any list with its items.
STUDIES = {
    "sylver": ("max_genus", range(1, 10), None, ["genus"]),
    "day4": ("draws", [5, 10, 20], None, ["draws"]),
    "subtraction": ("heaps", [4, 9, 14, 100], None, ["heaps"]),
    "octal": ("heaps", [50, 300, 4096, 5000], "codes", ["0.6", "0.14", "0.06", "0.04"]),
    "sylver_solve": (
        "million_steps",
        [1, 5, 70],
        "positions",
        ["5 7", "9 10 12", "12 19 26", "16 23 36"],
    ),
}
FIXED = {
    "subtraction": ["--set", "subtraction.family=2:4", "--set", "subtraction.criterion_heap=3"]
}


@cache
def searched_alone(position, million_steps):
    budget = Budget(MEMORY_MB, max_steps=million_steps * 10**6)
    return solve_within(read_position(position), budget, all_moves=True)


@dataclass
class Model:
    asked: dict = field(default_factory=dict)
    held: dict = field(default_factory=dict)
    asked_seed: int = 0
    held_seed: int = 0

    @property
    def is_finished(self):
        return (self.asked, self.asked_seed) == (self.held, self.held_seed)

    def joined(self, own):
        """A store's model once this one is added. Tables of a replaced seed do not count."""

        def highest(levels):
            return {
                part: max(one.get(part, 0) for one in levels) for some in levels for part in some
            }

        seed = self.asked_seed
        held = [model.held for model in (self, own) if model.held and model.held_seed == seed]
        tables = (highest(held), seed) if held else (own.held, own.held_seed)
        return Model(highest([self.asked, own.asked]), tables[0], seed, tables[1])


class Session:
    def __init__(self, seed, cli, build, client, folder, monkeypatch):
        self.random = random.Random(seed)
        self.cli, self.build, self.client, self.monkeypatch = cli, build, client, monkeypatch
        self.folder, self.store = folder, folder / "store"
        self.models = {}
        self.other_store, self.other_models = folder / "other", {}
        self.log = []

    def command(self, *words):
        self.log.append(" ".join(map(str, words)))
        return self.cli(*words, "--store", self.store, "--json")

    def some_request(self, study):
        """The flags of a request, and the levels that it names."""
        option, levels, listed, parts = STUDIES[study]
        level = self.random.choice(levels)
        parts = self.random.sample(parts, self.random.randint(1, min(2, len(parts))))
        flags = self.list_flags(study, parts) if listed else []
        return [*flags, "--set", f"{study}.{option}={level}"], dict.fromkeys(parts, level)

    def list_flags(self, study, parts):
        (self.folder / "list.txt").write_text("\n".join(parts))
        self.log.append(f"  the list: {parts}")
        return [f"--{STUDIES[study][2]}", self.folder / "list.txt"]

    def run(self, study, *, is_interrupted=False):
        flags, levels = self.some_request(study)
        model = self.models.setdefault(study, Model())
        if study == "day4" and self.random.random() < 0.5:
            model.asked_seed = self.random.randrange(3)
            flags += ["--seed", model.asked_seed]
        model.asked |= {part: max(n, model.asked.get(part, 0)) for part, n in levels.items()}
        with self.monkeypatch.context() as patch:
            if is_interrupted:
                patch.setattr(Watcher, "advance", self.stopping_after(self.random.randrange(4)))
            answer = self.command("run", study, *flags, *FIXED.get(study, ()))
        if answer.status:
            assert is_interrupted, answer.err
            self.await_interruption(answer)
        else:
            model.held |= {part: max(n, model.held.get(part, 0)) for part, n in levels.items()}
            model.held_seed = model.asked_seed

    @staticmethod
    def stopping_after(calls):
        left = [calls]

        def advance(*_):
            left[0] -= 1
            if left[0] < 0:
                raise StoppedError

        return advance

    def interrupt(self, study):
        self.run(study, is_interrupted=True)

    def finish(self, study):
        if model := self.models.get(study):
            assert self.command("run", study).status == 0
            model.held, model.held_seed = dict(model.asked), model.asked_seed

    def forget(self, study):
        model, kind = self.models.get(study), self.random.random()
        if model is None or kind < 0.15:
            assert self.command("forget", study).status == (2 if model is None else 0)
            self.models.pop(study, None)
            return
        flags, levels = self.some_request(study)
        if STUDIES[study][2] and kind < 0.6:
            flags, levels = flags[:2], dict.fromkeys(levels, 0)
        before = model.asked
        model.asked, model.held = (
            {p: min(n, levels.get(p, n)) for p, n in parts.items() if levels.get(p, n)}
            for parts in (model.asked, model.held)
        )
        assert self.command("forget", study, *flags).status == (2 if before == model.asked else 0)

    def work_left(self):
        if not self.models:
            return {}
        studies = self.cli("run", *self.models, "--store", self.store, "--dry-run", "--json").json
        return {name: (s["computed"], s["reused"]) for name, s in studies["studies"].items()}

    def gc(self, study):
        before = self.work_left()
        flags = self.random.choice([[], ["--yes"]])
        assert self.command("gc", *flags).status == 0
        assert self.work_left() == before
        status = self.cli("status", "--store", self.store, "--json").json["studies"]
        for name in STUDIES:
            if name not in self.models or (flags and self.models[name].is_finished):
                assert len(list(self.store.glob(f"shards/{name}/*.json"))) == status[name]["shards"]

    def publish_and_seed(self, study):
        version = str(len(self.log))
        self.log.append("publish")
        if not (self.models and all(model.is_finished for model in self.models.values())):
            with pytest.raises(AtlasError, match=r"is unfinished|no study has been run"):
                publish_tables(self.store, self.folder / "releases", version)
            for name in self.models:
                self.finish(name)
        if self.models:
            publish_tables(self.store, self.folder / "releases", version)
            if self.random.random() < 0.5:
                self.store = self.folder / f"seeded-{version}"
            assert self.command("seed", self.folder / "releases" / version).status == 0
            assert {computed for computed, _ in self.work_left().values()} == {0}

    def change_stores(self, study):
        self.store, self.other_store = self.other_store, self.store
        self.models, self.other_models = self.other_models, self.models
        self.log.append(f"now in {self.store.name}")

    def merge(self, study):
        source, theirs = self.other_store, self.other_models
        if not theirs:
            return
        if all(model.is_finished for model in theirs.values()) and self.random.random() < 0.5:
            publish_tables(source, self.folder / "releases", str(len(self.log)))
            source = self.folder / "releases" / str(len(self.log))
        flags, before = [], digests(self.other_store)
        if len({side["day4"].asked_seed for side in (self.models, theirs) if "day4" in side}) > 1:
            own = digests(self.store)
            answer = self.command("seed", source)
            assert answer.status == 2 and digests(self.store) == own
            flags, theirs = ["--skip", "day4"], {n: m for n, m in theirs.items() if n != "day4"}
        kept = shard_files(self.store)
        with self.monkeypatch.context() as patch:
            patch.setattr(Watcher, "advance", self.stopping_after(self.random.randrange(40)))
            answer = self.command("seed", source, *flags)
        if answer.status:
            self.await_interruption(answer)
            assert kept.items() <= shard_files(self.store).items()
            assert self.command("gc", "--yes").status == 0
            kept = shard_files(self.store)
            advised = self.command("status").json["interrupted"]
            words = advised_command(*advised) if advised else ["seed", source, *flags]
            assert self.command(*words).status == 0
        assert kept.items() <= shard_files(self.store).items(), "a shard was removed or redone"
        for name, model in theirs.items():
            self.models[name] = model.joined(self.models.get(name, Model()))
        own = digests(self.store)
        assert self.command("seed", source, *flags).json["computed"] == 0
        assert (digests(self.store), digests(self.other_store)) == (own, before)
        for name in theirs:
            self.check(name)

    def await_interruption(self, answer):
        assert "interrupted" in answer.err, answer.err
        self.log.append("  interrupted")
        wait_until(lambda: not any(self.client.run(_tasks_on).values()))
        wait_until(lambda: not self.client.run_on_scheduler(_tasks_of))

    def check(self, study):
        status = self.cli("status", "--store", self.store, "--json").json
        for name in STUDIES:
            model = self.models.get(name)
            state = "not run" if model is None else "current" if model.is_finished else "unfinished"
            assert status["studies"][name]["state"] == state, name
        model = self.models.get(study)
        if model and model.held:
            getattr(self, f"check_{study}")(model)

    def check_sylver(self, model):
        genera = read_table("sylver_census", self.store).genus.tolist()
        assert genera == list(range(1, model.held["genus"] + 1))

    def check_octal(self, model):
        survey = read_table("octal_survey", self.store)
        assert dict(zip(survey.code, survey.heaps, strict=True)) == model.held

    def check_day4(self, model):
        self.check_like_new("day4_sample", "day4", draws=model.held["draws"], seed=model.held_seed)

    def check_subtraction(self, model):
        options = {"heaps": model.held["heaps"], "family": "2:4", "criterion_heap": 3}
        self.check_like_new("subtraction_games", "subtraction", **options)

    def check_sylver_solve(self, model):
        rows = read_table("sylver_solutions", self.store).set_index("generators")
        assert set(rows.index) == set(model.held)
        for position, steps in model.held.items():
            least = searched_alone(position, steps)
            assert least.outcome in ("unknown", rows.outcome[position])
            assert set(least.winning_moves) <= set(rows.winning_moves[position])
            assert least.has_all_moves <= rows.has_all_moves[position]

    def check_like_new(self, table, study, **options):
        name = "-".join(map(str, [study, *options.values()]))
        expected = self.build(study, self.folder.parent / "references" / name, **options)
        assert read_table(table, self.store).to_csv() == expected.table(table).to_csv()

    def step(self):
        actions = [
            self.run,
            self.interrupt,
            self.finish,
            self.forget,
            self.gc,
            self.publish_and_seed,
            self.change_stores,
            self.merge,
        ]
        (action,) = self.random.choices(actions, weights=[7, 6, 2, 4, 3, 1, 3, 3])
        study, store, before = (
            self.random.choice(list(STUDIES)),
            self.store,
            shard_files(self.store),
        )
        if not self.store.exists():
            action = self.run
        action(study)
        if action not in (self.gc, self.merge):
            assert before.items() <= shard_files(store).items(), "a shard was removed or redone"
        self.check(study)


def _tasks_on(dask_worker):
    return len(dask_worker.state.executing) + len(dask_worker.state.ready)


def _tasks_of(dask_scheduler):
    return sum(len(worker.processing) for worker in dask_scheduler.workers.values())


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_commands_loses_or_redoes_work(
    seed, cli, build, client, shared_cluster, tmp_path, monkeypatch
):
    session = Session(seed, cli, build, client, tmp_path, monkeypatch)
    try:
        for _ in range(COMMANDS):
            session.step()
        for study in STUDIES:
            session.finish(study)
            session.check(study)
        stores = [store for store in (session.store, session.other_store) if store.exists()]
        assert {cli("verify", store).status for store in stores} == {0}
    except BaseException as error:
        error.add_note("\n".join(session.log))
        raise
