"""The exact tables of the values born by day 3."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pyarrow as pa

from cgtatlas.kernels.partizan import layout as at
from cgtatlas.partizan.arena import OUTCOMES, Arena, Ids
from cgtatlas.partizan.atomic_weight import atomic_weights
from cgtatlas.partizan.auction import Auction, auction_winner
from cgtatlas.partizan.calculator import Calculator
from cgtatlas.partizan.columns import fraction_texts, outcome_texts, richman_units
from cgtatlas.partizan.components import component_values
from cgtatlas.partizan.day3 import day3_arena, day3_order, listing
from cgtatlas.partizan.names import names
from cgtatlas.partizan.thermograph import thermographs
from cgtatlas.schemas.partizan import values as schema
from cgtatlas.shard import ShardContext, ShardResult


def _braces() -> list[str]:
    texts: list[str] = []
    for options in listing().positions.values():
        left, right = (",".join(texts[option] for option in side) for side in options)
        texts.append(f"{{{left}|{right}}}")
    return texts


def _levels(arena: Arena) -> Ids:
    order = day3_order(arena).T.copy()
    levels = np.full(len(order), -1)
    for value in np.argsort(order.sum(axis=1)):
        levels[value] = levels[order[value]].max() + 1
    return levels


def _atomic_weights(arena: Arena) -> list[str | None]:
    positions = listing().positions
    small = {game: positions[game] for game in positions if arena.has(at.IS_ALL_SMALL, game)}
    weights = atomic_weights(Calculator(arena), small, small)
    texts = names(arena.positions(*weights.values()))
    return [texts[weights[game]] if game in small else None for game in positions]


def _auction_table(outcomes: list[str], shares: list[Fraction]) -> pa.Table:
    rows = []
    for day in (2, 3):
        born = listing().born_by[day]
        counts = Counter(zip(outcomes[:born], map(auction_winner, shares[:born]), strict=True))
        rows += [
            {"day": day, "outcome": cell[0], "auction_winner": cell[1], "value_count": counts[cell]}
            for cell in product(sorted(OUTCOMES), schema.AUCTION_WINNER.choices)
        ]
    return schema.AUCTION.from_rows(rows)


def values(context: ShardContext) -> ShardResult:
    positions, texts = listing().positions, listing().names
    arena, auction, graphs = day3_arena(), Auction(positions), thermographs(positions, positions)
    ids = np.arange(len(positions))
    shares = [auction.richman_at(game) for game in positions]
    left_stops, right_stops = (arena.field(stop)[ids] for stop in (at.LEFT_STOP, at.RIGHT_STOP))
    outcomes = outcome_texts(arena, ids)
    table = schema.VALUES.from_columns(
        {
            "value_id": ids,
            "canonical": texts,
            "birthday": arena.field(at.BIRTHDAY)[ids],
            "outcome": outcomes,
            "richman": [str(share) for share in shares],
            "richman_decimal": [float(share) for share in shares],
            "first_bid": [str(auction.bid_at(game)) for game in positions],
            "auction_winner": [auction_winner(share) for share in shares],
            "left_stop": fraction_texts(left_stops, at.STOP_BITS),
            "right_stop": fraction_texts(right_stops, at.STOP_BITS),
            "temperature": [str(graph.temperature) for graph in graphs.values()],
            "mean": [str(graph.mean) for graph in graphs.values()],
            "is_number": arena.has(at.IS_NUMBER, ids),
            "is_infinitesimal": (left_stops == 0) & (right_stops == 0),
            "is_all_small": arena.has(at.IS_ALL_SMALL, ids),
            "atomic_weight": _atomic_weights(arena),
            "negative": [texts[game] for game in arena.negate(ids)],
            "level": _levels(arena),
            "left_options": [left for left, _ in positions.values()],
            "right_options": [right for _, right in positions.values()],
            "braces": _braces(),
        }
    )
    crossed = _auction_table(outcomes.to_pylist(), shares)
    return ShardResult({schema.VALUES: table, schema.AUCTION: crossed})


def order(context: ShardContext) -> ShardResult:
    arena, texts = day3_arena(), pa.array(listing().names)
    below = day3_order(arena)
    np.fill_diagonal(below, False)
    packed = np.packbits(below, axis=1)
    two_steps = np.array([np.bitwise_or.reduce(packed[row]) for row in below])
    covers = np.unpackbits(packed & ~two_steps, axis=1)
    shares = richman_units(arena, np.arange(len(below)))

    def pairs(relation: np.ndarray) -> dict[str, pa.Array]:
        lower, upper = np.nonzero(relation)
        return {"lower_id": pa.array(lower), "upper_id": pa.array(upper)}

    def named(ids: dict[str, pa.Array]) -> dict[str, pa.Array]:
        return ids | {end: texts.take(ids[f"{end}_id"]) for end in ("lower", "upper")}

    reversals = named(pairs(below & (shares[:, None] > shares)))
    for end in ("lower", "upper"):
        reversals[f"{end}_richman"] = fraction_texts(shares[reversals[f"{end}_id"].to_numpy()])
    return ShardResult(
        {
            schema.ORDER: schema.ORDER.from_columns(pairs(below)),
            schema.COVERS: schema.COVERS.from_columns(named(pairs(covers))),
            schema.REVERSALS: schema.REVERSALS.from_columns(reversals),
        }
    )


def day2_sums(context: ShardContext) -> ShardResult:
    arena, texts = day3_arena(), pa.array(listing().names)
    first, second = np.triu_indices(listing().born_by[2])
    sums = arena.add(first, second)
    named = names(arena.positions(*sums.tolist()))
    table = schema.DAY2_SUMS.from_columns(
        {
            "first_id": first,
            "second_id": second,
            "first": texts.take(first),
            "second": texts.take(second),
            "first_richman": fraction_texts(richman_units(arena, first)),
            "second_richman": fraction_texts(richman_units(arena, second)),
            "canonical": [named[game] for game in sums],
            "birthday": arena.field(at.BIRTHDAY)[sums],
            "outcome": outcome_texts(arena, sums),
            "richman_canonical": fraction_texts(richman_units(arena, sums)),
            "richman_components": fraction_texts(component_values(arena, first, second)),
        }
    )
    return ShardResult({schema.DAY2_SUMS: table})
