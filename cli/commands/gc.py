from contextlib import nullcontext

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.output import note, print_json


@click.command("gc", short_help="Remove the stored files that nothing refers to.")
@store_option
@click.option("--dry-run", is_flag=True, help="List the files, and remove none.")
@json_option
def command(store: str, dry_run: bool, as_json: bool) -> None:
    """Remove shards that no table or interrupted run needs, and unfinished files."""
    from cgtatlas.flows.planning.capacity import size_text
    from cgtatlas.flows.upkeep.garbage import garbage
    from cgtatlas.store.lock import exclusive
    from cgtatlas.store.root import open_store

    location = open_store(store)
    with nullcontext() if dry_run else exclusive(location, note):
        files = garbage(location)
        for path in () if dry_run else files:
            location.remove(path)
    size = sum(files.values())
    if as_json:
        print_json({"dry_run": dry_run, "files": list(files), "bytes": size})
        return
    for path in files if dry_run else ():
        click.echo(path)
    click.echo(
        f"{'Would remove' if dry_run else 'Removed'} {len(files):,} files, {size_text(size)}."
    )
