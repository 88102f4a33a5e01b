"""`cgtatlas value`: one short partizan game."""

import click

from cgtatlas.cli.arguments import (
    POSITION_SETTINGS,
    chips_option,
    figure_option,
    json_option,
    position_argument,
)
from cgtatlas.cli.output import print_fields, print_json


@click.command("value", context_settings=POSITION_SETTINGS)
@position_argument("expression")
@click.option(
    "--as-typed", is_flag=True, help="Give the Richman value of the form as it is written."
)
@click.option("--steps", is_flag=True, help="Lay out the Richman recursion.")
@chips_option
@figure_option
@json_option
def command(
    expression: tuple[str, ...],
    as_typed: bool,
    steps: bool,
    chips: int | None,
    figure: str | None,
    as_json: bool,
) -> None:
    """The canonical form, temperature and Richman value of a game.

    Quote the game, since the shell reads | * { and } itself.

    \b
    cgtatlas value "{1|-1}"
    cgtatlas value "^ + ^ + *" --steps
    cgtatlas value "{*|}" --as-typed
    cgtatlas value "1/2" --chips 6
    """
    from cgtatlas.partizan.answer import answer, json_fields, step_lines, summary_lines
    from cgtatlas.partizan.game import Game

    text = " ".join(expression)
    game = Game(text)
    typed = Game.as_typed(text) if as_typed else None
    fields = answer(text, game, typed, has_steps=steps, chips=chips)
    if figure:
        from cgtatlas.figures.draw import draw

        draw(typed or game, figure)
    if as_json:
        print_json(json_fields(fields))
        return
    print_fields(summary_lines(fields))
    if steps:
        click.echo("\n".join(["", *step_lines(fields["steps"])]))
