"""`cgtatlas figure`"""

import click

from cgtatlas.base.user_input import flag_of
from cgtatlas.cli.arguments import Command, json_option, store_option
from cgtatlas.cli.output import note, print_columns, print_json
from cgtatlas.cli.plugin_flag import takes_plugins
from cgtatlas.figures.ranges import LIMITS


def _limit_options(command: Command) -> Command:
    for name, limit in reversed(LIMITS.items()):
        command = click.option(flag_of(name), metavar="N", help=limit.help)(command)
    return command


def _list_figures(as_json: bool) -> None:
    from cgtatlas.figures.subject import declared_subjects

    titles = {f.name: f.title for subject in declared_subjects().values() for f in subject.figures}
    print_json(titles) if as_json else print_columns(titles.items())


@click.command("figure", short_help="Draw one figure in a theme, a size and a range.")
@click.argument("name", required=False)
@click.option(
    "--output",
    "-o",
    "outputs",
    multiple=True,
    metavar="FILE",
    help="An .svg, .pdf or .png for the figure, a .csv for its data, or a .txt for its caption, alt"
    " text and columns. May be repeated.",
)
@click.option("--theme", default="light", show_default=True, metavar="light|dark|print|FILE")
@click.option("--size", metavar="WxH", help="As in 12x8cm, 6x4in or 800x600px, or a width alone.")
@click.option("--dpi", metavar="N", help="Of a PNG.  [default: 150, or 96 for a size in pixels]")
@_limit_options
@store_option
@json_option
@takes_plugins
def command(
    name: str | None,
    outputs: tuple[str, ...],
    theme: str,
    size: str | None,
    dpi: str | None,
    store: str,
    as_json: bool,
    **limits: str | None,
) -> None:
    """Draw the figure NAME from the stored tables, and print its caption and alt text.

    Without a NAME, list the figures.
    """
    if name is None and outputs:
        raise click.UsageError("name a figure; `cgtatlas figure` lists them")
    if name is None:
        return _list_figures(as_json)
    from cgtatlas.base.output_file import output_path
    from cgtatlas.figures.drawing import FILE_KINDS
    from cgtatlas.figures.on_demand import draw_from
    from cgtatlas.store.release import open_readable

    paths = [output_path(output, FILE_KINDS) for output in outputs]
    picture = draw_from(open_readable(store), name, theme, size, dpi, limits)
    for path in paths:
        picture.save(path)
    if picture.remark:
        note(picture.remark)
    if not (paths or as_json):
        note("No file was written. Name one with --output.")
    if as_json:
        return print_json(picture.as_json() | {"files": list(map(str, paths))})
    return click.echo(f"{picture.caption}\n\nAlt text: {picture.alt}")
