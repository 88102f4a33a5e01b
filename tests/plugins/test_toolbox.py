"""The kernels that plugins may call, against their definitions."""

from functools import cache
from itertools import count

import pytest

from cgtatlas import InputError, toolbox


def mex(values):
    return next(n for n in count() if n not in values)


def test_octal_values_go_on_past_a_period():
    @cache
    def kayles(heap):
        splits = ((left, heap - n - left) for n in (1, 2) for left in range(heap - n + 1))
        return mex({kayles(a) ^ kayles(b) for a, b in splits})

    assert toolbox.octal_values("0.77", 400).tolist() == list(map(kayles, range(400)))
    assert toolbox.octal_values("Kayles", 1).tolist() == [0]


@pytest.mark.parametrize("heaps", [1, 5, 30, 300])
@pytest.mark.parametrize("moves", [(1, 2), (2, 4, 7), (1, 4, 10)])
def test_subtraction_values(moves, heaps):
    values = []
    for heap in range(heaps):
        values.append(mex({values[heap - move] for move in moves if move <= heap}))
    assert toolbox.subtraction_values(moves, heaps).tolist() == values


def test_wythoff_values():
    @cache
    def value(a, b):
        moves = [(a - n * x, b - n * y) for n in range(1, 12) for x, y in ((1, 0), (0, 1), (1, 1))]
        return mex({value(*move) for move in moves if min(move) >= 0})

    expected = [[value(a, b) for b in range(11)] for a in range(7)]
    assert toolbox.wythoff_values(7, 11).tolist() == expected


def test_sylver_positions_and_their_winning_moves():
    @cache
    def winning(gaps):
        def after(move):
            return frozenset(g for g in gaps if all(g - n in gaps for n in range(0, g + 1, move)))

        return {move for move in gaps - {1} if not winning(after(move))}

    def numbers(mask):
        return frozenset(n for n in range(64) if int(mask) >> n & 1)

    # OEIS A007323.
    assert [len(toolbox.sylver_gap_sets(genus)) for genus in range(1, 8)] == [
        1,
        2,
        4,
        7,
        12,
        23,
        39,
    ]
    positions = toolbox.sylver_gap_sets(7)
    found = map(numbers, toolbox.sylver_winning_moves(positions))
    assert list(found) == [winning(numbers(gaps)) for gaps in positions]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("octal_values", ("0.8", 5)),
        ("octal_values", ("0.7", 0)),
        ("subtraction_values", ([0], 5)),
        ("wythoff_values", (1, 10**6)),
        ("sylver_gap_sets", (32,)),
        ("sylver_winning_moves", ([0b10010],)),
        ("sylver_winning_moves", ([1 << 40 | 2],)),
        ("sylver_winning_moves", ([0],)),
    ],
)
def test_what_a_kernel_would_get_wrong_is_refused(name, arguments):
    with pytest.raises(InputError):
        getattr(toolbox, name)(*arguments)
