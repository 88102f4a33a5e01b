import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.output import print_columns, print_json


@click.command("status", short_help="Show a store's studies and tables.")
@store_option
@json_option
def command(store: str, as_json: bool) -> None:
    """Show how far each study has gone, whether it is current, and the tables."""
    from cgtatlas.flows.planning.capacity import size_text, time_text
    from cgtatlas.flows.planning.status import study_statuses, table_statuses
    from cgtatlas.store.address import open_location
    from cgtatlas.store.root import is_marked

    location = open_location(store)
    is_marked(location)  # Refuses a release, or a newer format.
    studies, tables = study_statuses(location), table_statuses(location)
    if as_json:
        print_json(
            {
                "store": location.name,
                "studies": {name: vars(study) for name, study in studies.items()},
                "tables": {name: vars(table) for name, table in tables.items()},
            }
        )
        return
    if not tables and all(study.state == "not run" for study in studies.values()):
        click.echo(f"Nothing is stored at {location.name} yet; `cgtatlas run` fills it.")
        return
    study_rows = [
        (
            name,
            study.state,
            f"{study.shards:,}",
            time_text(study.cpu_seconds),
            " ".join(f"{key}={n}" for key, n in study.params.items() if isinstance(n, int)),
        )
        for name, study in studies.items()
    ]
    table_rows = [
        (name, "damaged" if table.rows is None else f"{table.rows:,}", size_text(table.bytes))
        for name, table in tables.items()
    ]
    click.echo(f"{location.name}\n")
    print_columns([("study", "state", "shards", "CPU", "options"), *study_rows])
    click.echo()
    print_columns([("table", "rows", "size"), *table_rows])
