from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.cluster_flags import cluster_options
from cgtatlas.cli.output import print_json
from cgtatlas.cli.plugin_flag import takes_plugins

if TYPE_CHECKING:
    from cgtatlas.flows.upkeep.census_audit import CensusAudit, Sample

_SEED, _MILLION_STEPS = 0, 3_000


def _sample(size: str | None, seed: str | None, million_steps: str | None) -> "Sample | None":
    from cgtatlas.base.errors import InputError
    from cgtatlas.base.user_input import whole_number

    def positive(text: str, flag: str) -> int:
        number = 0 if text.lstrip().startswith("-") else whole_number(text, flag)
        if number < 1:
            raise InputError(f"{flag} must be 1 or more")
        return number

    if size is None:
        if seed is not None or million_steps is not None:
            raise InputError("--seed and --million-steps go with --audit N")
        return None
    from cgtatlas.flows.upkeep.census_audit import Sample

    budget = _MILLION_STEPS if million_steps is None else positive(million_steps, "--million-steps")
    chosen = _SEED if seed is None else whole_number(seed, "--seed")
    return Sample(positive(size, "--audit"), chosen, budget * 10**6)


def _print_audit(audit: "CensusAudit") -> None:
    from cgtatlas.sylver.position import Position

    for disagreement in audit.disagreements:
        click.echo(disagreement.problem)
    for generators in audit.unknown:
        click.echo(f"{Position(generators)} is unknown: the solver's budget ran out")
    click.echo(
        f"Audit of genus {audit.genus} with seed {audit.seed}: {audit.positions:,} sampled"
        f" ({audit.stored_as_lost:,} stored as lost), {audit.agreed:,} confirmed,"
        f" {len(audit.unknown):,} unknown."
    )


@click.command("verify", short_help="Check every file of a store or a release.")
@click.argument("place", required=False, metavar="[STORE|RELEASE]")
@store_option
@click.option("--repair", is_flag=True, help="Compute again what is damaged, and nothing else.")
@click.option(
    "--audit",
    "size",
    metavar="N",
    help="Also solve N random positions of the census's top genus again, and compare.",
)
@click.option("--seed", metavar="N", help=f"Which positions the audit takes.  [default: {_SEED}]")
@click.option(
    "--million-steps",
    metavar="N",
    help=f"The audit's work for one position.  [default: {_MILLION_STEPS}]",
)
@cluster_options
@json_option
@takes_plugins
def command(
    place: str | None,
    store: str,
    repair: bool,
    size: str | None,
    seed: str | None,
    million_steps: str | None,
    as_json: bool,
    **where: Any,
) -> None:
    """Check each file against its SHA-256. Name those that are damaged, and exit 1."""
    from cgtatlas.base.errors import StoreError
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.flows.cluster.client import Cluster
    from cgtatlas.flows.prefect.connection import prefect_orchestrator
    from cgtatlas.flows.upkeep.verification import needs_seed, verify

    sample = _sample(size, seed, million_steps)
    cluster = Cluster(**where)
    cluster.check()
    repair_on = cluster if repair else None
    verdict = watched(
        lambda watcher: verify(place or store, repair_on, watcher, prefect_orchestrator, sample)
    )
    disagreements = len(verdict.audit.disagreements) if verdict.audit else 0
    is_whole = not (verdict.problems or disagreements)
    if as_json:
        print_json({"is_whole": is_whole, **asdict(verdict)})
    else:
        for path, problem in verdict.repaired.items():
            click.echo(f"{path}: repaired (was {problem})")
        for path, problem in verdict.problems.items():
            click.echo(f"{path}: {problem}")
        if verdict.repaired:
            click.echo(f"Shards computed again: {verdict.computed:,}.")
        if verdict.audit:
            _print_audit(verdict.audit)
        if is_whole:
            click.echo(f"{verdict.name} is whole.")
    if disagreements:
        found = "1 disagreement" if disagreements == 1 else f"{disagreements:,} disagreements"
        raise StoreError(
            f"the audit found {found} in {verdict.name}, whose files match their checksums;"
            " compute its census again in a new store"
        )
    if verdict.problems and all(map(needs_seed, verdict.problems)):
        raise StoreError(f"{verdict.name} is not whole: {min(verdict.problems.values())}")
    if count := len(verdict.problems):
        files = "1 damaged file" if count == 1 else f"{count:,} damaged files"
        advice = "fetch it again" if verdict.is_release else "`cgtatlas verify --repair` mends it"
        advice = "the notes above say why they remain" if repair else advice
        raise StoreError(f"{verdict.name} has {files}; {advice}")
