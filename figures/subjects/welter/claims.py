"""What the essays on Welter's game say."""

from fractions import Fraction
from functools import partial

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases, split
from cgtatlas.figures.claims.claim import Finding, Further, Headline, Ledger
from cgtatlas.figures.claims.values import Example, about, above, below, exactly, share
from cgtatlas.figures.subjects.welter.painting import Trie, parting_node
from cgtatlas.figures.subjects.welter.reading import (
    ESSAY_STRIPS,
    EXAMPLE,
    RULES,
    essay_rows,
    example,
    scores_of,
)
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()
_TERMS = (
    "The positions have 2 to 8 coins on 16, 14, 14, 12, 12, 11 and 11 squares, counted from 0; "
    "those strips are inferred from the essay's total. A pair of coins is worth (a XOR b) − 1, and "
    "an odd coin its square. Values are by mex."
)
_ALL, _NOT_ALL, _HALF = exactly(1, "all"), below(1, "all"), Fraction(1, 2)


def _cases(tables: Tables, name: str, **where: str) -> Cases:
    essay_rows(tables, name)
    rows = tables.frame(name, where=where).dropna()
    positions = rows.drop_duplicates(["coin_count", "top_square"]).positions.sum()
    is_within = rows.top_square < rows.coin_count.map(ESSAY_STRIPS)
    return split(rows, is_within, f"{positions:,} positions")


def _misread(reading: str, tables: Tables) -> Finding:
    cases = _cases(tables, "welter_readings", reading=reading)
    positions, read = cases.totals("positions", "read_correctly")
    sentence = "it fails for {coin_count} coins, with the highest on square {top_square}"
    further = cases.further("read_correctly < positions", sentence)
    return Finding((positions - read, positions), further)


def _by_parity(reading: str, tables: Tables) -> list[Fraction]:
    rows = _cases(tables, "welter_readings", reading=reading).within
    return list(scores_of(rows.assign(parity=rows.coin_count % 2), "parity"))


def _overall(cases: Cases, holds: bool, part: Fraction) -> Further | None:
    """For a statement about a share of all positions, and not about each."""
    example = None if holds else Example("over all stored positions it is {share}", {"share": part})
    return Further(cases.reach, example) if cases.reach else None


def _one_matching(tables: Tables) -> Finding:
    cases, stored = _cases(tables, "welter_census"), tables.frame("welter_census").dropna()
    wider = share(stored.with_one_matching.sum(), stored.positions.sum())
    within = share(*cases.totals("with_one_matching", "positions"))
    return Finding(within, _overall(cases, wider > _HALF, wider))


def _best_rival(tables: Tables) -> Finding:
    cases, rivals = _cases(tables, "welter_readings"), [r for r in RULES if r != "low_bits"]
    best = scores_of(cases.within)[rivals].sort_values()
    wider = max(scores_of(tables.frame("welter_readings"))[rivals])
    return Finding((best.iloc[-1], RULES[best.index[-1]]), _overall(cases, wider < _HALF, wider))


def _example_pairs(tables: Tables) -> list[str]:
    pairs = sorted(example(tables)[0], key=lambda pair: parting_node(*pair), reverse=True)
    return [f"{a} with {b}" for a, b in pairs]


def _odd_forks(tables: Tables) -> bool:
    partings = [parting_node(a, b) for a, b in example(tables)[0]]
    return sorted(partings) == sorted(Trie.of(EXAMPLE).odd_forks())


def _pair_values(tables: Tables) -> Finding:
    essay_rows(tables, "welter_census")
    where = {"coin_count": 2, "rank": range(120)}
    rows = tables.frame("welter_positions", ["squares", "grundy"], where)
    pairs = (squares.tolist() for squares in rows.squares)
    rows["flipped"] = [a ^ b ^ ((2 << parting_node(a, b)[0]) - 1) for a, b in pairs]
    return Cases(rows).exceptions("grundy != flipped", "coins on {squares} are worth {grundy}")


def _answered(tables: Tables) -> list[Fraction]:
    rows = essay_rows(tables, "welter_census")
    columns = "answered_in_pair", "paired_moves_from_lost"
    return [share(*Cases(part).totals(*columns)) for part in (rows, rows[rows.coin_count == 4])]


