"""Random values born on day 4: two random antichains of day 3, simplified."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np
import pyarrow as pa

from cgtatlas.kernels.partizan import layout as at
from cgtatlas.kernels.partizan.antichains import draw_antichains
from cgtatlas.partizan import columns
from cgtatlas.partizan.arena import OUTCOMES, Arena, Forms
from cgtatlas.partizan.auction import auction_winner
from cgtatlas.partizan.chance import mean_interval, stream, wilson_interval
from cgtatlas.partizan.day3 import day3_arena, day3_order, listing
from cgtatlas.schemas.partizan import day4 as schema
from cgtatlas.schemas.partizan.values import AUCTION_WINNER
from cgtatlas.shard import ShardContext, ShardResult

_FLAGS = ("is_number", "is_infinitesimal", "is_all_small")
_FORMS_AT_ONCE = 4096
_TALLIED = ("outcome", "richman", *_FLAGS)
_RICHMAN_STEPS = 32
"""A Richman value of day 4 is a multiple of 1/32."""


def random_forms(arena: Arena, bits: np.random.PCG64, max_options: int) -> Iterator[Forms]:
    """Batches of pairs of random antichains, without end."""
    order = day3_order(arena)
    unrelated = np.zeros((len(order) + 1, -(-len(order) // 64) * 64), np.bool_)
    unrelated[:-1, : len(order)] = ~(order | order.T)
    unrelated[-1, : len(order)] = True
    rows = np.packbits(unrelated, axis=1, bitorder="little").view("<i8")
    sides = 2 * _FORMS_AT_ONCE
    while True:
        randoms = (bits.random_raw(sides * (max_options + 1)) >> np.uint64(1)).view(np.int64)
        forms = Forms(np.zeros(sides + 1, np.int64), np.zeros(sides * max_options, np.int64))
        draw_antichains(rows.ravel(), rows[0].copy(), randoms, *forms)
        yield forms


def draw(context: ShardContext, seed: int, first: int, count: int, max_options: int) -> ShardResult:
    """Most forms simplify to an older value, half of them to 0. Those are passed over.

    A shorter run of draws from the same `first` is the start of a longer one.
    """
    arena = day3_arena(count + _FORMS_AT_ONCE)
    batches = random_forms(arena, stream(seed, "antichains", first), max_options)
    tried = np.zeros(0, np.int64)
    while len(kept := np.flatnonzero(tried >= len(listing().names))[:count]) < count:
        context.pause()
        tried = np.concatenate([tried, arena.simplify(next(batches), are_antichains=True)])
    values = tried[kept]
    vocabulary = columns.Vocabulary(pa.array(listing().names), np.arange(len(listing().names)))
    left_stops, right_stops = (arena.field(stop)[values] for stop in (at.LEFT_STOP, at.RIGHT_STOP))
    table = schema.SAMPLE.from_columns(
        {
            "draw": np.arange(first, first + count),
            "canonical": vocabulary.names(arena, values),
            "birthday": arena.field(at.BIRTHDAY)[values],
            "outcome": columns.outcome_texts(arena, values),
            "richman": columns.fraction_texts(columns.richman_units(arena, values)),
            "left_stop": columns.fraction_texts(left_stops, at.STOP_BITS),
            "right_stop": columns.fraction_texts(right_stops, at.STOP_BITS),
            "is_number": arena.has(at.IS_NUMBER, values),
            "is_infinitesimal": (left_stops == 0) & (right_stops == 0),
            "is_all_small": arena.has(at.IS_ALL_SMALL, values),
        }
    )
    tally = table.group_by(_TALLIED, use_threads=False).aggregate([([], "count_all")])
    facts = {
        "tally": [[row[name] for name in (*_TALLIED, "count_all")] for row in tally.to_pylist()],
        "forms_tried": int(kept[-1]) + 1,
    }
    return ShardResult({schema.SAMPLE: table}, facts, columns.identities(arena, values))


def _hits(context: ShardContext) -> Counter[tuple[str, str]]:
    """How often each quantity took each of its categories, with 0 for those never seen."""
    categories: dict[str, Iterable[object]] = {
        "outcome": sorted(OUTCOMES),
        "richman": [Fraction(step, _RICHMAN_STEPS) for step in range(1, _RICHMAN_STEPS)],
        "auction_winner": AUCTION_WINNER.choices,
        **dict.fromkeys((*_FLAGS, "is_contradiction"), ("true",)),
    }
    hits = Counter({(name, str(c)): 0 for name, choices in categories.items() for c in choices})
    for facts in context.facts("draws"):
        for *cells, count in facts["tally"]:
            row = dict(zip(_TALLIED, cells, strict=True))
            row["auction_winner"] = auction_winner(Fraction(row["richman"]))
            row["is_contradiction"] = {row["outcome"], row["auction_winner"]} == {"L", "R"}
            for name, cell in row.items():
                if cell is not False:
                    hits[name, "true" if cell is True else str(cell)] += count
    return hits


def _estimates(hits: Counter[tuple[str, str]], draws: int) -> pa.Table:
    rows: list[tuple[Any, ...]] = [
        (*key, draws, count, count / draws, *wilson_interval(count, draws))
        for key, count in hits.items()
    ]
    shares = {Fraction(text): count for (name, text), count in hits.items() if name == "richman"}
    mean = Fraction(sum(share * count for share, count in shares.items()), draws)
    variance = sum((share - mean) ** 2 * count for share, count in shares.items()) / draws
    interval = mean_interval(float(mean), float(variance), draws)
    rows.append(("richman", "mean", draws, None, float(mean), *interval))
    fields = [column.name for column in schema.ESTIMATES.columns]
    return schema.ESTIMATES.from_rows(dict(zip(fields, row, strict=True)) for row in rows)


def estimate(context: ShardContext, seed: int, max_options: int) -> ShardResult:
    repeats = columns.repeats(context, "draws")
    place = int(repeats.argmax())
    for part in context.parts("draws", schema.SAMPLE, ["canonical"]):
        if place < len(part):
            break
        place -= len(part)
    summary = {
        "seed": seed,
        "max_options": max_options,
        "forms_tried": sum(facts["forms_tried"] for facts in context.facts("draws")),
        "draws": len(repeats),
        "value_count": np.count_nonzero(repeats),
        "commonest": part["canonical"][place].as_py(),
        "commonest_draws": repeats.max(),
    }
    return ShardResult(
        {
            schema.ESTIMATES: _estimates(_hits(context), len(repeats)),
            schema.SUMMARY: schema.SUMMARY.from_rows([summary]),
        }
    )
