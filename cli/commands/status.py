from collections.abc import Iterator, Mapping
from typing import Any

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.output import print_columns, print_json
from cgtatlas.cli.plugin_flag import takes_plugins


@click.command("status", short_help="Show the studies and tables of a store or a release.")
@store_option
@json_option
@takes_plugins
def command(store: str, as_json: bool) -> None:
    """Show what each study was asked for, how far it has gone, and the tables."""
    from cgtatlas.base.units import size_text, time_text
    from cgtatlas.base.user_input import printable
    from cgtatlas.flows.planning.registry import NO_PLUGIN, study_names
    from cgtatlas.flows.upkeep.overview import overview
    from cgtatlas.store.address import open_location

    found = overview(open_location(store))
    studies, tables = found.studies, found.tables
    if as_json:
        print_json(found, vars)
        return
    if not tables and all(study.state == "not run" for study in studies.values()):
        click.echo(f"Nothing is stored at {found.store} yet; `cgtatlas run` fills it.")
        return
    study_rows = [
        (
            name,
            study.state,
            f"{study.shards:,}",
            time_text(study.cpu_seconds),
            printable(" ".join(_options(name, study.params, study.finished_params or {}))),
        )
        for name, study in studies.items()
    ]
    table_rows = [
        (name, "damaged" if table.rows is None else f"{table.rows:,}", size_text(table.bytes))
        for name, table in tables.items()
    ]
    click.echo(found.store)
    if found.release:
        click.echo(f"A release: {found.release['citation']}")
    for parent in found.parents:
        click.echo(f"Built on: {parent['citation']}")
    for advice in found.interrupted:
        click.echo(f"Unfinished: {advice}")
    click.echo()
    print_columns([("study", "state", "shards", "CPU", "options"), *study_rows])
    for name, study in studies.items():
        if study.state == "unknown" and name not in study_names():
            click.echo(f"{name}: {NO_PLUGIN}.")
        for item, cause in study.failures.items():
            click.echo(printable(f"{name}: '{item}' failed: {cause}"))
    click.echo()
    print_columns([("table", "rows", "size"), *table_rows])


def _options(study: str, asked: Mapping[str, Any], finished: Mapping[str, Any]) -> Iterator[str]:
    """Numbers as they are and lists by their length, each beside the tables' own if it differs."""
    from cgtatlas.flows.planning.registry import load_study, study_names

    def shown(value: Any) -> object:
        if isinstance(value, dict):
            return max(value.values(), default=0) if study in study_names() else "…"
        return f"[{len(value):,}]" if isinstance(value, list) else value

    names = [o.name for o in load_study(study).options] if study in study_names() else list(asked)
    for name in filter(asked.__contains__, names):
        value, done = shown(asked[name]), shown(finished.get(name, asked[name]))
        yield f"{name}={value}" + (f" (tables: {done})" if done != value else "")