claim = LEDGER.section("The pairing the formula hides", "welter-readings", _TERMS)
_MISREAD = {"misread": 0, "positions": None}
claim(
    "welter-closed-form",
    "In Welter's game, an XOR over every two coins, with a parity term, is the value.",
    _MISREAD,
    partial(_misread, "closed_form"),
)
claim(
    "welter-some-matching",
    "In Welter's game, some matching of the coins gives the value of each position.",
    _MISREAD,
    partial(_misread, "any_matching"),
)
for _id, _reading, _needs in (
    ("parity-term", "closed_form_without_parity", "closed form needs one more term"),
    ("odd-coin", "low_bits_without_odd_coin", "matching needs the spare coin's own square"),
):
    claim(
        f"welter-{_id}",
        f"Welter's {_needs} just when the number of coins is odd.",
        {"read with an even count": _ALL, "read with an odd count": _NOT_ALL},
        partial(_by_parity, _reading),
        "The share of positions that are read correctly without it.",
    )
claim(
    "welter-four-readings",
    "Welter's closed form and a cancelling matching each account for the whole game. A strict "
    "mating does not, and nor does the closed form without its parity term.",
    {"closed form": _ALL, "matching": _ALL, "strict mating": _NOT_ALL, "no parity term": _NOT_ALL},
    lambda tables: scores_of(essay_rows(tables, "welter_readings"))[
        ["closed_form", "any_matching", "low_bits_without_odd_coin", "closed_form_without_parity"]
    ],
    assumed="The essay names these readings, with no definitions or figures. We take a strict "
    "mating to be the low-bit pairs without the odd coin, and a cancelling matching to be any.",
)
claim = LEDGER.section("The pairs are read from the bottom bits", "welter-rules", _TERMS)
claim(
    "welter-low-bits",
    "In Welter's game, pairing the coins that agree in the most low bits gives the value of all "
    "3,696 positions.",
    {"misread": 0, "positions": 3_696},
    partial(_misread, "low_bits"),
)
claim(
    "welter-usually-one-matching",
    "In Welter's game, usually just one matching of the coins gives the value.",
    {"positions with just one": above(_HALF, "half")},
    _one_matching,
    assumed="We take “usually” to mean in more than half of the positions.",
)
claim(
    "welter-rivals",
    "In Welter's game, no natural pairing rule but the one by low bits reads half of the "
    "positions.",
    {"best rival": below(_HALF, "half"), "its rule": None},
    _best_rival,
    assumed="The essay does not list its rules. We try seven, which `welter_readings` defines.",
)
claim(
    "welter-example-pairs",
    "In Welter's game, coins on 1, 2, 4, 7, 9 and 11 pair as 1 with 9, 7 with 11, and 2 with 4.",
    {"pairs": ["1 with 9", "7 with 11", "2 with 4"]},
    _example_pairs,
    "The pairs that share the most low bits come first.",
    figure="welter-trie",
)
claim(
    "welter-odd-forks",
    "For Welter's coins on 1, 2, 4, 7, 9 and 11, each node of the trie with an odd number of coins "
    "on both sides carries exactly one pair.",
    {"one pair at each": True},
    _odd_forks,
    "The trie reads the lowest bit first, and a pair belongs to the node where its coins part.",
    figure="welter-trie",
)
claim(
    "welter-pair-value",
    "In Welter's game, two coins are worth their XOR with the bits flipped up to the one where "
    "they part.",
    NO_EXCEPTION,
    _pair_values,
    figure="welter-trie",
)
claim(
    "welter-answered-in-pair",
    "From a lost position of Welter's game, two moves in five can be answered inside the moved "
    "coin's pair.",
    {"answered": about(Fraction(2, 5), "two in five"), "with four coins alone": None},
    _answered,
    "The moves of paired coins after which the mate can restore a value of 0.",
    figure="welter-answers",
    assumed="The essay names no pool for this figure. We take all of its 3,696 positions.",
    differs="Over all of them the share is lower, but four coins on 14 squares give the essay's "
    "figure exactly.",
)


@LEDGER.headline
def read_by_low_bits(tables: Tables) -> Headline:
    totals = tables.frame("welter_readings", where={"reading": "low_bits"})
    return Headline(
        f"{totals.read_correctly.sum():,} of {totals.positions.sum():,}",
        "Welter positions are read by the low-bit matching",
    )
