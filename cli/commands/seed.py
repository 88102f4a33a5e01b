"""`cgtatlas seed`"""

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.output import note, print_columns, print_json


@click.command("seed", short_help="Make a store from a release, to compute further from it.")
@click.argument("release")
@store_option
@json_option
def command(release: str, store: str, as_json: bool) -> None:
    """Make a store from RELEASE, the folder or S3 address of one published version.

    A run on that store then reuses all that the release's maker computed.
    """
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.flows.planning.registry import study_names
    from cgtatlas.flows.planning.status import study_status
    from cgtatlas.flows.release.seed import seed
    from cgtatlas.store.address import open_location

    source, target = open_location(release), open_location(store)
    seeded = watched(lambda watcher: seed(source, target, watcher))
    studies = {
        name: {
            "shards": len(index.commit.labels),
            "state": study_status(target, name).state if name in study_names() else "unknown",
        }
        for name, index in seeded.items()
    }
    if others := [name for name, study in studies.items() if study["state"] != "current"]:
        note(
            f"Other code computed {', '.join(others)}, so a run cannot reuse all of it."
            f" {source.describe('provenance.json')} names the version that can."
        )
    if as_json:
        print_json({"store": target.name, "studies": studies})
    else:
        rows = [(name, study["shards"], study["state"]) for name, study in studies.items()]
        print_columns([("study", "shards", "state"), *rows])
        note(f"Seeded {target.name}. `cgtatlas run` carries on from there.")
