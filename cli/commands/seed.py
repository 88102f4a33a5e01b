"""`cgtatlas seed`"""

from typing import TYPE_CHECKING, Any

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.cluster_flags import cluster_options
from cgtatlas.cli.output import note, print_columns, print_json
from cgtatlas.cli.plugin_flag import takes_plugins

if TYPE_CHECKING:
    from cgtatlas.flows.merge.seed import Seeded
    from cgtatlas.store.location import Location


@click.command("seed", short_help="Add a release, or another store, to a store.")
@click.argument("source")
@store_option
@click.option("--skip", multiple=True, metavar="STUDY", help="Leave it out. May be repeated.")
@click.option("--abandon", is_flag=True, help="Give up a seed from SOURCE that was interrupted.")
@click.option("--force", is_flag=True, help="Join even what is estimated not to fit.")
@cluster_options
@json_option
@takes_plugins
def command(
    source: str,
    store: str,
    skip: tuple[str, ...],
    abandon: bool,
    force: bool,
    as_json: bool,
    **where: Any,
) -> None:
    """Add SOURCE, a release or a store, in a folder or on S3, to a new or an existing store.

    The store then has the tables of one run that asked for both. Nothing that either has is
    computed again. Two results that contradict each other stop it, with nothing changed.
    """
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.flows.cluster.client import Cluster
    from cgtatlas.flows.merge import seed
    from cgtatlas.flows.outcome import raise_together
    from cgtatlas.flows.prefect.connection import prefect_orchestrator
    from cgtatlas.store.address import open_location
    from cgtatlas.store.root import open_store
    from cgtatlas.store.seedings import seed_command

    if abandon:
        origin, target = open_location(source), open_store(store)
        watched(lambda watcher: seed.abandon(origin, target, watcher))
        note("The seed is given up. `cgtatlas gc` removes the files that it had copied.")
        if as_json:
            print_json({"store": target.name, "studies": {}})
        return
    cluster = Cluster(**where)
    cluster.check()
    request = seed.Seed(open_location(source), open_location(store), skip, cluster, force)
    again = seed_command(request.source.url, request.store, skip)
    seeded = watched(
        lambda watcher: seed.seed(request, watcher, prefect_orchestrator),
        if_stopped=f"interrupted; `{again}` finishes it",
    )
    _print_seeded(request.store, seeded, as_json)
    raise_together(seeded.outcome.errors)


def _print_seeded(store: "Location", seeded: "Seeded", as_json: bool) -> None:
    from cgtatlas.flows.planning.status import study_status

    computed = {outcome.study: outcome.computed for outcome in seeded.outcome.studies}
    studies = {}
    for name, taken in seeded.taken.items():
        status = study_status(store, name)
        counts = {"shards": status.shards, "taken": taken, "computed": computed.get(name, 0)}
        studies[name] = counts | {"state": status.state}
        if status.state == "unfinished":
            note(f"{name}: more was asked for than is computed; `cgtatlas run {name}` does it.")
    if as_json:
        print_json({"store": store.name, "computed": seeded.outcome.computed, "studies": studies})
    else:
        rows = [(name, *study.values()) for name, study in studies.items()]
        print_columns([("study", "shards", "taken", "computed", "state"), *rows])
        note(f"Seeded {store.name}. `cgtatlas run` carries on from there.")
