from typing import Any

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.cluster_flags import CLUSTER_FLAGS, cluster_options
from cgtatlas.cli.option_flags import OPTION_SETTINGS, assigned, studies_and_flags
from cgtatlas.cli.output import print_json
from cgtatlas.cli.plugin_flag import takes_plugins


@click.command(
    "forget",
    context_settings=OPTION_SETTINGS,
    short_help="Drop a study, a code or a position, or lower an extent.",
)
@click.argument("words", nargs=-1, required=True, metavar="STUDY")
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
@takes_plugins
def command(
    words: tuple[str, ...], assignments: tuple[str, ...], store: str, as_json: bool, **flags: Any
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
    studies, other_flags = studies_and_flags(words)
    if len(studies) != 1:
        raise click.UsageError("name one study to forget")
    (study,) = studies
    declared = load_study(study)
    choices = choices_of_flags(
        [declared], flags | other_flags, assigned(assignments), is_alone=True
    )
    request = study_request(declared, None, choices)
    location = open_store(store)
    lost = watched(
        lambda watcher: forget(location, request, cluster, watcher, prefect_orchestrator)
    )
    if as_json:
        print_json({"store": location.name, "study": study, "forgotten": lost})
    else:
        click.echo(f"Forgot of {study}: {'; '.join(lost) or 'what its tables still held'}.")
        click.echo("The shards stay until `cgtatlas gc`.")
