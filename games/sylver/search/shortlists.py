"""The shards of `sylver_shortlists`."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from cgtatlas.kernels.sylver.search.quantity_codes import QUANTITIES, SURVIVING_REPLIES
from cgtatlas.schemas.sylver.search.shortlists import CHANCE, MOVES, ORDERS, POSITIONS
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.search.positions import (
    Solved,
    bits_of,
    counts,
    irreducible_positions,
    position_name,
    solved,
)
from cgtatlas.sylver.search.quantities import measure

_LAST = 1 << 40


def _order_scores(known: Solved) -> Iterator[dict[str, Any]]:
    survives, wins = bits_of(known.survivors), bits_of(known.winners)
    has_one_winner = counts(known.winners) == 1
    for name, quantity in QUANTITIES.items():
        if not quantity.is_scan:
            continue
        values = measure(quantity.code, known.gaps, survives)
        for direction, signed in (("least", values), ("most", -values)):
            ranks = np.where(survives, 64 * signed + np.arange(64), _LAST)
            first_winner = np.where(wins, ranks, _LAST).min(axis=1, keepdims=True)
            places = (ranks <= first_winner).sum(axis=1)
            kept = ranks // 64 == ranks.min(axis=1, keepdims=True) // 64
            drops_all = ~(kept & wins).any(axis=1)
            yield {
                "quantity": name,
                "direction": direction,
                "winner_first": (places == 1).sum(),
                "winner_place_sum": places.sum(),
                "sieve_kept": kept.sum(),
                "sieve_drops_every_winner": drops_all.sum(),
                "sieve_drops_only_winner": (drops_all & has_one_winner).sum(),
            }


def _chance(known: Solved) -> dict[str, str]:
    sizes = Counter(
        zip(counts(known.winners).tolist(), counts(known.survivors).tolist(), strict=True)
    ).items()
    first = sum(times * Fraction(winners, size) for (winners, size), times in sizes)
    place = sum(times * Fraction(size + 1, winners + 1) for (winners, size), times in sizes)
    return {"expected_winner_first": str(first), "expected_winner_place_sum": str(place)}


def shortlists(context: ShardContext, genus: int) -> ShardResult:
    known = solved(irreducible_positions(genus), context.pause)
    names = [position_name(mask) for mask in known.gaps.tolist()]
    survives = bits_of(known.survivors)
    replies = measure(SURVIVING_REPLIES, known.gaps, survives)
    rows, numbers = np.nonzero(survives)
    positions = {
        "position": names,
        "genus": [genus] * len(names),
        "moves": counts(known.moves),
        "survivors": counts(known.survivors),
        "winning_moves": counts(known.winners),
        "unanswered_survivors": (survives & (replies == 0)).sum(axis=1),
        "proof_depth": known.proof_depth,
    }
    moves = {
        "position": [names[row] for row in rows.tolist()],
        "genus": np.full(len(rows), genus),
        "move": numbers,
        "is_winning": bits_of(known.winners)[survives],
        "surviving_replies": replies[survives],
    }
    whole = {"genus": genus, "positions": len(names)}
    return ShardResult(
        {
            POSITIONS: POSITIONS.from_columns(positions),
            MOVES: MOVES.from_columns(moves),
            ORDERS: ORDERS.from_rows(whole | scores for scores in _order_scores(known)),
            CHANCE: CHANCE.from_rows([whole | _chance(known)]),
        }
    )
