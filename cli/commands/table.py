"""`cgtatlas table`"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cgtatlas.cli.arguments import output_option, store_option
from cgtatlas.cli.output import results

if TYPE_CHECKING:
    import pyarrow as pa

_FORMATS = ("csv", "json", "xlsx")


def _first_rows(pieces: "Iterator[pa.Table]", count: int | None) -> "Iterator[pa.Table]":
    for rows in pieces:
        yield rows if count is None else rows.slice(0, min(count, rows.num_rows))
        if count is not None and (count := count - rows.num_rows) <= 0:
            return


@click.command("table", short_help="Print a stored table as CSV, JSON or a workbook.")
@click.argument("name")
@click.option(
    "--format",
    "form",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Only xlsx keeps 1/2 and 0.60 as text in a spreadsheet.  [default: as --output ends, or"
    " csv]",
)
@click.option("--columns", metavar="A,B,…", help="Only these columns.")
@click.option(
    "--where",
    multiple=True,
    metavar="COLUMN=VALUE",
    help="Only the rows that match; also != < <= > >=, in quotes. May be repeated.",
)
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Only the first N rows.")
@output_option
@store_option
def command(
    name: str,
    form: str | None,
    columns: str | None,
    where: tuple[str, ...],
    limit: int | None,
    output: str | None,
    store: str,
) -> None:
    """Print the table NAME. `cgtatlas status` lists the tables.

    --columns and --where may also name derived columns, which are not printed by default:
    generators and generator_count of sylver_lost, and generator_count of sylver_positions.

    \b
      cgtatlas table sylver_lost --columns genus,generators --where 'generator_count<=4'
    """
    from itertools import chain

    from cgtatlas.base.output_file import kind_of
    from cgtatlas.flows.reading import read_pieces
    from cgtatlas.store.release import open_readable
    from cgtatlas.store.spreadsheet import write_csv, write_json

    suffix = kind_of(Path(output or ""))
    form = form or (suffix if suffix in _FORMATS else "csv")
    if form == "xlsx" and output is None and sys.stdout.isatty():
        raise click.UsageError("a workbook is not text; name a file with --output")
    wanted = list(dict.fromkeys(columns.replace(",", " ").split())) if columns else None
    location = open_readable(store)
    pieces = read_pieces(location, name, wanted, where)
    # Reading one piece first lets a refusal come before any output.
    heading = next(pieces)
    pieces = _first_rows(chain([heading], pieces), limit)
    with results(output) as file:
        if form == "xlsx":
            from cgtatlas.cli.progress import shown_progress
            from cgtatlas.store.workbook import MAX_ROWS, write_xlsx

            counted = read_pieces(location, name, heading.column_names[:1], where)
            most = MAX_ROWS + 1 if limit is None else min(limit, MAX_ROWS + 1)
            total = sum(rows.num_rows for rows in _first_rows(counted, most))
            with shown_progress() as watcher:
                write_xlsx(name, pieces, file, total, watcher.advance)
        else:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            try:
                (write_csv if form == "csv" else write_json)(pieces, text)
            finally:
                text.detach()
