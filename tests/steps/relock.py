"""Bring `steps.lock.json` up to date after an edit of the package: `make relock`."""

import json
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

import click

from cgtatlas.base.digest import digest_of
from cgtatlas.base.sources import forget
from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.planning.step_codes import LOCK_PATH, locked_steps, step_code, step_sources
from tests.steps.golden import declared_steps, golden_hashes
from tests.stores import DefaultStore


class NotTheSameError(Exception):
    pass


def relocked(entry, sources, golden, *, is_changed=False, is_migrated=False, has_new_cases=False):
    """A step's entry. It keeps its id only if it reproduces what it stored before."""
    if is_changed:
        return {"id": digest_of([entry["id"], sources]), "sources": sources, "golden": golden}
    is_excused = is_migrated or (has_new_cases and sources == entry["sources"])
    if golden != entry.get("golden", golden) and not is_excused:
        raise NotTheSameError
    return {"id": entry["id"], "sources": sources, "golden": golden}


@click.command()
@click.option("--changed", multiple=True, metavar="STEP", help="It computes something else now.")
@click.option("--migrated", multiple=True, metavar="STEP", help="A migration converts its shards.")
@click.option("--new-cases", is_flag=True, help="The golden runs changed, and the steps did not.")
def main(changed, migrated, new_cases):
    """Relock each step as the same, unless it is named as changed. A name may have a *."""
    steps, lock, refused = declared_steps(), locked_steps(), []
    names = [step.name for declared in steps.values() for step in declared]
    if not all(names) or len(set(names)) < len(names):
        sys.exit("Give each step in flows/studies a name of its own.")
    for pattern in changed + migrated:
        if not any(fnmatch(name, pattern) for name in names):
            raise click.UsageError(f"there is no step {pattern}")
    # A new step keeps the keys that it had without a lock.
    new = {s.name: step_code(s) for found in steps.values() for s in found if s.name not in lock}
    updated = {}
    with tempfile.TemporaryDirectory() as folder, connect(Cluster()) as client:
        default = DefaultStore(client, Path(folder, "default"))
        golden = {}
        for study in steps:
            click.echo(f"Running {study}", err=True)
            golden |= golden_hashes(client, study, default, Path(folder))
    lock |= {name: {"id": code, "sources": None} for name, code in new.items()}
    forget()
    for step in (step for declared in steps.values() for step in declared):
        if step.name not in golden:
            sys.exit(f"No golden run reaches {step.compute}; add one to tests/steps/golden.py.")
        try:
            updated[step.name] = relocked(
                lock[step.name],
                step_sources(step),
                golden[step.name],
                is_changed=any(fnmatch(step.name, pattern) for pattern in changed),
                is_migrated=any(fnmatch(step.name, pattern) for pattern in migrated),
                has_new_cases=new_cases,
            )
        except NotTheSameError:
            refused.append(step.name)
    if refused:
        sys.exit(f"Other results than before: {', '.join(refused)}. If meant, use --changed.")
    LOCK_PATH.write_text(json.dumps(updated, indent=2, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
