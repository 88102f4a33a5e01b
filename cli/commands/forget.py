from typing import Any

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.cluster_flags import CLUSTER_FLAGS, cluster_options
from cgtatlas.cli.output import print_json


@click.command("forget", short_help="Drop a study, a code or a position, or lower an extent.")
@click.argument("study")
@click.option("--max-genus", metavar="N", help="Keep no genus past this one.")
@click.option("--codes", metavar="LIST|FILE", help="Drop these octal codes.")
@click.option("--heaps", metavar="N", help="Lower the limit of all codes, or of --codes, to this.")
@click.option("--positions", metavar="FILE", help="Drop these Sylver Coinage positions.")
@click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="STUDY.OPTION=VALUE",
    help="Lower any extent, or drop items of any list.",
)
@store_option
@cluster_options
@json_option
def command(
    study: str, assignments: tuple[str, ...], store: str, as_json: bool, **flags: Any
) -> None:
    """Take back what the store was asked for: all of STUDY, or only what the flags name.

    The tables follow at once. The shards stay, and are reused, until `cgtatlas gc`.
    """
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.flows.cluster.client import Cluster
    from cgtatlas.flows.planning.config import choices_of_flags, study_request
    from cgtatlas.flows.planning.registry import load_study
    from cgtatlas.flows.prefect.connection import prefect_orchestrator
    from cgtatlas.flows.upkeep.forget import forget
    from cgtatlas.store.root import open_store

    cluster = Cluster(**{name: flags.pop(name) for name in CLUSTER_FLAGS})
    cluster.check()
    declared = load_study(study)
    request = study_request(declared, None, choices_of_flags([declared], flags, assignments))
    location = open_store(store)
    lost = watched(
        lambda watcher: forget(location, request, cluster, watcher, prefect_orchestrator)
    )
    if as_json:
        print_json({"store": location.name, "study": study, "forgotten": lost})
    else:
        click.echo(f"Forgot of {study}: {'; '.join(lost) or 'what its tables still held'}.")
        click.echo("The shards stay until `cgtatlas gc`.")
