"""What the essay on Bouton's method says of Nim itself."""

from fractions import Fraction
from functools import partial

import pandas as pd

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases
from cgtatlas.figures.claims.claim import Headline, Ledger
from cgtatlas.figures.claims.values import about, ratio
from cgtatlas.figures.tables import Tables, require

LEDGER = Ledger()
_SET = (
    "Bouton's set has the positions whose heaps have a nim-sum of 0. In misère play that test is "
    "reversed where no heap is above 1. It is checked on the boxes of positions in `nim_closure`."
)


def _boxes(tables: Tables, is_misere: bool) -> pd.DataFrame:
    return tables.frame("nim_closure", where={"is_misere": is_misere}).astype({"heap_count": int})


def _failures(is_misere: bool, column: str, tables: Tables) -> list[int]:
    return Cases(_boxes(tables, is_misere)).totals(column, "ordered_positions")


def _lost_over_square(tables: Tables) -> list[Fraction | int]:
    boxes = _boxes(tables, is_misere=False).query("heap_count == 3")
    require(len(boxes), "a box of three heaps")
    lost, n = boxes.in_set.item(), boxes.max_heap.item() + 1
    return [ratio(lost, n * n), n, lost]


claim = LEDGER.section("The method proves nothing", "nim-columns", _SET)
_MISERE = {"section": "The convention, named", "figure": "nim-lost-triples"}
for _name, _play, _notes in (("normal", "normal", {}), ("misere", "misère", _MISERE)):
    for _id, _column, _property in (
        ("no-move-within", "with_move_inside", "no position of Bouton's set can move to another"),
        ("always-a-move-in", "without_move_in", "any position outside Bouton's set can enter it"),
    ):
        claim(
            f"nim-{_name}-{_id}",
            f"In {_play} Nim, {_property}.",
            {"exceptions": 0, "positions": None},
            partial(_failures, _name == "misere", _column),
            "The empty position, which has no move, is no exception.",
            **_notes,
        )
claim(
    "nim-empty-position",
    "In normal Nim, the empty position is in Bouton's set.",
    {"in the set": True},
    lambda tables: _boxes(tables, is_misere=False).has_empty_position.all(),
    section="The convention, named",
)
claim(
    "nim-lost-list-is-quadratic",
    "A list of Nim's lost positions with heaps up to n has about n² entries.",
    {"entries over n²": about(1, "about 1"), "n": None, "entries": None},
    _lost_over_square,
    "Heaps are below n, and each order of them counts.",
    section="What his description was",
    figure="nim-lost-triples",
    assumed="The essay does not say how many heaps. We take three.",
)
claim(
    "nim-misere-clause",
    "Misère play changes Nim's lost positions only where no heap is larger than 1.",
    NO_EXCEPTION,
    lambda tables: Cases(_boxes(tables, is_misere=True)).exceptions(
        "with_move_inside + without_move_in > 0 or has_empty_position"
        " or unlike_nim_sum != 2 ** heap_count",
        "the box of {heap_count} heaps up to {max_heap}",
    ),
    "In a box of k heaps, the set must pass both closure checks, and differ from the nim-sum test "
    "at 2^k positions, which is how many have only heaps of 0 and 1.",
    **_MISERE,
)


@LEDGER.headline
def positions_checked(tables: Tables) -> Headline:
    boxes = tables.frame("nim_closure")
    failures = (boxes.with_move_inside + boxes.without_move_in).sum()
    return Headline(
        f"{boxes.ordered_positions.sum():,}",
        f"checks of Bouton's closure properties in both kinds of Nim, with {failures:,} failures",
    )
