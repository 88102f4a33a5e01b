import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from cgtatlas.cli.arguments import store_option

if TYPE_CHECKING:
    import pyarrow as pa


def _first_rows(pieces: "Iterator[pa.Table]", count: int) -> "Iterator[pa.Table]":
    for rows in pieces:
        yield rows.slice(0, min(count, rows.num_rows))
        count -= rows.num_rows
        if count <= 0:
            return


@click.command("table", short_help="Print a stored table as CSV or JSON.")
@click.argument("name")
@click.option(
    "--format", "form", type=click.Choice(["csv", "json"]), default="csv", show_default=True
)
@click.option("--columns", metavar="A,B,…", help="Only these columns.")
@click.option(
    "--where",
    multiple=True,
    metavar="COLUMN=VALUE",
    help="Only the rows that match; also != < <= > >=, in quotes. May be repeated.",
)
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Only the first N rows.")
@store_option
def command(
    name: str, form: str, columns: str | None, where: tuple[str, ...], limit: int | None, store: str
) -> None:
    """Print the table NAME. `cgtatlas status` lists the tables."""
    from itertools import chain

    from cgtatlas.store.release import open_readable
    from cgtatlas.store.spreadsheet import write_csv, write_json
    from cgtatlas.store.tables import read_batches

    wanted = list(dict.fromkeys(columns.replace(",", " ").split())) if columns else None
    pieces = read_batches(open_readable(store), name, wanted, where)
    # Reading one piece first lets a refusal come before any output.
    pieces = chain([next(pieces)], pieces)
    write = write_csv if form == "csv" else write_json
    write(pieces if limit is None else _first_rows(pieces, limit), sys.stdout)
