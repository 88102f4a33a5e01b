import math

import numpy as np
import pytest

from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import Budget
from cgtatlas.sylver.unbounded.decide import Decision
from tests.sylver.solver import naive


def sweep_of(named, most_shapes=10**5):
    decision = Decision(Position.of(named), Budget(200))
    return decision, decision.search.new_sweep(decision.root, most_shapes, math.inf)


def recorded(named):
    decision, sweep = sweep_of(named)
    sweep.record = np.zeros((len(sweep.halves), 1), np.uint8)
    sweep.run(decision.search.finite.budget.steps + 10**7)
    return decision, sweep, np.unpackbits(sweep.record, axis=1, bitorder="little")


def position_at(sweep, shape, row):
    odd = [sweep.first + 2 * row + 2 * member for member in sweep.odd_sets[shape].tolist()]
    return [*sweep.nodes[sweep.halves[shape]].generators, *odd]


@pytest.mark.parametrize("named", [(8, 10, 12, 14), (8, 10, 22)])
def test_every_shape_in_every_row_agrees_with_minimax(named):
    _, sweep, lost = recorded(named)
    rows = min(sweep.row, 3 * sweep.nodes[0].frobenius)
    for shape, row in np.ndindex(len(lost), rows):
        gaps = frozenset(range(200)) - naive.sums(position_at(sweep, shape, row), 200)
        assert lost[shape, row] == naive.is_lost(gaps)
    assert lost[:, rows - 2 : rows].any()


@pytest.mark.parametrize("named", [(8, 30, 34, 52), (12, 16, 20, 22, 26, 30), (4, 142)])
def test_late_rows_agree_with_search(named):
    """Search knows nothing of shapes. Halves die in the first two, and the last has F > 64."""
    decision, sweep, lost = recorded(named)
    assert sweep.row > 80
    for shape, row in np.ndindex(len(lost), min(sweep.row, 150)):
        if row % 37 == shape % 37:
            position = Position.of(position_at(sweep, shape, row))
            assert lost[shape, row] == (decision.search.finite.winning_move(position) == 0)


@pytest.mark.parametrize(
    ("named", "period"),
    [
        # As in HooveSec/sylver-coinage and rudi-cilibrasi/sylver-coinage.
        ((8, 10, 12, 14), 8),
        ((8, 10, 22), 8),
        ((8, 12, 18, 22), 40),
        ((8, 12, 26, 30), 240),
        ((8, 12, 34, 38), 720),
    ],
)
def test_published_periods(named, period):
    _, sweep = sweep_of(named)
    assert sweep.run()
    assert (2 * sweep.period, sweep.nodes[0].winners) == (period, [])


def test_a_sweep_in_short_stretches_finds_the_same():
    decision, sweep = sweep_of([8, 30, 34])
    stretches = 1
    while not sweep.run(decision.search.finite.budget.steps + 5000):
        assert not decision.root.is_closed
        stretches += 1
    assert (decision.root.winners[0], decision.root.is_closed) == (49337, True)
    assert stretches > 100


def test_too_many_shapes_give_no_sweep():
    assert sweep_of([8, 30, 34], most_shapes=100)[1] is None
