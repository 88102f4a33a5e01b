"""Why each shard of a plan has to be computed."""

from collections import Counter

from cgtatlas.flows.planning.plan import Plan, label
from cgtatlas.flows.study import Shard
from cgtatlas.store.manifest import as_stored
from cgtatlas.store.records import Commit


def reasons_by_stage(plan: Plan, commit: Commit | None) -> list[tuple[str, Counter[str]]]:
    """For each stage that has work left, how many of its shards have each reason."""
    keys = {name: key for key, name in commit.labels.items()} if commit else {}
    stages = []
    for stage in plan.stages:
        missing = (shard for shard in stage.shards if shard.manifest is None)
        if why := Counter(_reason(s, commit, keys.get(label(stage, s))) for s in missing):
            stages.append((stage.name, why))
    return stages


def _reason(shard: Shard, commit: Commit | None, committed_key: str | None) -> str:
    if commit is None or committed_key is None:
        return "not computed yet"
    earlier = commit.manifests.get(committed_key)
    if earlier is None or earlier.key == shard.key:
        return "missing or damaged"
    if earlier.code != shard.code:
        return "code changed"
    return "parameters changed" if earlier.params != as_stored(shard.params) else "inputs changed"
