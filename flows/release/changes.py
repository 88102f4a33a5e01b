"""What has changed since a release that the store came from, which need not be at hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cgtatlas.flows.release.dataset import Dataset
from cgtatlas.flows.release.parents import Parent, brief_options

ThenAndNow = Mapping[str, Mapping[str, Any]]
"""By name, a value as it was `then` and as it is `now`. None stands for no such thing."""


@dataclass(frozen=True)
class Changes:
    new_studies: Sequence[str]
    options: ThenAndNow
    tables: ThenAndNow
    """The counts of rows of those whose content differs, in the studies that both have."""
    same_tables: Sequence[str]


def changes_since(parent: Parent, dataset: Dataset) -> Changes:
    options = {}
    for study, then in parent.options.items():
        now = brief_options(dataset.studies[study].commit.params)
        for name in sorted(name for name in {*then, *now} if then.get(name) != now.get(name)):
            options[f"{study}.{name}"] = {"then": then.get(name), "now": now.get(name)}
    own = {table.name: vars(table) for table in dataset.tables if table.study in parent.options}
    tables, same = {}, []
    for name in sorted({*own, *parent.tables}):
        old, new = parent.tables.get(name, {}), own.get(name, {})
        if old.get("content") == new.get("content"):
            same.append(name)
        else:
            tables[name] = {"then": old.get("rows"), "now": new.get("rows")}
    return Changes([s for s in dataset.studies if s not in parent.studies], options, tables, same)
