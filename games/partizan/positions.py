"""A game laid out in plain Python, for the work that needs numbers of any size."""

from collections.abc import Callable, Container, Iterable, Mapping

Options = tuple[tuple[int, ...], tuple[int, ...]]
"""The ids of Left's options, and of Right's."""

Positions = Mapping[int, Options]
"""Positions by id. Each comes after all of its options."""


def heights(positions: Positions) -> dict[int, int]:
    """The longest play from each position, which for a canonical form is its birthday."""
    found: dict[int, int] = {}
    for position, (left, right) in positions.items():
        found[position] = 1 + max(map(found.__getitem__, left + right), default=-1)
    return found


def integers(positions: Positions) -> dict[int, int]:
    """The positions that are, move for move, an integer. A large one is most of its game."""
    found: dict[int, int] = {}
    for position, (left, right) in positions.items():
        options, step = left + right, 1 if left else -1
        if not options:
            found[position] = 0
        elif len(options) == 1 and options[0] in found and found[options[0]] * step >= 0:
            found[position] = found[options[0]] + step
    return found


def reachable(roots: Iterable[int], options: Callable[[int], Options]) -> dict[int, Options]:
    """Some positions and all that follow from them, by id. Options have smaller ids."""
    found: dict[int, Options] = {}
    waiting = set(roots)
    while waiting:
        position = waiting.pop()
        left, right = found[position] = options(position)
        waiting.update(set(left + right).difference(found))
    return dict(sorted(found.items()))


def down_to(
    positions: Positions, roots: Iterable[int], leaves: Container[int]
) -> dict[int, Options]:
    """What follows from the roots, with no options given for a leaf, whose value is known."""
    return reachable(
        roots, lambda position: ((), ()) if position in leaves else positions[position]
    )
