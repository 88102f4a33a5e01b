"""Atomic weights, by the calculus of Winning Ways."""

from collections.abc import Iterable
from math import floor

from cgtatlas.kernels.partizan.layout import LEFT, RIGHT
from cgtatlas.partizan.calculator import Calculator
from cgtatlas.partizan.positions import Options, Positions, down_to, integers
from cgtatlas.partizan.shorthand import ONE, Shorthand, shorthands


def _greatest_integer_short_of(calculator: Calculator, games: list[int]) -> int:
    """The greatest n with n < G or n confused with G, for each of the games."""
    bound = min(floor(calculator.stops(game)[0]) for game in games)
    while any(calculator.at_most(g, calculator.shorthand(Shorthand(bound * ONE))) for g in games):
        bound -= 1
    return bound


def _without_threats(calculator: Calculator, positions: Positions) -> dict[int, Options]:
    """The infinitesimal positions, with each threat replaced by the moves after its answer.

    A threat leaves the opponent a stop of 0, but only by answering at once.
    """
    stops = {game: calculator.stops(game) for game in positions}
    calm: dict[int, list[set[int]]] = {}
    for game, options in positions.items():
        calm[game] = [set(), set()]
        for side, other in ((LEFT, RIGHT), (RIGHT, LEFT)):
            for option in (option for option in options[side] if stops[option][other] == 0):
                if stops[option][side] == 0:
                    calm[game][side].add(option)
                else:
                    answers = (a for a in positions[option][other] if stops[a][side] == 0)
                    calm[game][side].update(*(calm[answer][side] for answer in answers))
    return {
        game: (tuple(left), tuple(right))
        for game, (left, right) in calm.items()
        if not any(stops[game])
    }


def atomic_weights(
    calculator: Calculator, positions: Positions, roots: Iterable[int]
) -> dict[int, int]:
    """The weights of these infinitesimals, themselves games. All must be canonical.

    It is {w(G^L) - 2 | w(G^R) + 2}, unless that is an integer. Then it is the greatest integer
    that fits if G exceeds a far star, the least if G is below one, and otherwise 0.
    For a game that is not all-small this is only a candidate, which `has_weight` checks.
    """
    short = shorthands(positions)
    nimbers = max(name.star for name in short.values() if not name.ups)
    two, minus_two = (calculator.shorthand(Shorthand(n * ONE)) for n in (2, -2))
    weights: dict[int, int] = {}
    calm = _without_threats(calculator, positions)
    for game, (lefts, rights) in down_to(calm, roots, short).items():
        if game in short:
            weights[game] = calculator.shorthand(Shorthand(short[game].ups * ONE))
            continue
        left = [calculator.add(weight, minus_two) for weight in {weights[o] for o in lefts}]
        right = [calculator.add(weight, two) for weight in {weights[o] for o in rights}]
        weights[game] = calculator.form(left, right)
        if weights[game] != calculator.shorthand(
            Shorthand(floor(calculator.stops(weights[game])[0]) * ONE)
        ):
            continue
        far_star, whole = calculator.far_star(nimbers), 0
        if right and calculator.at_most(far_star, game):
            whole = _greatest_integer_short_of(calculator, right)
        elif left and calculator.at_most(game, far_star):
            whole = -_greatest_integer_short_of(calculator, [calculator.negate(w) for w in left])
        weights[game] = calculator.shorthand(Shorthand(whole * ONE))
    return weights


def _times_up(calculator: Calculator, weight: int) -> int:
    """Norton's product: W copies of ↑ for an integer, else {W^L·↑ + ⇑* | W^R·↑ + ⇓*}."""
    positions = calculator.arena.positions(weight)
    wholes = integers(positions)
    shifts = [calculator.shorthand(Shorthand(ups=ups, star=1)) for ups in (2, -2)]
    products: dict[int, int] = {}
    for game, options in down_to(positions, [weight], wholes).items():
        if game in wholes:
            products[game] = calculator.shorthand(Shorthand(ups=wholes[game]))
        else:
            left, right = (
                [calculator.add(products[option], shift) for option in side]
                for side, shift in zip(options, shifts, strict=True)
            )
            products[game] = calculator.form(left, right)
    return products[weight]


def has_weight(calculator: Calculator, game: int, weight: int) -> bool:
    """The definition: G − W·↑ lies between ↓ and ↑, each plus a star that is remote for it."""
    rest = calculator.add(game, calculator.negate(_times_up(calculator, weight)))
    stars = [name.star for name in shorthands(calculator.arena.positions(rest)).values()]
    # A power of two stays remote when it is added to any of those nimbers.
    far_star = calculator.far_star((2 << max(stars).bit_length()) - 1)
    bound = calculator.add(far_star, calculator.shorthand(Shorthand(ups=1)))
    return all(calculator.at_most(g, bound) for g in (rest, calculator.negate(rest)))
