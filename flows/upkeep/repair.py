"""Mend what an audit found, by computing the damaged shards again and nothing else."""

from cgtatlas.base.errors import StoreError
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.planning.plan import Plan, make_plan, with_defaults
from cgtatlas.flows.planning.registry import load_study
from cgtatlas.flows.progress import Watcher
from cgtatlas.store.records import begun_params, finished_params, finished_record, mark_begun
from cgtatlas.store.root import mark
from cgtatlas.store.verify import Audit


def _plan(audit: Audit, name: str) -> Plan:
    location, study = audit.location, load_study(name)
    params = finished_params(location, name)
    if params is None:
        raise StoreError(f"nothing says how far {name} had gone; `cgtatlas run {name}` redoes it")
    plan = make_plan(location, study, with_defaults(study, params))
    record = finished_record(location, name)
    if record and not {shard.key for shard in plan.missing} <= set(record.keys):
        raise StoreError(
            f"the code of {name} has changed since it was stored, so it cannot be mended"
            f" in part; `cgtatlas run {name}` redoes it"
        )
    return plan


def repair(audit: Audit, cluster: Cluster, watcher: Watcher) -> engine.RunOutcome:
    """The caller holds the store's lock."""
    location = audit.location
    plans = [_plan(audit, name) for name in sorted(audit.studies)]
    interrupted = {name: begun_params(location, name) for name in audit.studies}
    # To a run, a file that is gone is work to do. Records stay, since a run replaces them.
    for path in audit.problems:
        if path.startswith(("shards/", "tables/")):
            location.remove(path)
    mark(location)
    studies = [(plan.study, plan.params) for plan in plans]
    outcome = engine.run(
        engine.Request(location, studies, cluster, is_exact=True, is_forced=True), watcher
    )
    for name, params in interrupted.items():
        if params is not None and params != finished_params(location, name):
            mark_begun(location, name, params)
    return outcome
