"""What the essays say of proof searches against the search that finishes."""

from fractions import Fraction
from functools import partial
from statistics import median

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases, to_genus
from cgtatlas.figures.claims.claim import Finding, Ledger
from cgtatlas.figures.claims.values import Ratio, above, share
from cgtatlas.figures.subjects.sylver.search.naming import PLAIN, STAND_INS, order_name
from cgtatlas.figures.subjects.sylver.search.reading import by_genus, by_position
from cgtatlas.figures.subjects.sylver.search.terms import CLOSURES
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()
_TERMS = f"A proof search asks whether the mover can win within d plies. {CLOSURES}"
_TOLD_IS_CHEAPER = "told_depth < finishing"
_ALWAYS_CHEAPER = f"{_TOLD_IS_CHEAPER} and plain_told_depth < plain_finishing"


def _costs(tables: Tables, order: str = PLAIN) -> Cases:
    return to_genus(by_position(tables, order), 20, "sylver_search")


def _count(tables: Tables, order: str, query: str) -> int:
    return len(_costs(tables, order).within.query(query))


def _medians(tables: Tables, search: str) -> Cases:
    rows = by_genus(tables, "median_ratio", "search", move_order=PLAIN)
    rows["ratio"] = rows[search].astype(object).map(Ratio)
    rows["two_before"] = rows.ratio.shift(2, fill_value=0)
    return to_genus(rows[rows.genus >= 8], 20, "sylver_search")


def _price(search: str, tables: Tables) -> Finding:
    medians = _medians(tables, search)
    least = medians.within.sort_values("ratio", kind="stable").iloc[0]
    further = medians.further("ratio <= 1", "the median is {ratio} at genus {genus}")
    return Finding((medians.within.ratio.iloc[-1], least.ratio, least.genus), further)


def _saving(tables: Tables, search: str) -> Fraction:
    rows = _costs(tables).within.query("genus == 20")
    return share(1 - median(map(share, rows[search], rows.fresh_depths)))


def _both_save_more(tables: Tables) -> list[object]:
    both, mover = _saving(tables, "both_bounds"), _saving(tables, "mover_bounds")
    return [both > mover, both, mover]


def _came_fifth(tables: Tables) -> Finding:
    told = {"move_order": PLAIN, "search": "told_depth"}
    places = tables.frame("sylver_search_costs", ["position", "root_moves_tried"], told)
    cases = Cases(_costs(tables).within.query(_TOLD_IS_CHEAPER).merge(places, on="position"))
    return cases.exceptions("root_moves_tried != 5", "in {name} it has place {root_moves_tried}")


def _largest_first(tables: Tables) -> list[int]:
    return [_count(tables, "largest_first", query) for query in (_TOLD_IS_CHEAPER, _ALWAYS_CHEAPER)]


claim = LEDGER.section("A different question at every depth", "sylver-proof-cost", _TERMS)
claim(
    "proofs-positions",
    "Sylver Coinage has 1,766 paired positions to genus 20.",
    {"positions": 1_766},
    lambda tables: len(_costs(tables).within),
    figure="sylver-exceptions",
)
_AT_ONE = {"differs": "At the start of the essay's range, the median proof costs just one search."}
for _search, _ratio, _proof, _notes in (
    ("fresh_depths", "18.7", "starts a new table at each depth", {}),
    ("mover_bounds", "9.7", "keeps its bounds for the mover", {}),
    ("both_bounds", "5.9", "keeps its bounds for both players", {}),
    ("told_depth", "2.9", "is told its depth", _AT_ONE),
):
    claim(
        f"proofs-{_search.replace('_', '-')}",
        f"A Sylver Coinage proof that {_proof} costs {_ratio} finishing searches at genus 20, and "
        "more than one at each genus from 8.",
        {"at genus 20": _ratio, "least": above(1), "genus of the least": None},
        partial(_price, _search),
        "The median ratio of closures in each genus, with the smallest move first.",
        **_notes,
    )
claim(
    "proofs-keeping-saves",
    "Keeping the mover's bounds makes a Sylver Coinage proof 41% cheaper at genus 20.",
    {"saving": "41%"},
    lambda tables: _saving(tables, "mover_bounds"),
    "The median position's saving on a new table at each depth, with the smallest move first.",
)
claim(
    "proofs-keeping-both-saves-more",
    "A Sylver Coinage proof saves more if it keeps the bounds of both players, not just the "
    "mover's.",
    {"saves more": True, "both kept": None, "mover kept": None},
    _both_save_more,
    "The median position's saving on a new table at each depth, at genus 20.",
)
claim(
    "proofs-never-cheaper",
    "A Sylver Coinage proof that deepens is never cheaper than the finishing search, whatever it "
    "keeps.",
    NO_EXCEPTION,
    lambda tables: _costs(tables).exceptions(
        "fresh_depths < finishing or mover_bounds < finishing or both_bounds < finishing",
        "a proof of {name} takes fewer than {finishing} closures",
    ),
    "With the smallest move first.",
)
claim(
    "proofs-price-grows",
    "A Sylver Coinage proof that keeps its table falls further behind the finishing search as the "
    "genus grows.",
    NO_EXCEPTION,
    lambda tables: _medians(tables, "mover_bounds").exceptions(
        "ratio <= two_before", "the median goes from {two_before} to {ratio} at genus {genus}"
    ),
    assumed="Odd and even genera differ, so the median ratio of each genus from 8 is compared with "
    "that of the genus two below. The proof keeps the mover's bounds.",
)
claim = LEDGER.section("The seven were the order", "sylver-exceptions", _TERMS)
claim(
    "proofs-seven-exceptions",
    "With the smallest move first, a Sylver Coinage proof that is told its depth beats the "
    "finishing search on 7 positions.",
    {"positions": 7},
    lambda tables: _count(tables, PLAIN, _TOLD_IS_CHEAPER),
)
claim(
    "proofs-winner-came-fifth",
    "In each of the 7 Sylver Coinage positions where a proof told its depth beats the finishing "
    "search, the winning move is the fifth smallest.",
    NO_EXCEPTION,
    _came_fifth,
    "The place of the proof's first move among all moves, struck ones included.",
    differs="In one of the seven, the winning move is the sixth smallest.",
)
claim(
    "proofs-largest-first",
    "With the largest move first, a Sylver Coinage proof told its depth beats the finishing search "
    "on 55 positions, none of them among the 7 of smallest first.",
    {"positions": 55, "among the seven": 0},
    _largest_first,
)
claim(
    "proofs-winners-first",
    "When both are given a winning move first, a Sylver Coinage proof told its depth never beats "
    "the finishing search.",
    NO_EXCEPTION,
    lambda tables: _costs(tables, "winners_first").exceptions(
        _TOLD_IS_CHEAPER, "on {name} it takes {told_depth} closures against {finishing}"
    ),
)
_OTHERS = ("largest_first", "winners_first", "odd_genus_paid", "random")
claim(
    "proofs-the-seven-vanish",
    "On the 7 Sylver Coinage positions where a proof told its depth is cheaper with the smallest "
    "move first, it is cheaper under none of four other orders.",
    dict.fromkeys(map(order_name, _OTHERS), 0),
    lambda tables: [_count(tables, order, _ALWAYS_CHEAPER) for order in _OTHERS],
    "Each value counts the positions that remain under one order.",
    assumed=f"The essay names two of its four orders. The last two are ours. {STAND_INS['random']}",
    differs="None remains under the two that the essay names, but some do under one of ours.",
)
