from typing import Any

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.cluster_flags import cluster_options
from cgtatlas.cli.output import print_json
from cgtatlas.cli.plugin_flag import takes_plugins


@click.command("verify", short_help="Check every file of a store or a release.")
@click.argument("place", required=False, metavar="[STORE|RELEASE]")
@store_option
@click.option("--repair", is_flag=True, help="Compute again what is damaged, and nothing else.")
@cluster_options
@json_option
@takes_plugins
def command(place: str | None, store: str, repair: bool, as_json: bool, **where: Any) -> None:
    """Check each file against its SHA-256. Name those that are damaged, and exit 1."""
    from cgtatlas.base.errors import StoreError
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.flows.cluster.client import Cluster
    from cgtatlas.flows.prefect.connection import prefect_orchestrator
    from cgtatlas.flows.upkeep.verification import needs_seed, verify

    cluster = Cluster(**where)
    cluster.check()
    repair_on = cluster if repair else None
    verdict = watched(
        lambda watcher: verify(place or store, repair_on, watcher, prefect_orchestrator)
    )
    if as_json:
        print_json({"is_whole": not verdict.problems, **vars(verdict)})
    else:
        for path, problem in verdict.repaired.items():
            click.echo(f"{path}: repaired (was {problem})")
        for path, problem in verdict.problems.items():
            click.echo(f"{path}: {problem}")
        if verdict.repaired:
            click.echo(f"Shards computed again: {verdict.computed:,}.")
        if not verdict.problems:
            click.echo(f"{verdict.name} is whole.")
    if verdict.problems and all(map(needs_seed, verdict.problems)):
        raise StoreError(f"{verdict.name} is not whole: {min(verdict.problems.values())}")
    if count := len(verdict.problems):
        files = "1 damaged file" if count == 1 else f"{count:,} damaged files"
        advice = "fetch it again" if verdict.is_release else "`cgtatlas verify --repair` mends it"
        advice = "the notes above say why they remain" if repair else advice
        raise StoreError(f"{verdict.name} has {files}; {advice}")
