"""The text of a form. It depends on the form alone, never on ids."""

from collections.abc import Iterable, Mapping

from cgtatlas.base.errors import InputError
from cgtatlas.partizan.positions import Options, Positions, heights
from cgtatlas.partizan.shorthand import shorthands

MAX_TEXT = 1_000_000
"""The most characters that are printed or read as one game."""
_MAX_TEXT_IN_ALL = 64 * MAX_TEXT


def print_order(birthday: int, name: str) -> tuple[int, int, str]:
    """Options are printed from the simplest."""
    return birthday, len(name), name


def in_braces(options: Options, names: Mapping[int, str], birthdays: Mapping[int, int]) -> str:
    def listed(side: Iterable[int]) -> str:
        return ", ".join(
            [key[-1] for key in sorted([print_order(birthdays[o], names[o]) for o in side])]
        )

    return f"{{{listed(options[0])}|{listed(options[1])}}}"


def names(positions: Positions) -> dict[int, str]:
    birthdays = heights(positions)
    found = {position: str(short) for position, short in shorthands(positions).items()}
    total = 0
    for position, options in positions.items():
        if position not in found:
            length = sum([len(found[option]) + 2 for option in options[0] + options[1]])
            total += length
            if length >= MAX_TEXT or total > _MAX_TEXT_IN_ALL:
                raise InputError("the game is too large: its canonical form is too long to print")
            found[position] = in_braces(options, found, birthdays)
    return found
