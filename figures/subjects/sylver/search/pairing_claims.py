"""What the essays say of irreducible positions and struck moves."""

import pandas as pd

from cgtatlas.figures.claim import Finding, Ledger
from cgtatlas.figures.subjects.sylver.search.ranges import CENSUS_GENUS, further, split
from cgtatlas.figures.subjects.sylver.search.reading import bracketed
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import percent

LEDGER = Ledger()
_IRREDUCIBLE = "A position is irreducible when 2·genus is F + 1 or F + 2."
_PAIRED = "The paired positions are the irreducible ones from genus 2."
_STRUCK = "A move is a gap above 1. It is struck when it leaves an irreducible position, bar ⟨2,3⟩."


def _census(tables: Tables) -> tuple[pd.DataFrame, pd.DataFrame]:
    return split(tables.frame("sylver_pairing_census"), CENSUS_GENUS, "the pairing census")


def _paired(tables: Tables) -> tuple[pd.DataFrame, pd.DataFrame]:
    columns = ["position", "genus", "outcome", "winning_moves", "moves_closing_frobenius"]
    return split(tables.frame("sylver_pairing_positions", columns), CENSUS_GENUS, "sylver_pairing")


@LEDGER.claim(
    "pairing-irreducible-lost",
    "To genus 16 there are 584 irreducible positions. One is lost, and it has genus 1.",
    published=(584, 1, 1),
    definition=f"{_IRREDUCIBLE} Their number, the lost among them, and the last genus with one.",
)
def irreducible_lost(tables: Tables) -> Finding:
    rows, past = _census(tables)
    last = max(rows.genus[rows.irreducible_lost > 0], default=0)
    lost = (f"genus {genus}" for genus in past.genus[past.irreducible_lost > 0])
    computed = (rows.irreducible.sum(), rows.irreducible_lost.sum(), last)
    return Finding(computed, further=further(past, lost))


@LEDGER.claim(
    "pairing-the-rest",
    "The other positions to genus 16 number 11,185, and 1,405 of them are lost.",
    published=(11_185, 1_405),
    definition=_IRREDUCIBLE,
)
def the_rest(tables: Tables) -> Finding:
    total = _census(tables)[0].sum()
    return Finding((total.positions - total.irreducible, total.lost - total.irreducible_lost))


@LEDGER.claim(
    "pairing-never-lost",
    "Of the 583 paired positions to genus 16, the mover loses none.",
    published=(583, 0),
    definition=f"{_PAIRED} Outcomes are by plain minimax.",
)
def never_lost(tables: Tables) -> Finding:
    rows, past = _paired(tables)
    lost = map(bracketed, past.position[past.outcome == "P"])
    return Finding((len(rows), (rows.outcome == "P").sum()), further=further(past, lost))


@LEDGER.claim(
    "pairing-closes-largest-gap",
    "Whatever is named in a paired position, its largest gap becomes a sum.",
    published="0 exceptions",
    definition=f"{_PAIRED} Every move of each, to genus 16.",
)
def closes_largest_gap(tables: Tables) -> Finding:
    rows, past = _paired(tables)
    within, later = (
        part.position[part.moves_closing_frobenius != part.genus - 1] for part in (rows, past)
    )
    return Finding(f"{len(within):,} exceptions", further=further(past, map(bracketed, later)))


@LEDGER.claim(
    "pairing-struck-moves",
    "To genus 16 there are 159,728 moves, and the pairing test strikes 27,215.",
    published=(159_728, 27_215),
    definition=_STRUCK,
)
def struck_moves(tables: Tables) -> Finding:
    total = _census(tables)[0].sum()
    return Finding((total.moves, total.struck_moves))


@LEDGER.claim(
    "pairing-no-winner-struck",
    "To genus 16 there are 21,234 winning moves, and the test strikes none.",
    published=(21_234, 0),
    definition=_STRUCK,
)
def no_winner_struck(tables: Tables) -> Finding:
    rows, past = _census(tables)
    both = (f"genus {genus}" for genus in past.genus[past.winning_struck_moves > 0])
    computed = (rows.winning_moves.sum(), rows.winning_struck_moves.sum())
    return Finding(computed, further=further(past, both))


@LEDGER.claim(
    "pairing-saves-a-quarter",
    "Striking moves is worth a quarter of a full search.",
    published="25%",
    definition="The share of closures that the finishing search saves on the same search with no "
    "move struck, smallest first, over the paired positions to genus 16. Further on, it holds "
    "while a genus saves a fifth or more.",
    expected="definition_unknown",
)
def saves_a_quarter(tables: Tables) -> Finding:
    summary = tables.frame("sylver_search_summary", where={"move_order": "smallest_first"})
    spent = summary.pivot(index="genus", columns="search", values="closures").reset_index()
    rows, past = split(spent, CENSUS_GENUS, "sylver_search")
    small = past[5 * past.finishing > 4 * past.full]
    savings = zip(small.genus, 1 - small.finishing / small.full, strict=True)
    return Finding(
        percent(1 - rows.finishing.sum() / rows.full.sum()),
        further=further(past, (f"genus {genus}: {percent(saved)}" for genus, saved in savings)),
    )


@LEDGER.claim(
    "pairing-formulas",
    "The best of nine formulas for the winning gap is right on 123 of the 583 paired positions.",
    published=123,
    definition="Our own nine, listed in sylver_pairing_descriptions. Further on, it holds while "
    "none names a winner on half of a genus.",
    expected="definition_unknown",
)
def formulas(tables: Tables) -> Finding:
    rows, past = split(tables.frame("sylver_pairing_descriptions"), CENSUS_GENUS, "sylver_pairing")
    wins = rows.groupby("formula").names_a_winner.sum()
    good = past[2 * past.names_a_winner >= past.positions]
    return Finding(
        f"{wins.max():,}, by {wins.idxmax()}; naming F wins on {wins['F']:,}",
        further=further(past, (f"genus {row.genus}: {row.formula}" for row in good.itertuples())),
    )


@LEDGER.claim(
    "pairing-one-winner",
    "Exactly one move wins on 367 of the paired positions to genus 16.",
    published=367,
    definition=_PAIRED,
)
def one_winner(tables: Tables) -> Finding:
    return Finding((_paired(tables)[0].winning_moves == 1).sum())


@LEDGER.claim(
    "pairing-naming-two",
    "While 3 is still a gap, naming 2 leaves a paired position and so loses.",
    published="0 exceptions",
    definition="Every position to genus 16 in which 2 and 3 are gaps: the move 2 is struck.",
)
def naming_two(tables: Tables) -> Finding:
    rows, past = _census(tables)
    missed = (f"genus {g}" for g in past.genus[past.two_struck != past.two_and_three_legal])
    exceptions = (rows.two_and_three_legal - rows.two_struck).sum()
    return Finding(f"{exceptions:,} exceptions", further=further(past, missed))
