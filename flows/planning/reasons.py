"""Why each shard of a plan has to be computed."""

from collections import Counter

from cgtatlas.flows.planning.config import as_stored
from cgtatlas.flows.planning.plan import Plan, label
from cgtatlas.flows.planning.step_codes import step_code
from cgtatlas.flows.study import Shard
from cgtatlas.store.location import MissingFileError
from cgtatlas.store.manifest import DamagedFileError, ShardManifest
from cgtatlas.store.records import finished_record


def reasons_by_stage(plan: Plan) -> list[tuple[str, Counter[str]]]:
    """For each stage that has work left, how many of its shards have each reason."""
    record = finished_record(plan.location, plan.study.name)
    earlier = dict(zip(record.labels, record.keys, strict=True)) if record else {}
    stages = []
    for stage in plan.stages:
        missing = (shard for shard in stage.shards if shard.manifest is None)
        if why := Counter(_reason(plan, s, earlier.get(label(stage, s))) for s in missing):
            stages.append((stage.name, why))
    return stages


def _reason(plan: Plan, shard: Shard, earlier_key: str | None) -> str:
    if earlier_key is None:
        return "not computed yet"
    if earlier_key == shard.key:
        return "missing or damaged"
    try:
        earlier = ShardManifest.read(plan.location, plan.study.name, earlier_key)
    except (MissingFileError, DamagedFileError):
        return "missing or damaged"
    if earlier.code != step_code(shard.step):
        return "code changed"
    return "parameters changed" if earlier.params != as_stored(shard.params) else "inputs changed"
