"""What the essays say of proof searches against the search that finishes."""

from fractions import Fraction
from functools import partial
from statistics import median

import pandas as pd

from cgtatlas.figures.claim import Finding, Ledger
from cgtatlas.figures.subjects.sylver.search.ranges import SEARCH_GENUS, further
from cgtatlas.figures.subjects.sylver.search.reading import bracketed
from cgtatlas.figures.subjects.sylver.search.search_reading import PLAIN, by_genus, by_position
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import percent
from cgtatlas.schemas.sylver.search.costs import DEEPENING

LEDGER = Ledger()
_RANGE = "Closures over the paired positions to genus 20"


def _medians(tables: Tables, search: str) -> tuple["pd.Series[float]", pd.DataFrame]:
    """The median ratio at every genus of the store, and the rows past the essays."""
    rows, past = by_genus(tables, "median_ratio", "search", move_order=PLAIN)
    texts = pd.concat([rows, past]).set_index("genus")[search]
    return texts.map(lambda text: float(Fraction(text))), past


def _exceptions(rows: pd.DataFrame) -> "pd.Index[str]":
    return rows.index[rows.told_depth < rows.finishing]


@LEDGER.claim(
    "proofs-positions",
    "There are 1,766 paired positions to genus 20.",
    published=1_766,
    definition="The irreducible positions of genus 2 to 20.",
)
def positions(tables: Tables) -> Finding:
    return Finding(len(by_position(tables, PLAIN)[0]))


def price(search: str, tables: Tables) -> Finding:
    ratios, past = _medians(tables, search)
    fallen = (f"genus {genus}" for genus in past.genus if ratios[genus] <= 1)
    return Finding(f"{ratios[SEARCH_GENUS]:.1f}", further=further(past, fallen))


for _search, _ratio, _proof in (
    ("fresh_depths", "18.7", "starts a new table at each depth"),
    ("mover_bounds", "9.7", "keeps its bounds for the mover"),
    ("both_bounds", "5.9", "keeps its bounds for both players"),
    ("told_depth", "2.9", "is told its depth"),
):
    LEDGER.claim(
        f"proofs-{_search.replace('_', '-')}",
        f"A proof that {_proof} costs {_ratio} finishing searches, and does not come down to one.",
        published=_ratio,
        definition=f"The median ratio of closures at genus 20, smallest first, for {_search}. "
        "Further on, it holds while the median stays above 1.",
    )(partial(price, _search))


def _median_saving(rows: pd.DataFrame, search: str) -> Fraction:
    return 1 - median(map(Fraction, rows[search].tolist(), rows.fresh_depths.tolist()))


@LEDGER.claim(
    "proofs-keeping-saves",
    "Keeping the mover's bounds makes a proof 41% cheaper at genus 20.",
    published="41%",
    definition="The median position's saving of mover_bounds on fresh_depths, smallest first.",
)
def keeping_saves(tables: Tables) -> Finding:
    rows, _ = by_position(tables, PLAIN)
    return Finding(percent(_median_saving(rows[rows.genus == SEARCH_GENUS], "mover_bounds"), 0))


@LEDGER.claim(
    "proofs-keeping-both-saves-more",
    "Keeping the opponent's bounds as well saves more.",
    published="more than the mover's alone",
    definition="The median position's saving on fresh_depths at genus 20, smallest first.",
)
def keeping_both_saves_more(tables: Tables) -> Finding:
    rows, past = by_position(tables, PLAIN)

    def savings(part: pd.DataFrame) -> tuple[Fraction, Fraction]:
        return _median_saving(part, "both_bounds"), _median_saving(part, "mover_bounds")

    both, mover = savings(rows[rows.genus == SEARCH_GENUS])
    later = {genus: savings(past[past.genus == genus]) for genus in past.genus.unique()}
    return Finding(
        f"{percent(both, 0)} against {percent(mover, 0)}",
        agrees=both > mover,
        further=further(past, (f"genus {g}" for g, (more, less) in later.items() if more <= less)),
    )


@LEDGER.claim(
    "proofs-never-cheaper",
    "A proof that deepens is never cheaper than the finishing search, whatever it keeps.",
    published=(0, 0, 0),
    definition=f"{_RANGE}, smallest first: where each of {', '.join(DEEPENING)} is cheaper.",
)
def never_cheaper(tables: Tables) -> Finding:
    rows, past = by_position(tables, PLAIN)
    cheaper = past.index[past[list(DEEPENING)].min(axis=1) < past.finishing]
    computed = [(rows[search] < rows.finishing).sum() for search in DEEPENING]
    return Finding(computed, further=further(past, map(bracketed, cheaper)))


