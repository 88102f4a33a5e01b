"""What the essays say of irreducible positions and struck moves."""

from fractions import Fraction

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases, to_genus
from cgtatlas.figures.claims.claim import Finding, Ledger
from cgtatlas.figures.claims.values import about, share
from cgtatlas.figures.subjects.sylver.search.naming import PLAIN, formula_name
from cgtatlas.figures.subjects.sylver.search.reading import bracketed, by_genus
from cgtatlas.figures.subjects.sylver.search.terms import PAIRED, STRUCK
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()


def _census(tables: Tables) -> Cases:
    rows = tables.frame("sylver_pairing_census")
    rows["rest"] = rows.positions - rows.irreducible
    rows["rest_lost"] = rows.lost - rows.irreducible_lost
    return to_genus(rows, 16, "sylver_pairing")


def _paired(tables: Tables) -> Cases:
    columns = ["position", "genus", "outcome", "winning_moves", "moves_closing_frobenius"]
    rows = tables.frame("sylver_pairing_positions", columns)
    return to_genus(rows.assign(position=rows.position.map(bracketed)), 16, "sylver_pairing")


def _irreducible(tables: Tables) -> Finding:
    census = _census(tables)
    genera = census.within.query("irreducible_lost > 0").genus
    further = census.further("irreducible_lost > 0", "genus {genus} has a lost one")
    return Finding([*census.totals("irreducible", "irreducible_lost"), genera], further)


def _never_lost(tables: Tables) -> Finding:
    paired = _paired(tables)
    further = paired.further("outcome == 'P'", "{position} is lost")
    return Finding((len(paired.within), (paired.within.outcome == "P").sum()), further)


def _winners_struck(tables: Tables) -> Finding:
    census = _census(tables)
    further = census.further(
        "winning_struck_moves > 0", "a winning move is struck at genus {genus}"
    )
    return Finding(census.totals("winning_moves", "winning_struck_moves"), further)


def _saving(tables: Tables) -> Fraction:
    spent = to_genus(by_genus(tables, "closures", "search", move_order=PLAIN), 16, "sylver_search")
    full, finishing = spent.totals("full", "finishing")
    return share(full - finishing, full)


def _formulas(tables: Tables) -> list[object]:
    rows = to_genus(tables.frame("sylver_pairing_descriptions"), 16, "sylver_pairing").within
    wins = rows.groupby("formula").names_a_winner.sum()
    return [wins.max(), formula_name(wins.idxmax()), wins["F"]]


claim = LEDGER.section("Every move closes the largest gap", "sylver-irreducible", PAIRED)
claim(
    "pairing-irreducible-lost",
    "Sylver Coinage has 584 irreducible positions to genus 16. One is lost, and it has genus 1.",
    {"irreducible": 584, "lost": 1, "its genus": [1]},
    _irreducible,
)
claim(
    "pairing-the-rest",
    "To genus 16, 11,185 Sylver Coinage positions are not irreducible, and 1,405 of them are lost.",
    {"positions": 11_185, "lost": 1_405},
    lambda tables: _census(tables).totals("rest", "rest_lost"),
)
claim(
    "pairing-never-lost",
    "The player to move loses none of the 583 paired Sylver Coinage positions to genus 16.",
    {"positions": 583, "lost": 0},
    _never_lost,
    "Outcomes are by plain minimax.",
)
claim(
    "pairing-closes-largest-gap",
    "Whatever is named in a paired Sylver Coinage position, its largest gap becomes a sum.",
    NO_EXCEPTION,
    lambda tables: _paired(tables).exceptions(
        "moves_closing_frobenius != genus - 1", "a move in {position} leaves its largest gap open"
    ),
    "Every move of each position to genus 16.",
)
claim = LEDGER.section(
    "The pairing removes moves it cannot name", "sylver-struck-by-genus", f"{STRUCK} {PAIRED}"
)
claim(
    "pairing-struck-moves",
    "Of the 159,728 Sylver Coinage moves to genus 16, the pairing test strikes off 27,215.",
    {"moves": 159_728, "struck": 27_215},
    lambda tables: _census(tables).totals("moves", "struck_moves"),
)
claim(
    "pairing-no-winner-struck",
    "The pairing test strikes off none of the 21,234 winning Sylver Coinage moves to genus 16.",
    {"winning moves": 21_234, "struck": 0},
    _winners_struck,
)
claim(
    "pairing-saves-a-quarter",
    "Skipping the struck moves saves a quarter of a full search of Sylver Coinage.",
    {"saving": about(Fraction(1, 4), "a quarter")},
    _saving,
    assumed="The essay does not define its search. We count the moves tried in solving each paired "
    "position to genus 16, smallest move first, with and without skipping.",
    differs="Our search saves nearer to a fifth.",
)
claim(
    "pairing-formulas",
    "The best of nine formulas for a winning move is right on 123 of the 583 paired Sylver "
    "Coinage positions to genus 16.",
    {"best score": 123, "best formula": None, "score of F": None},
    _formulas,
    "m is the least number named.",
    figure="sylver-winning-gap",
    assumed="The essay does not list its formulas. Ours are in `sylver_pairing_descriptions`.",
    differs="Naming F gives the essay's score, but another of our formulas does better.",
)
claim(
    "pairing-one-winner",
    "Exactly one move wins in 367 of the paired Sylver Coinage positions to genus 16.",
    {"positions": 367},
    lambda tables: (_paired(tables).within.winning_moves == 1).sum(),
    figure="sylver-winning-gap",
)
claim(
    "pairing-naming-two",
    "In Sylver Coinage, naming 2 while 3 is still a gap leaves a paired position, and so loses.",
    NO_EXCEPTION,
    lambda tables: _census(tables).exceptions(
        "two_struck != two_and_three_legal", "the move 2 survives in a position of genus {genus}"
    ),
    "Each genus to 16 is a case, with all of its positions in which 2 and 3 are gaps.",
    section="Start at four",
    figure="sylver-struck-example",
)
