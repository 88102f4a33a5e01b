"""The pairing, shortlist and search-cost studies."""

import importlib
import json
import time
from collections.abc import Callable

from benchmarks.harness import Bench
from cgtatlas.flows.studies import sylver_pairing, sylver_search, sylver_shortlists
from cgtatlas.flows.study import Study
from cgtatlas.schemas.sylver.search.costs import COSTS
from cgtatlas.shard import ShardResult

STUDIES = (sylver_pairing.STUDY, sylver_shortlists.STUDY, sylver_search.STUDY)


class _NoInputs:
    def pause(self) -> None:
        pass


def _function(name: str) -> Callable[..., ShardResult]:
    module, _, function = name.partition(":")
    found: Callable[..., ShardResult] = getattr(importlib.import_module(module), function)
    return found


def _first_stage(study: Study) -> tuple[float, list[ShardResult]]:
    """All of a study's kernel calls are in its first stage. The time includes building rows."""
    stage = next(iter(study.plan({option.name: option.default for option in study.options})))
    start = time.perf_counter()
    results = [_function(shard.step.compute)(_NoInputs(), **shard.params) for shard in stage.shards]
    return time.perf_counter() - start, results


def run(bench: Bench) -> None:
    for study in STUDIES:
        _first_stage(study)  # Compiles.
    timed = {study.name: _first_stage(study) for study in STUDIES}
    total = sum(seconds for seconds, _ in timed.values())
    bench.record("the essays' range of all three studies, on one core", total, "s", at_most=10)
    seconds, results = timed["sylver_search"]
    closures = sum(result.tables[COSTS]["closures"].to_numpy().sum() for result in results)
    bench.record("closures counted a second, on one core", closures / seconds / 1e6, "million")
    if bench.long:
        deep = bench.cgtatlas(
            "run", *timed, "--profile", "deep", "--workers", 2, "--store", bench.folder(), "--json"
        )
        seconds = json.loads(deep.out)["compute_seconds"]
        bench.record("the deep profile of all three, on two workers", seconds, "s")