@LEDGER.claim(
    "proofs-price-grows",
    "With its table kept, a proof falls further behind the finishing search as the genus grows.",
    published="rising",
    definition="The median ratio of mover_bounds, smallest first, from genus 8 to 20. Odd and even "
    "genera differ, so each is compared with the genus two below.",
)
def price_grows(tables: Tables) -> Finding:
    ratios, past = _medians(tables, "mover_bounds")
    falls = [genus for genus in ratios.index if genus >= 10 and ratios[genus] <= ratios[genus - 2]]
    return Finding(
        f"from {ratios[8]:.1f} to {ratios[SEARCH_GENUS]:.1f}",
        agrees=all(genus > SEARCH_GENUS for genus in falls),
        further=further(past, (f"genus {genus}" for genus in falls if genus > SEARCH_GENUS)),
    )


@LEDGER.claim(
    "proofs-seven-exceptions",
    "With the smallest move first, the told proof beats the finishing search on 7 positions.",
    published=7,
    definition=f"{_RANGE}.",
)
def seven_exceptions(tables: Tables) -> Finding:
    return Finding(len(_exceptions(by_position(tables, PLAIN)[0])))


@LEDGER.claim(
    "proofs-winner-came-fifth",
    "On each of those 7 positions, the winning move is the fifth smallest.",
    published="7 of 7",
    definition="The place of the told proof's first move among all moves, struck ones included.",
    expected="differs",
)
def winner_came_fifth(tables: Tables) -> Finding:
    rows, past = by_position(tables, PLAIN)
    columns = ["position", "root_moves_tried"]
    told = tables.frame(
        "sylver_search_costs", columns, {"move_order": PLAIN, "search": "told_depth"}
    )
    places = told.set_index("position").root_moves_tried

    def elsewhere(part: pd.DataFrame) -> list[str]:
        found = _exceptions(part)
        return [f"place {places[p]} in {bracketed(p)}" for p in found if places[p] != 5]

    count, others = len(_exceptions(rows)), elsewhere(rows)
    computed = [f"{count - len(others)} of {count}", *others]
    return Finding(computed, further=further(past, elsewhere(past)))


@LEDGER.claim(
    "proofs-largest-first",
    "With the largest move first there are 55 exceptions, and none of the 7 is among them.",
    published=(55, 0),
    definition=f"{_RANGE}. Further on, it holds while the two orders share no exception.",
)
def largest_first(tables: Tables) -> Finding:
    rows, past = by_position(tables, "largest_first")
    plain, plain_past = by_position(tables, PLAIN)
    shared = _exceptions(rows).intersection(_exceptions(plain))
    later = _exceptions(past).intersection(_exceptions(plain_past))
    computed = (len(_exceptions(rows)), len(shared))
    return Finding(computed, further=further(past, map(bracketed, later)))


@LEDGER.claim(
    "proofs-winners-first",
    "When both are given a winning move first, the told proof is cheaper on no position.",
    published=0,
    definition=f"{_RANGE}.",
)
def winners_first(tables: Tables) -> Finding:
    rows, past = by_position(tables, "winners_first")
    return Finding(len(_exceptions(rows)), further=further(past, map(bracketed, _exceptions(past))))


@LEDGER.claim(
    "proofs-the-seven-vanish",
    "None of the 7 exceptions remains under any of four other orders.",
    published=(0, 0, 0, 0),
    definition="How many remain under largest_first, winners_first, odd_genus_paid and random. "
    "The last two are our choice.",
    expected="definition_unknown",
)
def the_seven_vanish(tables: Tables) -> Finding:
    plain, past = by_position(tables, PLAIN)
    remaining = []
    later: dict[str, str] = {}
    for order in ("largest_first", "winners_first", "odd_genus_paid", "random"):
        rows, rows_past = by_position(tables, order)
        remaining.append(len(_exceptions(rows).intersection(_exceptions(plain))))
        later |= dict.fromkeys(_exceptions(rows_past), order)
    kept = (f"{bracketed(p)} under {later[p]}" for p in _exceptions(past) if p in later)
    return Finding(remaining, further=further(past, kept))
