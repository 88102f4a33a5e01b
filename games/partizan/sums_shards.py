"""Every sum of two values born by day 3."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cgtatlas.kernels.partizan import layout as at
from cgtatlas.kernels.partizan.probes import SMALL, SUMMANDS
from cgtatlas.kernels.partizan.richman import BULK_BITS
from cgtatlas.partizan import columns
from cgtatlas.partizan.adder import Day3Adder
from cgtatlas.partizan.arena import OUTCOMES
from cgtatlas.partizan.auction import auction_winner
from cgtatlas.partizan.components import component_values
from cgtatlas.partizan.names import names, print_order
from cgtatlas.schemas.partizan import sums as schema
from cgtatlas.schemas.partizan.values import AUCTION_WINNER
from cgtatlas.shard import ShardContext, ShardResult

_SHARES = 1 << BULK_BITS
_KINDS = (4, len(OUTCOMES), _SHARES, _SHARES, _SHARES, _SHARES)
"""Sums are tallied by the summands' day, the outcome, and four Richman values."""


def name_options(context: ShardContext) -> ShardResult:
    """The text of every form that is an option of some sum."""
    adder = Day3Adder()
    texts = names({form: adder.arena.options(form) for form in range(adder.shared)})
    birthdays = adder.arena.field(at.BIRTHDAY).tolist()
    ordered = sorted(texts, key=lambda form: print_order(birthdays[form], texts[form]))
    listed = [texts[form] for form in range(adder.shared)]
    arrays = {
        "ranks": np.argsort(ordered),
        "texts": np.frombuffer("\n".join(listed).encode(), "u1"),
    }
    return ShardResult(arrays=arrays)


def add_rows(context: ShardContext, start: int, stop: int) -> ShardResult:
    """G + H for the ids start ≤ G < stop and G ≤ H."""
    first, second = np.nonzero(np.arange(start, stop)[:, None] <= np.arange(SUMMANDS))
    first += start
    (texts,), (ranks,) = context.arrays("names", "texts"), context.arrays("names", "ranks")
    vocabulary = columns.Vocabulary(pa.array(texts.tobytes().decode().split("\n")), ranks)
    adder = Day3Adder(len(first), context.pause)
    arena, sums = adder.arena, adder.add(first, second)
    canonical = columns.richman_units(arena, sums)
    components = component_values(arena, first, second)
    table = schema.SUMS.from_columns(
        {
            "first_id": first,
            "second_id": second,
            "canonical": vocabulary.names(arena, sums),
            "birthday": arena.field(at.BIRTHDAY)[sums],
            "outcome": columns.outcome_texts(arena, sums),
            "richman_canonical": columns.fraction_texts(canonical),
            "richman_components": columns.fraction_texts(components),
        }
    )
    parts = columns.richman_units(arena, first), columns.richman_units(arena, second)
    day = np.where(second < SMALL, 2, 3)
    kinds = day, arena.outcomes(sums), np.minimum(*parts), np.maximum(*parts), canonical, components
    tally = np.column_stack(np.unique(np.ravel_multi_index(kinds, _KINDS), return_counts=True))
    return ShardResult(
        {schema.SUMS: table}, arrays={"tally": tally, **columns.identities(arena, sums)}
    )


def _text(units: int) -> str:
    return str(Fraction(units, _SHARES))


def _richman_pairs(tally: list[list[int]]) -> pa.Table:
    pairs: Counter[tuple[int, int, int]] = Counter()
    results: dict[tuple[int, int, int], set[tuple[int, int]]] = defaultdict(set)
    for born, _, low, high, canonical, components, count in tally:
        for day in range(born, 4):
            pairs[day, low, high] += count
            results[day, low, high].add((canonical, components))
    rows = []
    for (day, low, high), count in sorted(pairs.items()):
        row = {
            "day": day,
            "first_richman": _text(low),
            "second_richman": _text(high),
            "sums": count,
        }
        for place, form in enumerate(("canonical", "components")):
            found = sorted({result[place] for result in results[day, low, high]})
            row[f"richman_{form}_values"] = [_text(units) for units in found]
            row[f"is_{form}_fixed"] = len(found) == 1
        rows.append(row)
    return schema.RICHMAN_PAIRS.from_rows(rows)


def _auction(tally: list[list[int]]) -> pa.Table:
    winner = [auction_winner(Fraction(units, _SHARES)) for units in range(_SHARES)]
    counts: Counter[tuple[str, ...]] = Counter()
    for _, outcome, _, _, canonical, components, count in tally:
        counts[OUTCOMES[outcome], winner[canonical], winner[components]] += count
    cells = product(sorted(OUTCOMES), AUCTION_WINNER.choices, AUCTION_WINNER.choices)
    return schema.AUCTION.from_rows(
        dict(zip(schema.AUCTION.key, cell, strict=True)) | {"sums": counts[cell]} for cell in cells
    )


def _census(context: ShardContext) -> pa.Table:
    is_new, outcomes = columns.repeats(context, "sums") > 0, sorted(OUTCOMES)
    cells = np.concatenate(
        [
            part["birthday"].to_numpy() * len(outcomes)
            + pc.index_in(part["outcome"], pa.array(outcomes)).to_numpy()
            for part in context.parts("sums", schema.SUMS, schema.CENSUS.key)
        ]
    )
    sums = np.bincount(cells)
    met = np.flatnonzero(sums)
    return schema.CENSUS.from_columns(
        {
            "birthday": met // len(outcomes),
            "outcome": np.take(outcomes, met % len(outcomes)),
            "sums": sums[met],
            "value_count": np.bincount(cells[is_new])[met],
        }
    )


def summarise(context: ShardContext) -> ShardResult:
    kinds, counts = np.concatenate(context.arrays("sums", "tally")).T
    tally = np.column_stack([*np.unravel_index(kinds, _KINDS), counts]).tolist()
    return ShardResult(
        {
            schema.RICHMAN_PAIRS: _richman_pairs(tally),
            schema.AUCTION: _auction(tally),
            schema.CENSUS: _census(context),
        }
    )
