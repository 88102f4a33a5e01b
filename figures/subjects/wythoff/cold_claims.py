"""What the essay on Wythoff's game says of the cold pairs."""

from fractions import Fraction
from functools import partial

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases
from cgtatlas.figures.claims.claim import Finding, Headline, Ledger
from cgtatlas.figures.claims.values import above, exactly, ratio
from cgtatlas.figures.subjects.wythoff.reading import COLD, first_pairs, unused
from cgtatlas.figures.tables import Tables, require
from cgtatlas.wythoff.constants import Constant

LEDGER = Ledger()
_THOUSAND = "The first 1,000 pairs are the cases."


def _pairs(tables: Tables, way: str, fails: str) -> Finding:
    columns = ["pair", "smaller", "larger", f"{way}_smaller", f"{way}_larger"]
    past = tables.pieces("wythoff_cold", columns, "pair>1000")
    cases = Cases(first_pairs(tables, 1000), past, f"pair {tables.rows('wythoff_cold') - 1:,}")
    return cases.exceptions(fails, "it fails at pair {pair}")


def _same_pairs(way: str, tables: Tables) -> Finding:
    return _pairs(tables, way, f"{way}_smaller != smaller or {way}_larger != larger")


def _partition(tables: Tables) -> Finding:
    checks = tables.frame("wythoff_partition")
    cases = Cases(checks.query("pairs == 10"), [checks], f"{checks.pairs.max():,} pairs")
    further = cases.further("missing_to_smaller + repeated > 0", "it fails with {pairs} pairs")
    return Finding(cases.totals("smaller", "missing_to_smaller", "repeated"), further)


def _densities(tables: Tables) -> list[Fraction]:
    pairs = first_pairs(tables, 10_000)
    counts = [(pairs[heap] <= 10_000).sum() for heap in ("greedy_smaller", "greedy_larger")]
    return [ratio(count, 10_000) for count in (*counts, sum(counts))]


def _slopes(tables: Tables) -> list[Fraction]:
    """Of the ray above the diagonal, and of its mirror image."""
    far = first_pairs(tables, 10_000).iloc[-1]
    return [ratio(far.larger, far.smaller), ratio(far.greedy_smaller, far.greedy_larger)]


def _periods(tables: Tables) -> list[int]:
    steps = first_pairs(tables, 10_000).smaller.diff().to_numpy()[5000:]
    return [period for period in range(1, 1001) if (steps[period:] == steps[:-period]).all()][:1]


def _wrong_constants(tables: Tables) -> Finding:
    zeros = first_pairs(tables, 1000).dropna(subset="table_smaller").table_smaller.tolist()
    rivals = tables.frame("wythoff_constants", where=[("first_wrong_pair", "<=", len(zeros))])
    require(len(rivals), "a constant to try")
    constants = map(Constant.parse, rivals.constant)
    rivals["is_caught"] = [
        any(constant.floor_multiple(n) != zero for n, zero in enumerate(zeros, 1))
        for constant in constants
    ]
    return Cases(rivals).exceptions("not is_caught", "every pair of {constant} is cold")


def _doubles(tables: Tables) -> list[object]:
    first = tables.frame("wythoff_doubles").iloc[0]
    return [first.wrong_heap != first.right_heap, first.first_wrong_pair]


