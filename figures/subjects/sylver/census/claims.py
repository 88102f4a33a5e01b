"""What the essays say of the census by genus."""

from fractions import Fraction

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases, shares, to_genus
from cgtatlas.figures.claims.claim import Finding, Headline, Ledger
from cgtatlas.figures.claims.values import at_least, at_most, exactly
from cgtatlas.figures.tables import Tables, require

LEDGER = Ledger()
_TERMS = (
    "The genus counts the numbers that can still be named. A position is lost if the player to "
    "move loses, and naming 1 loses."
)


def _census(tables: Tables, genus: int = 16) -> Cases:
    rows = tables.frame("sylver_census")
    rows = rows.set_index(rows.genus.to_numpy())
    rows["share"] = shares(rows.lost, rows.positions)
    rows["one_before"] = rows.share.shift(1, fill_value=1)
    rows["two_before"] = rows.share.shift(2, fill_value=1)
    return to_genus(rows, genus, "sylver")


def _odd_rows(tables: Tables) -> Finding:
    census = _census(tables)
    seen = census.within.share[2::2]
    further = census.further(
        "genus % 2 == 1 and (5 * lost < positions or 2 * lost > positions)",
        "genus {genus} has {lost} of its {positions} positions lost, which is {share}",
    )
    return Finding((seen.min(), seen.max()), further)


def _even_rows(tables: Tables) -> list[object]:
    rows = _census(tables).within[1::2]
    worst = rows.sort_values("share").iloc[-1]
    return [worst.share, worst.genus, worst.lost, worst.positions]


def _first_exception(tables: Tables) -> list[object]:
    rows = _census(tables, 8).within[1::2]
    return list(rows[["genus", "lost", "positions"]].iloc[int((rows.lost > 0).argmax())])


def _wears_away(tables: Tables) -> list[list[int]]:
    rows = _census(tables).within.query("genus >= 9")
    odd, even = rows[::2], rows[1::2]
    unworn = odd.genus[odd.share >= odd.two_before], even.genus[even.share <= even.two_before]
    return [genera.tolist() for genera in unworn]


claim = LEDGER.section("Every move closes the largest gap", "census-by-genus", _TERMS)
claim(
    "census-lost-to-16",
    "Sylver Coinage has 11,769 positions of genus 1 to 16, and 1,406 of them are lost.",
    {"positions": exactly(11_769, "584 + 11,185"), "lost": exactly(1_406, "1 + 1,405")},
    lambda tables: _census(tables).totals("positions", "lost"),
    "The essay counts the irreducible positions and the rest apart.",
)
claim = LEDGER.section("The pairing removes moves it cannot name", "sylver-struck-by-genus", _TERMS)
claim(
    "census-moves-to-16",
    "The Sylver Coinage positions to genus 16 have 159,728 moves, and 21,234 of those win.",
    {"moves": 159_728, "winning moves": 21_234},
    lambda tables: _census(tables).totals("moves", "winning_moves"),
    "A move is a gap above 1, and it wins if it leads to a lost position.",
)
claim = LEDGER.section("A parity with a first exception", "census-lost-share", _TERMS)
claim(
    "census-odd-rows",
    "In each odd genus, from a fifth to a half of the Sylver Coinage positions are lost.",
    {
        "least share": at_least(Fraction(1, 5), "a fifth"),
        "greatest share": at_most(Fraction(1, 2), "a half"),
    },
    _odd_rows,
    "Genus 3 to 15. Genus 1, which is ⟨2,3⟩ alone and lost, is left out.",
)
claim(
    "census-even-rows",
    "In each even genus, at most a thirteenth of the Sylver Coinage positions are lost.",
    {"greatest share": at_most(Fraction(1, 13), "a thirteenth")}
    | dict.fromkeys(("its genus", "lost there", "positions there")),
    _even_rows,
    "Genus 2 to 16.",
    differs="The greatest share rounds to a thirteenth, but is a little more than that.",
)
claim(
    "census-first-even-rows",
    "No Sylver Coinage position of genus 2, 4 or 6 is lost.",
    {"lost at genus 2": 0, "lost at genus 4": 0, "lost at genus 6": 0},
    lambda tables: _census(tables, 6).within.lost[1::2],
)
claim(
    "census-first-exception",
    "The first even genus with a lost Sylver Coinage position is 8, where 1 of the 67 is lost.",
    {"genus": 8, "lost": 1, "positions": 67},
    _first_exception,
)
claim(
    "census-genus-10",
    "Sylver Coinage has 11 lost positions of genus 10.",
    {"lost": 11},
    lambda tables: _census(tables, 10).within.lost[10],
)
claim(
    "census-parity-leans",
    "Sylver Coinage positions of odd genus are lost more often than those of even genus.",
    NO_EXCEPTION,
    lambda tables: _census(tables).exceptions(
        "genus > 1 and (genus % 2 == 1) != (share > one_before)",
        "the lost share goes from {one_before} to {share} at genus {genus}",
    ),
    "Genus 1 to 16.",
    assumed="The lost share must rise at each odd genus, and fall at each even one.",
)
claim(
    "census-parity-wears-away",
    "The parity rule of Sylver Coinage wears away: odd genera are lost less and less often, and "
    "even genera more and more.",
    {"odd genera with no fall": [], "even genera with no rise": []},
    _wears_away,
    assumed="The essay gives no measure. From genus 9 to 16, we compare the lost share of each "
    "genus with that of the genus two below.",
    differs="The odd genera do lose less each time, but the share of the even ones peaks and "
    "then drops.",
)


@LEDGER.headline
def reach(tables: Tables) -> Headline:
    census = tables.frame("sylver_census")
    require(len(census), "the census")
    text = f"Sylver Coinage positions solved: all to genus {census.genus.max()}"
    return Headline(f"{census.positions.sum():,}", text)
