"""The shards of `sylver_pairing`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.sylver.search.quantity_codes import FROBENIUS_LEFT
from cgtatlas.schemas.sylver.search.pairing import CENSUS, DESCRIPTIONS, POSITIONS
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.search.positions import (
    all_positions,
    bits_of,
    counts,
    irreducible_positions,
    numbers_in,
    position_name,
    solved,
)
from cgtatlas.sylver.search.quantities import measure


class Shape(NamedTuple):
    gaps: list[int]
    frobenius: int
    multiplicity: int


FORMULAS: dict[str, Callable[[Shape], int]] = {
    "F": lambda shape: shape.frobenius,
    "second largest gap": lambda shape: shape.gaps[-2],
    "F - m": lambda shape: shape.frobenius - shape.multiplicity,
    "floor(F/2)": lambda shape: shape.frobenius // 2,
    "genus": lambda shape: len(shape.gaps),
    "median gap": lambda shape: shape.gaps[len(shape.gaps) // 2],
    "m - 1": lambda shape: shape.multiplicity - 1,
    "m + 1": lambda shape: shape.multiplicity + 1,
    "floor(m/2)": lambda shape: shape.multiplicity // 2,
}


def census(context: ShardContext, genus: int) -> ShardResult:
    known = solved(all_positions(genus), context.pause)
    is_lost = known.winners == 0
    # No gap is above 2·genus - 1, so this asks whether F is one of the two largest possible.
    is_irreducible = known.gaps >> (2 * genus - 2) != 0
    has_two_and_three = known.gaps & 0b1100 == 0b1100
    row = {
        "genus": genus,
        "positions": len(known.gaps),
        "lost": is_lost.sum(),
        "irreducible": is_irreducible.sum(),
        "irreducible_lost": (is_irreducible & is_lost).sum(),
        "moves": counts(known.moves).sum(),
        "struck_moves": counts(known.struck).sum(),
        "winning_moves": counts(known.winners).sum(),
        "winning_struck_moves": counts(known.winners & known.struck).sum(),
        "two_and_three_legal": has_two_and_three.sum(),
        "two_struck": np.count_nonzero(known.struck[has_two_and_three] & 0b100),
    }
    return ShardResult({CENSUS: CENSUS.from_rows([row])})


def _shape(mask: int) -> Shape:
    members = ~mask & ~1
    return Shape(numbers_in(mask), mask.bit_length() - 1, (members & -members).bit_length() - 1)


def paired(context: ShardContext, genus: int) -> ShardResult:
    known = solved(irreducible_positions(genus), context.pause)
    masks = known.gaps.tolist()
    shapes = [_shape(mask) for mask in masks]
    winners = [numbers_in(mask) for mask in known.winners.tolist()]
    frobenius = np.array([shape.frobenius for shape in shapes])
    is_move = bits_of(known.moves)
    closes = measure(FROBENIUS_LEFT, known.gaps, is_move) < frobenius[:, None]
    positions = {
        "position": [position_name(mask) for mask in masks],
        "genus": [genus] * len(masks),
        "multiplicity": [shape.multiplicity for shape in shapes],
        "frobenius": frobenius,
        "is_symmetric": frobenius % 2 == 1,
        "outcome": ["N" if moves else "P" for moves in winners],
        "gaps": [shape.gaps for shape in shapes],
        "struck": [numbers_in(mask) for mask in known.struck.tolist()],
        "winners": winners,
        "winning_moves": counts(known.winners),
        "moves_closing_frobenius": (closes & is_move).sum(axis=1),
    }
    descriptions = []
    for formula, name_gap in FORMULAS.items():
        named = np.array([name_gap(shape) for shape in shapes])
        descriptions.append(
            {
                "genus": genus,
                "formula": formula,
                "positions": len(masks),
                "names_a_move": (known.moves >> named & 1).sum(),
                "names_a_winner": (known.winners >> named & 1).sum(),
            }
        )
    return ShardResult(
        {
            POSITIONS: POSITIONS.from_columns(positions),
            DESCRIPTIONS: DESCRIPTIONS.from_rows(descriptions),
        }
    )
