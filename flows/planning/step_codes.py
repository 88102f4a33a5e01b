"""What stands for a step's code in the keys of its shards.

The package's own steps are listed in `steps.lock.json`, each with a result id and the hash of
its sources. A release changes an id only if the step computes something else, so stored shards
outlive edits and moves of the code. A step whose sources differ from the lock has been edited
since, and gets other keys. A plugin's step is keyed by its own files, and by none of ours.
"""

import json
from functools import cache
from pathlib import Path

from cgtatlas.base.digest import digest_of
from cgtatlas.base.sources import PLUMBING, Sources, sources_of
from cgtatlas.flows.study import Step

LOCK_PATH = Path(__file__).with_name("steps.lock.json")

_JIT = "cgtatlas.kernels.jit"
_JIT_DIGESTS = {
    "cgtatlas.kernels.cache_files": (
        "e512f65d8d3668a29102ff9fba6194cf66b24c7f8cf17ab6d8ca68c6b0f60164"
    ),
    _JIT: "499a8b8dacf11cf3e83c5ccc59e9c2addee9958e51eded61b2cc55f9867693ca",
}
"""Every user's kernel imports these. Fixed hashes keep the user's keys when we edit them."""


@cache
def locked_steps() -> dict[str, dict[str, str]]:
    steps: dict[str, dict[str, str]] = json.loads(LOCK_PATH.read_bytes())
    return steps


def _lock_entry(step: Step) -> dict[str, str] | None:
    return None if step.is_plugin else locked_steps().get(step.name)


def step_sources(step: Step) -> str:
    """A hash of the step's code as it is on this host, and of the structure of its tables."""
    skipped = ("cgtatlas",) if step.is_plugin else (*PLUMBING, *_JIT_DIGESTS)
    return _digest(step, sources_of(step.module, skipped=skipped))


@cache
def _digest(step: Step, sources: Sources) -> str:
    function, digests = step.compute, sources.digests
    if step.is_plugin:
        # Without its module's name, so that the file may be renamed, or installed.
        function, digests[""] = function.removeprefix(step.module), digests.pop(step.module)
    elif _lock_entry(step):
        digests = {name: found.untyped_digest for name, found in sources.modules.items()}
    elif _JIT in sources_of(step.module).modules:
        digests |= _JIT_DIGESTS
    return digest_of([function, digest_of(digests), [t.structure() for t in step.writes]])


def is_edited(step: Step) -> bool:
    """Whether it is one of the package's steps, and no longer as it was released."""
    locked = _lock_entry(step)
    return locked is not None and locked["sources"] != step_sources(step)


def step_code(step: Step) -> str:
    locked = _lock_entry(step)
    if locked is None:
        return step_sources(step)
    return digest_of([locked["id"], step_sources(step)]) if is_edited(step) else locked["id"]


def pinned_code(step: Step, version: str | int) -> str:
    function = step.compute.removeprefix(step.module)
    return digest_of([function, str(version), [table.structure() for table in step.writes]])
