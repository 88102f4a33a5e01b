"""What one command asks of one study, and the goal that this comes to in a given store."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from cgtatlas.flows.planning.goal import Goal, plain_options, profile_params
from cgtatlas.flows.study import Budget, Items, Params, Study


@dataclass(frozen=True)
class Request:
    study: Study
    named: Params = field(default_factory=dict)
    """The options that the user gave, by flag or in the config file."""
    profile: str | None = None
    """None unless the user named one."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    is_exact: bool = False
    """Whether to cut what it names back, where the store was asked for more."""
    is_for_report: bool = False
    """Whether figures and claims follow, which need at least the default profile."""

    @property
    def is_bare(self) -> bool:
        return not self.named and self.profile is None

    @cached_property
    def params(self) -> Params:
        """As in a new store, where the profile gives all that is not named."""
        return {**profile_params(self.study, self.profile or "essays"), **self.named}

    def as_goal(self, stored: Goal | None, reached: Goal | None = None) -> Goal:
        """What it asks of a store that has this goal. No default replaces what is stored.

        An extent that it does not name stays as `reached`, or without that, as in the goal.
        """
        if stored is None:
            return Goal.of(self.study, self.params)
        options = {}
        for option in plain_options(self.study):
            name, value = option.name, self.params[option.name]
            # A profile says nothing of a seed, or of a list that it leaves empty.
            has_deep_value = self.profile == "deep" and option.deep is not None
            is_in_profile = has_deep_value or (self.profile and option.widen and value != [])
            kept = (reached or stored) if option.widen else stored
            options[name] = value if name in self.named or is_in_profile else kept.options[name]
        items = self.study.items
        return Goal(self.study, options, self._budgets(items, stored) if items else {})

    def _budgets(self, items: Items, stored: Goal) -> dict[str, Budget]:
        """Without a list, a budget is for every stored item. Without a budget, each has its own."""
        params = dict(self.params)
        has_list = items.option in self.named or bool(self.profile and params[items.option])
        if not has_list:
            params[items.option] = stored.as_params()[items.option]
        is_given = [o in self.named or (has_list and bool(self.profile)) for o in items.budget]
        budgets = items.unpack(params)
        for name, budget in budgets.items():
            if (own := stored.items.get(name, budget)) != budget:
                both = zip(budget, own, is_given, strict=True)
                budgets[name] = tuple(new if given else old for new, old, given in both)
        return budgets

    def defaults_still_due(self, defaulted: Collection[str]) -> Request | None:
        """For a report: the default of each extent that has never had it, and is not named."""
        study, settled = self.study, {*defaulted, *self.named}
        due = [o.name for o in plain_options(study) if o.widen and o.name not in settled]
        if study.items and settled.isdisjoint(study.items.options):
            due += study.items.options
        if not (self.is_for_report and self.profile is None and due):
            return None
        defaults = profile_params(study)
        return replace(self, named={name: defaults[name] for name in due})

    def newly_defaulted(self, *, is_first: bool) -> set[str]:
        """The options that need no default after this request."""
        every, items = {option.name for option in self.study.options}, self.study.items
        if self.is_exact:
            return every if self.profile else set(self.named)
        if not (is_first or self.profile or self.is_for_report):
            return set()
        names_items = items and not self.named.keys().isdisjoint(items.options)
        return every.difference(self.named, items.options if items and names_items else ())
