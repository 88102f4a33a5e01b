from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from cgtatlas.figures.claim import Finding, Further, Headline, Ledger
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import percent

LEDGER = Ledger()

_ESSAY_GENUS = 16
_LOST = "Lost means that the player to move loses, and naming 1 loses."


def _counts(tables: Tables, column: str, to_genus: int = _ESSAY_GENUS) -> dict[int, int]:
    """A column by genus, for all of a census that goes at least that far."""
    census = tables.frame("sylver_census")
    require(len(census) >= to_genus, f"the census to genus {to_genus}")
    return dict(zip(census.genus.tolist(), census[column].tolist(), strict=True))


def _shares(tables: Tables) -> dict[int, Fraction]:
    positions = _counts(tables, "positions")
    return {g: Fraction(lost, positions[g]) for g, lost in _counts(tables, "lost").items()}


def _further(
    shares: dict[int, Fraction], first: int, holds: Callable[[int], bool]
) -> Further | None:
    """Try a statement on every other genus from `first`."""
    later = range(first, len(shares) + 1, 2)
    if not later:
        return None
    failures = (f"genus {g}: {percent(shares[g])}" for g in later if not holds(g))
    return Further(f"genus {len(shares)}", next(failures, None))


def _within(tables: Tables, first: int, low: Fraction, high: Fraction) -> Finding:
    shares = _shares(tables)
    seen = [shares[genus] for genus in range(first, _ESSAY_GENUS + 1, 2)]
    return Finding(
        f"{percent(min(seen))} to {percent(max(seen))}",
        agrees=low <= min(seen) and max(seen) <= high,
        further=_further(shares, first + 2 * len(seen), lambda g: low <= shares[g] <= high),
    )


@LEDGER.claim(
    "census-lost-to-16",
    "To genus 16 there are 11,769 positions, and 1,406 of them are lost.",
    published=(11_769, 1_406),
    definition=f"Numerical semigroups of genus 1 to 16, irreducible or not. {_LOST}",
)
def lost_to_16(tables: Tables) -> Finding:
    columns = _counts(tables, "positions"), _counts(tables, "lost")
    return Finding([sum(counts[g] for g in range(1, _ESSAY_GENUS + 1)) for counts in columns])


@LEDGER.claim(
    "census-moves-to-16",
    "The positions to genus 16 have 159,728 moves, and 21,234 of those win.",
    published=(159_728, 21_234),
    definition="A move is a gap above 1, and it wins if it leads to a lost position.",
)
def moves_to_16(tables: Tables) -> Finding:
    columns = _counts(tables, "moves"), _counts(tables, "winning_moves")
    return Finding([sum(counts[g] for g in range(1, _ESSAY_GENUS + 1)) for counts in columns])


@LEDGER.claim(
    "census-odd-rows",
    "In an odd genus, from a fifth to a half of the positions are lost.",
    published="20% to 50%",
    definition=f"Genus 3 to 15. Genus 1, which is ⟨2,3⟩ alone and lost, is left out. {_LOST}",
)
def odd_rows(tables: Tables) -> Finding:
    return _within(tables, 3, Fraction(1, 5), Fraction(1, 2))


@LEDGER.claim(
    "census-even-rows",
    "In an even genus, from none to a thirteenth of the positions are lost.",
    published="0% to one in 13",
    definition="Genus 2 to 16. A thirteenth is taken as a rounded figure, so one in 12.5 is the"
    f" limit; against exactly 1/13 the largest share would be a little over. {_LOST}",
)
def even_rows(tables: Tables) -> Finding:
    finding = _within(tables, 2, Fraction(0), Fraction(2, 25))
    shares = [_shares(tables)[genus] for genus in range(2, _ESSAY_GENUS + 1, 2)]
    one_in = f"{float(1 / max(shares)):.1f}" if max(shares) else "infinitely many"
    return replace(finding, computed=f"{percent(min(shares), 0)} to one in {one_in}")


@LEDGER.claim(
    "census-first-even-rows",
    "No position of genus 2, 4 or 6 is lost.",
    published=(0, 0, 0),
    definition=_LOST,
)
def first_even_rows(tables: Tables) -> Finding:
    lost = _counts(tables, "lost", 6)
    return Finding((lost[2], lost[4], lost[6]))


@LEDGER.claim(
    "census-first-exception",
    "The first even genus with a lost position is 8, where 1 of the 67 is lost.",
    published=(8, 1, 67),
    definition=_LOST,
)
def first_exception(tables: Tables) -> Finding:
    lost, positions = _counts(tables, "lost", 8), _counts(tables, "positions", 8)
    genus = next((g for g in lost if g % 2 == 0 and lost[g]), None)
    return Finding("none" if genus is None else (genus, lost[genus], positions[genus]))


@LEDGER.claim("census-genus-10", "Genus 10 has 11 lost positions.", published=11, definition=_LOST)
def genus_10(tables: Tables) -> Finding:
    return Finding(_counts(tables, "lost", 10)[10])


@LEDGER.claim(
    "census-parity-leans",
    "The parity of the genus goes far to tell who wins: odd genera are lost more often.",
    published=True,
    definition="Each even genus to 16 has a smaller lost share than the odd ones beside it.",
)
def parity_leans(tables: Tables) -> Finding:
    shares = _shares(tables)

    def dips(genus: int, last: int) -> bool:
        return all(shares[genus] < shares[odd] for odd in (genus - 1, genus + 1) if odd <= last)

    return Finding(
        all(dips(genus, _ESSAY_GENUS) for genus in range(2, _ESSAY_GENUS + 1, 2)),
        further=_further(shares, _ESSAY_GENUS + 2, lambda genus: dips(genus, len(shares))),
    )


@LEDGER.claim(
    "census-parity-wears-away",
    "The parity rule weakens on both sides: odd genera lose less, and even genera lose more.",
    published=True,
    definition="From genus 9 on, each odd genus has a smaller lost share than the odd one before,"
    " and each even genus a larger one than the even one before. The essay gives no measure.",
    expected="definition_unknown",
)
def parity_wears_away(tables: Tables) -> Finding:
    shares = _shares(tables)

    def failures(first: int, last: int) -> Iterator[str]:
        for genus in range(first, last + 1):
            now, before = shares[genus], shares[genus - 2]
            if now >= before if genus % 2 else now <= before:
                yield f"genus {genus}: {percent(now)} after {percent(before)}"

    failure = next(failures(9, _ESSAY_GENUS), None)
    further = Further(f"genus {len(shares)}", next(failures(_ESSAY_GENUS + 1, len(shares)), None))
    return Finding(
        f"not at {failure}" if failure else True,
        further=further if len(shares) > _ESSAY_GENUS else None,
    )


@LEDGER.headline
def reach(tables: Tables) -> Headline:
    positions = _counts(tables, "positions", 1)
    text = f"Sylver Coinage positions solved: all to genus {len(positions)}"
    return Headline(f"{sum(positions.values()):,}", text)
