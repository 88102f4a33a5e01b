"""What the essay on Bouton's method says of octal games."""

import pandas as pd

from cgtatlas.figures.claims.cases import Cases
from cgtatlas.figures.claims.claim import Finding, Headline, Ledger
from cgtatlas.figures.claims.values import Example, exactly
from cgtatlas.figures.subjects.octal.family import TWO_DIGIT, at_limit
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted

LEDGER = Ledger()
_FOUND = (
    "The codes 0.00 to 0.77. A period is found if it is proved, or seen twice in full and over the "
    "last quarter of the values of heaps 0 to 999."
)


def _games(tables: Tables) -> pd.DataFrame:
    """The 64 codes, with as `early_…` what each shows at the essay's limit."""
    games = at_limit(tables).join(at_limit(tables, 1000).add_prefix("early_"))
    require(games.early_status.count() == len(TWO_DIGIT), "the 64 two-digit codes to 1,000 heaps")
    return games.reset_index()


def _open_early(tables: Tables) -> list[int]:
    games = _games(tables)
    return [(games.early_status == "open").sum(), len(games)]


def _found_early(tables: Tables) -> Finding:
    found = _games(tables).query("early_status != 'open'").fillna({"period": 0})
    longest = found.heaps.max()
    cases = Cases(found, [found], f"{longest:,} heaps" if longest > 1000 else None)
    further = cases.further("period != early_period", "{code} leaves its period of {early_period}")
    return Finding(len(found), further)


def _settled_later(tables: Tables) -> list[object]:
    games = _games(tables).query("early_status == 'open' and status == 'proved'")
    # Finding no period would show nothing, so only a proved one decides this.
    require(len(games), "one of them computed to a proof, such as 0.16 at 2^20 heaps")
    sentence = "{code} has period {period} from heap {preperiod}"
    first, *others = (Example(sentence, dict(game)) for _, game in games.iterrows())
    return [len(games), first, others[-1] if others else None]


claim = LEDGER.section("Why the octal family is worse", "octal-unsettled", _FOUND)
claim(
    "octal-no-period-at-1000",
    "With 1,000 heaps, no period is found for 17 of the 64 octal games of one or two digits.",
    {"no period found": 17, "codes": 64},
    _open_early,
)
claim(
    "octal-periods-found-at-1000",
    "All but 17 of the 64 octal games of one or two digits show a period within 1,000 heaps.",
    {"period found": exactly(47, "64 − 17")},
    _found_early,
    "Further on, each such period must still hold.",
)
claim(
    "octal-no-description",
    "None of the 17 octal games that show no period in 1,000 heaps has a finite description, not "
    "even a table with a period.",
    {"with a proved period": 0, "first": None, "last": None},
    _settled_later,
    "Each is computed as far as the store goes.",
    figure="octal-late-period",
    differs="Some of the 17 are periodic. Their periods just start long after heap 1,000.",
)


@LEDGER.headline
def proved(tables: Tables) -> Headline:
    games = tables.frame("octal_survey", ["status", "heaps"])
    proofs = games.heaps[games.status == "proved"]
    longest = f"; the longest proof takes {counted(proofs.max(), 'heap')}" if len(proofs) else ""
    return Headline(
        f"{len(proofs):,} of {len(games):,}", f"octal games have a proved period{longest}"
    )