claim = LEDGER.section("The older argument, which is about counting", "wythoff-partition", COLD)
claim(
    "wythoff-greedy",
    "Each cold pair of Wythoff's game starts at the least number that no earlier pair has used.",
    NO_EXCEPTION,
    partial(_same_pairs, "greedy"),
    f"That construction must give ⌊nφ⌋ and ⌊nφ²⌋. {_THOUSAND}",
)
claim(
    "wythoff-difference",
    "The heaps of Wythoff's cold pair n differ by n, so no two pairs share a diagonal.",
    NO_EXCEPTION,
    lambda tables: _pairs(tables, "zeckendorf", "zeckendorf_larger - zeckendorf_smaller != pair"),
    f"The pairs are found from their Fibonacci digits, which does not assume it. {_THOUSAND}",
    figure="wythoff-board",
)
claim = LEDGER.section("The partition, checked", "wythoff-partition", COLD)
claim(
    "wythoff-first-ten",
    "The first ten cold pairs of Wythoff's game run from (1, 2) to (16, 26).",
    {
        "smaller heaps": [1, 3, 4, 6, 8, 9, 11, 12, 14, 16],
        "larger heaps": [2, 5, 7, 10, 13, 15, 18, 20, 23, 26],
    },
    lambda tables: [first_pairs(tables, 10)[heap] for heap in ("table_smaller", "table_larger")],
    "The zeros of the Grundy table above its diagonal.",
)
claim(
    "wythoff-partition",
    "The first ten cold pairs of Wythoff's game use each number from 1 to 16 exactly once.",
    {"last smaller heap": 16, "missing": 0, "repeated": 0},
    _partition,
)
claim(
    "wythoff-wrong-bound",
    "Checked to 26, the first ten cold pairs of Wythoff's game seem to leave out 17, 19, 21 and "
    "more.",
    {"last larger heap": 26, "first left out": [17, 19, 21]},
    lambda tables: ((pairs := first_pairs(tables, 10)).larger.max(), unused(pairs)[:3]),
)
claim(
    "wythoff-densities",
    "The smaller and the larger heaps of Wythoff's cold pairs have densities 0.618 and 0.382, "
    "which add to 1.",
    {"smaller": "0.618", "larger": "0.382", "sum": exactly(1, "exactly 1")},
    _densities,
    "The share of the numbers 1 to 10,000 in each sequence, as the greedy construction gives it.",
    section="One number that is worth stating",
)
claim = LEDGER.section("What the picture cannot show", "wythoff-board", COLD)
claim(
    "wythoff-slopes",
    "The two rays of cold squares in Wythoff's game have slopes φ and φ².",
    {"one ray": "1.618", "the other": "2.618"},
    _slopes,
    "The second heap over the first, at pair 10,000 and at its mirror image. φ and φ² are written "
    "as decimals.",
    differs="The rays are mirror images, so their slopes are φ and 1/φ. It is the two heaps that "
    "grow with n at the rates φ and φ².",
)
claim(
    "wythoff-rays-never-repeat",
    "The pattern of cold squares along a ray of Wythoff's game never repeats.",
    {"period": []},
    _periods,
    "The steps from one smaller heap to the next, over pairs 5,000 to 10,000, are tried against "
    "every period up to 1,000.",
)
claim(
    "wythoff-wrong-constants",
    "In Wythoff's formula, any constant other than φ is caught out by a pair that is not cold.",
    NO_EXCEPTION,
    _wrong_constants,
    "Each constant's pairs are worked out afresh, and held against the zeros of the Grundy table.",
    figure="wythoff-constants",
    assumed="The essay does not list its constants. We take those of `wythoff_constants` that "
    "should fail within the table and its first 1,000 pairs.",
)
claim(
    "wythoff-doubles",
    "Computed in doubles, Wythoff's ⌊nφ⌋ goes wrong in the end, but not within the essay's range.",
    {"goes wrong": True, "first wrong n": above(10, "its ten pairs")},
    _doubles,
    "Every n is tried, until floor(n * phi) differs from the exact value.",
    section="Where the model stops",
    figure="wythoff-constants",
)
claim(
    "wythoff-zeckendorf",
    "In Fibonacci base, the smaller heap of a cold Wythoff pair ends in an even number of zeros, "
    "and the larger is that numeral with a zero added.",
    NO_EXCEPTION,
    partial(_same_pairs, "zeckendorf"),
    f"The nth such numeral and its shift must be ⌊nφ⌋ and ⌊nφ²⌋. {_THOUSAND}",
    section="Where the ladder goes next",
    figure="wythoff-zeckendorf",
)


@LEDGER.headline
def doubles_fail(tables: Tables) -> Headline:
    first = tables.frame("wythoff_doubles").first_wrong_pair.min()
    return Headline(f"{first:,}", "is the first Wythoff pair that double precision gets wrong")
