"""Flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from cgtatlas.store import DEFAULT_STORE

Command = TypeVar("Command", bound=Callable[..., Any])

# A position may start with a minus sign, which is then no flag.
POSITION_SETTINGS = {"ignore_unknown_options": True}

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
store_option = click.option(
    "--store",
    default=DEFAULT_STORE,
    envvar="CGTATLAS_STORE",
    show_default=True,
    metavar="PATH|s3://…",
    help="Where the results are kept.",
)


def _checked_output(context: click.Context, flag: click.Parameter, name: str | None) -> str | None:
    from cgtatlas.base.output_file import output_path

    return None if name is None or name == "-" else str(output_path(name))


output_option = click.option(
    "--output",
    "-o",
    metavar="FILE",
    callback=_checked_output,
    help="Write to this file, in UTF-8, in place of standard output.",
)


def _checked_figure(context: click.Context, flag: click.Parameter, name: str | None) -> str | None:
    """A bad name is refused before a long search, not after it."""
    if name is not None:
        from cgtatlas.base.output_file import output_path
        from cgtatlas.figures.drawing import IMAGE_KINDS

        output_path(name, IMAGE_KINDS)
    return name


figure_option = click.option(
    "--figure",
    metavar="FILE",
    callback=_checked_figure,
    help="Draw the position to an .svg, .png or .pdf file.",
)


def _checked_chips(context: click.Context, flag: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    from cgtatlas.base.user_input import whole_number
    from cgtatlas.partizan.chips import checked_chips

    return checked_chips(whole_number(text, "--chips"))


chips_option = click.option(
    "--chips",
    metavar="K",
    callback=_checked_chips,
    help="Also play the auction with K whole chips between the two players.",
)


def position_argument(name: str, *, required: bool = True) -> Callable[[Command], Command]:
    """The words of a position. Use it with `POSITION_SETTINGS`; a misspelt flag is refused."""
    return click.argument(name, nargs=-1, required=required, callback=_refuse_stray_flags)


def _refuse_stray_flags(
    context: click.Context, parameter: click.Parameter, words: tuple[str, ...]
) -> tuple[str, ...]:
    from cgtatlas.base.user_input import unknown_name

    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            flags = [flag for known in context.command.params for flag in known.opts]
            raise unknown_name("option", word, [flag for flag in flags if flag.startswith("--")])
    return words
