"""Results go to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

import click


def results(output: str | None) -> AbstractContextManager[BinaryIO]:
    """The file of `--output`, or else standard output."""
    from cgtatlas.base.output_file import writing

    return writing(Path(output)) if output else nullcontext(sys.stdout.buffer)


def print_json(result: object, default: Callable[[Any], object] | None = None) -> None:
    click.echo(json.dumps(result, indent=2, default=default))


def print_fields(fields: Iterable[tuple[str, object]]) -> None:
    """One labelled value a line."""
    print_columns([(label, value) for label, value in fields])


def print_columns(rows: Iterable[Sequence[object]]) -> None:
    """Rows in columns that line up."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def note(message: str) -> None:
    click.echo(message, err=True)
