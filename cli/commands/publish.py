"""`cgtatlas publish`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cgtatlas.cli.arguments import json_option
from cgtatlas.cli.output import note, print_json
from cgtatlas.cli.plugin_flag import plugin_option
from cgtatlas.store import DEFAULT_STORE

if TYPE_CHECKING:
    from cgtatlas.flows.planning.config import Config
    from cgtatlas.flows.progress import Watcher
    from cgtatlas.flows.release.dataset import Dataset
    from cgtatlas.flows.release.publish import Publication
    from cgtatlas.store.checksum import Checksum
    from cgtatlas.store.location import Location


@click.command("publish", short_help="Write the store's results as an immutable release.")
@click.argument("destination", metavar="DEST")
@click.option("--version", required=True, metavar="V", help="The release's name, such as 1.0.0.")
@click.option(
    "--store",
    envvar="CGTATLAS_STORE",
    metavar="PATH|s3://…",
    help="What to publish.  [default: ./atlas]",
)
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE.toml",
    help="Its [publish] section gives the creators, licence and title.",
)
@plugin_option
@json_option
def command(
    destination: str,
    version: str,
    store: str | None,
    config: Path | None,
    plugins: tuple[str, ...],
    as_json: bool,
) -> None:
    """Write a self-contained release to DEST/V, in a folder or on S3, and print where it is.

    It holds the tables, their metadata, the figures and the site. A version is never overwritten.
    """
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.flows.outcome import raise_together
    from cgtatlas.flows.planning.registry import plugin_failures
    from cgtatlas.flows.plugins.loading import with_plugins
    from cgtatlas.flows.release.publish import publish

    with with_plugins(plugins, config) as settings:
        # A release never changes, so it is not made without a plugin that was meant to be there.
        raise_together(plugin_failures()[:1])
        publication = _publication(destination, version, store, settings)
        dataset = watched(
            lambda watcher: publish(publication, lambda store: _report(store, watcher), watcher),
            if_stopped="interrupted",
        )
    _print_release(publication.destination.describe(version), dataset, as_json)


def _publication(destination: str, version: str, store: str | None, config: Config) -> Publication:
    from cgtatlas.flows.planning.publish_settings import publish_settings
    from cgtatlas.flows.release.publish import Publication
    from cgtatlas.store.address import open_location
    from cgtatlas.store.root import open_store

    settings = publish_settings(config.publish)
    source = open_store(store if store is not None else config.store or DEFAULT_STORE)
    return Publication(source, open_location(destination), version, settings)


def _report(store: Location, watcher: Watcher) -> dict[str, Checksum]:
    from cgtatlas.figures.products import ProductFolder
    from cgtatlas.flows.report import current_report

    if broken := current_report(store, watcher).broken_claims:
        watcher.note(f"These claims should reproduce and do not: {', '.join(broken)}.")
    return {
        path: file
        for folder in ("figures", "site")
        for product in ProductFolder(store, folder).products.values()
        for path, file in product.files.items()
    }


def _print_release(place: str, dataset: Dataset, as_json: bool) -> None:
    from cgtatlas.figures.words import counted
    from cgtatlas.flows.release.cautions import cautions

    size = sum(file.bytes for file in dataset.files.values())
    for caution in cautions(dataset):
        note(caution)
    if as_json:
        result = {
            "release": place,
            "version": dataset.version,
            "studies": list(dataset.studies),
            "tables": {table.name: table.rows for table in dataset.tables},
            "files": len(dataset.files),
            "bytes": size,
        }
        print_json(result)
    else:
        tables, files = counted(len(dataset.tables), "table"), counted(len(dataset.files), "file")
        note(f"Published {tables} of {', '.join(dataset.studies)}: {files}, {size / 1e6:,.1f} MB.")
        click.echo(place)
