"""`cgtatlas diff`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from cgtatlas.cli.arguments import json_option
from cgtatlas.cli.output import print_columns, print_json

if TYPE_CHECKING:
    from cgtatlas.flows.merge.diff import TableDiff

MAX_ROWS = 10_000


@click.command("diff", short_help="Compare the tables of two stores or releases.")
@click.argument("old")
@click.argument("new")
@click.option(
    "--limit",
    type=click.IntRange(0, MAX_ROWS),
    default=3,
    show_default=True,
    metavar="N",
    help="How many rows of each kind to show for a table.",
)
@json_option
def command(old: str, new: str, limit: int, as_json: bool) -> None:
    """Count the rows that were added, removed and changed from OLD to NEW, and show the first.

    Each is a store or a release, in a folder or on S3. Rows are matched by their table's key.
    """
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.flows.merge.diff import diff
    from cgtatlas.store.release import open_readable

    before, after = open_readable(old), open_readable(new)
    tables = watched(
        lambda watcher: diff(before, after, limit, watcher.advance), if_stopped="interrupted"
    )
    if as_json:
        found = {name: vars(table) for name, table in tables.items()}
        print_json({"old": before.name, "new": after.name, "tables": found}, _value_text)
    elif not tables:
        click.echo("The tables have the same rows.")
    else:
        counts = [
            (name, *(f"{count:,}" for count in (table.added, table.removed, table.changed)))
            for name, table in tables.items()
        ]
        print_columns([("table", "added", "removed", "changed"), *counts])
        for name, table in tables.items():
            if lines := list(_details(table)):
                click.echo("\n  ".join([f"\n{name}", *lines]))


def _value_text(value: object) -> str:
    """For the values of a table that JSON lacks."""
    return value.hex() if isinstance(value, bytes) else str(value)


def _details(table: "TableDiff") -> Iterator[str]:
    from cgtatlas.base.user_input import printable
    from cgtatlas.flows.merge.row_text import row_text, rows_apart

    yield from (f"column {printable(name)} is new" for name in table.columns_added)
    yield from (f"column {printable(name)} is gone" for name in table.columns_removed)
    yield from (f"+ {row_text(row)}" for row in table.first_added)
    yield from (f"- {row_text(row)}" for row in table.first_removed)
    for pair in table.first_changed:
        was, now = rows_apart(pair["old"], pair["new"], table.key)
        yield from (f"< {was}", f"> {now}")
