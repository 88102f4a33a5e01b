from __future__ import annotations

import sys
from collections.abc import Mapping
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import click

from cgtatlas.base.units import size_text, time_text
from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.output import note, print_json
from cgtatlas.cli.plugin_flag import takes_plugins

if TYPE_CHECKING:
    from cgtatlas.store.gc import Shards

_UNCLAIMED = "that nothing needs but you never let go, as of other code or from another store"


@click.command("gc", short_help="Remove the shards that you have let go.")
@store_option
@click.option("--dry-run", is_flag=True, help="List the files, and remove none.")
@click.option("--yes", is_flag=True, help=f"Also remove finished shards {_UNCLAIMED}.")
@json_option
@takes_plugins
def command(store: str, dry_run: bool, yes: bool, as_json: bool) -> None:
    """Remove the shards that were forgotten, cut back or replaced, and unfinished files.

    Whatever the tables or an unfinished run need is kept. No other command deletes a shard.
    """
    from cgtatlas.cli.progress import shown_progress
    from cgtatlas.flows.opening import for_writing, previewed
    from cgtatlas.flows.upkeep.garbage import collect, find_garbage
    from cgtatlas.store.root import open_store

    location, saved = open_store(store), 0
    with ExitStack() as stack:
        with shown_progress() as watcher:
            opened = (
                previewed(location)
                if dry_run
                else stack.enter_context(for_writing(location, watcher))
            )
        garbage = find_garbage(opened)
        if garbage.unclaimed and not (yes or dry_run or as_json) and sys.stdin.isatty():
            note("\n".join([f"There are shards {_UNCLAIMED}:", *_lines(garbage.unclaimed)]))
            yes = click.confirm("Remove these too?", err=True)
        if not dry_run:
            with shown_progress() as watcher:
                saved = collect(garbage, with_unclaimed=yes, advance=watcher.advance)
    files = garbage.files(with_unclaimed=yes)
    removed, kept = (garbage.unclaimed, {}) if yes else ({}, garbage.unclaimed)
    if as_json:
        result = {"dry_run": dry_run, "files": list(files), "bytes": sum(files.values())}
        groups = {"released": garbage.released, "unclaimed": garbage.unclaimed}
        summaries = {kind: _summaries(group) for kind, group in groups.items()}
        print_json(result | summaries | {"skipped": garbage.skipped, "linked_bytes": saved})
        return
    lines = list(files) if dry_run else []
    lines += _lines(garbage.released) + _lines(removed)
    verb = "Would remove" if dry_run else "Removed"
    lines.append(f"{verb} {len(files):,} files, {size_text(sum(files.values()))}.")
    if saved:
        lines.append(f"Linked tables to their shards again, which saves {size_text(saved)}.")
    lines += [f"Kept all of {name}: {why}." for name, why in garbage.skipped.items()]
    if kept:
        lines += [f"Kept shards {_UNCLAIMED}. --yes removes them:", *_lines(kept)]
    click.echo("\n".join(lines))


def _summaries(groups: Mapping[str, Shards]) -> dict[str, dict[str, Any]]:
    return {
        study: {"stages": s.stages, "bytes": sum(s.files.values()), "cpu_seconds": s.cpu_seconds}
        for study, s in groups.items()
    }


def _lines(groups: Mapping[str, Shards]) -> list[str]:
    from cgtatlas.figures.words import counted, listing

    return [
        f"  {study}: {counted(s.stages.total(), 'shard')}, {size_text(sum(s.files.values()))},"
        f" {time_text(s.cpu_seconds)} of CPU, from {listing(s.stages, 6)}"
        for study, s in groups.items()
        if s.stages
    ]
