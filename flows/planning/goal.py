"""A study's parameters as an amount of work, which can be joined with another, or lowered.

An *extent*, such as a genus or a list of constants, only grows. A *setting*, such as a seed, has
the last value that was given. Each of a study's `Items` has a budget of its own.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from cgtatlas.base.errors import InputError
from cgtatlas.figures.words import listing
from cgtatlas.flows.options import Option
from cgtatlas.flows.study import Budget, Params, Study
from cgtatlas.store.manifest import as_stored


def plain_options(study: Study) -> list[Option]:
    """Those that are no part of the study's `Items`."""
    return [o for o in study.options if not (study.items and o.name in study.items.options)]


def profile_params(study: Study, profile: str = "essays") -> dict[str, object]:
    deep = {o.name: o.deep for o in study.options if profile == "deep" and o.deep is not None}
    return as_stored({option.name: option.default for option in study.options} | deep)


@dataclass(frozen=True)
class Goal:
    """Two goals are equal if they ask for the same, however their parameters are written."""

    study: Study
    options: Params
    items: Mapping[str, Budget]
    written_as: Params | None = field(default=None, compare=False)

    @classmethod
    def of(cls, study: Study, params: Params) -> Goal:
        options = {option.name: params[option.name] for option in plain_options(study)}
        return cls(study, options, study.items.unpack(params) if study.items else {}, params)

    def as_params(self, *known: Goal | None) -> Params:
        """Written as the first of the `known` goals that is equal, so that the two compare so."""
        for goal in (*known, self):
            if goal is not None and goal.written_as is not None and goal == self:
                return goal.written_as
        params = {**profile_params(self.study), **self.options}
        return self.study.items.pack(params, self.items) if self.study.items else params

    def joined(self, asked: Goal) -> Goal:
        """The least goal that covers both, with the settings of `asked`."""
        options = {
            o.name: o.widen(self.options[o.name], asked.options[o.name])
            if o.widen
            else asked.options[o.name]
            for o in plain_options(self.study)
        }
        larger = {
            name: tuple(map(max, budget, self.items[name])) if name in self.items else budget
            for name, budget in asked.items.items()
            if budget != self.items.get(name)
        }
        return Goal(self.study, options, {**self.items, **larger})

    def narrowed(self, named: Params) -> Goal:
        """What is left once the named extents are lowered, and the named items are dropped."""
        options = dict(self.options)
        for option in (o for o in plain_options(self.study) if o.name in named):
            if option.narrow is None:
                raise InputError(
                    f"{self.study.name}.{option.name} is a setting, which cannot be lowered;"
                    " a run with another value replaces it"
                )
            options[option.name] = option.narrow(options[option.name], named[option.name])
        return replace(self, options=options, items=self._narrowed_items(named), written_as=None)

    def _narrowed_items(self, named: Params) -> Mapping[str, Budget]:
        """With a budget named, the named items or else all are lowered. Without, they go."""
        items = self.study.items
        if items is None or named.keys().isdisjoint(items.options):
            return self.items
        own_list = {items.option: self.as_params()[items.option]}
        given = items.unpack({**profile_params(self.study), **own_list, **named})
        is_named = [option in named for option in items.budget]
        if not any(is_named):
            return {name: budget for name, budget in self.items.items() if name not in given}
        return {
            name: tuple(
                min(old, most) if lowers else old
                for old, most, lowers in zip(budget, given.get(name, budget), is_named, strict=True)
            )
            for name, budget in self.items.items()
        }

    def losses(self, new: Goal, spellings: Mapping[str, str]) -> list[str]:
        """In words, all that this asks for and `new` does not."""
        found = []
        for option in plain_options(self.study):
            name, was, now = option.name, self.options[option.name], new.options[option.name]
            if option.widen is None:
                replaced = f"{name} {option.shown(now)} replaces {name} {option.shown(was)}"
                found += [replaced] if was != now else []
            elif option.widen(now, was) != now and isinstance(was, list):
                found.append(f"{name} loses {listing((i for i in was if i not in now), 5)}")
            elif option.widen(now, was) != now:
                found.append(f"{name} falls from {was} to {now}")
        return [*found, *self._lost_items(new.items, spellings)]

    def _lost_items(self, new: Mapping[str, Budget], spellings: Mapping[str, str]) -> Iterator[str]:
        def spelled(names: list[str]) -> str:
            return listing((f"'{spellings.get(name, name)}'" for name in names), 5)

        items = self.study.items
        if items is None:
            return
        changed = {name: budget for name, budget in self.items.items() if new.get(name) != budget}
        if dropped := [name for name in changed if name not in new]:
            yield f"{items.option} loses {spelled(dropped)}"
        for place, option in enumerate(items.budget):
            if lowered := [n for n, b in changed.items() if n in new and new[n][place] < b[place]]:
                yield f"{option} is lowered for {spelled(lowered)}"
