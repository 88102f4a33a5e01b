"""What the essay says of Bouton's criteria when they are moved to subtraction games."""

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases
from cgtatlas.figures.claims.claim import Finding, Ledger
from cgtatlas.figures.subjects.subtraction.family import essay_errors
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()
_TERMS = (
    "The criterion is Nim's test, applied to the heap sizes in each of the essay's 56 games and "
    "compared with exact outcomes. A false loss is a won position that it calls lost, and a false "
    "win is the reverse."
)
_TWO_HEAPS = "The essay does not say how many heaps. We take two."


def _errors(tables: Tables, is_misere: bool) -> Cases:
    errors = essay_errors(tables)
    errors = errors[errors.is_misere == is_misere]
    return Cases(errors[errors.heap_count == 2], [errors[errors.heap_count == 3]], "three heaps")


def _extra_columns(tables: Tables) -> list[int]:
    errors = essay_errors(tables).query("game == '{1,2,3}' and heap_count == 3 and not is_misere")
    return Cases(errors).totals("false_losses", "false_wins")


def _clause(tables: Tables) -> Finding:
    cases = Cases(_errors(tables, is_misere=True).within)
    return cases.exceptions("false_losses > 1", "{game} has {false_losses} false losses")


claim = LEDGER.section("Where the ladder goes next", "subtraction-criterion", _TERMS)
claim(
    "subtraction-criterion-one-way",
    "Moved to a subtraction game, Bouton's criterion for normal play errs in one direction only.",
    NO_EXCEPTION,
    lambda tables: _errors(tables, is_misere=False).exceptions(
        "false_losses > 0 and false_wins > 0",
        "with {heap_count} heaps it errs both ways in {count} games, of which the first is {game}",
    ),
    assumed=_TWO_HEAPS,
)
claim(
    "subtraction-extra-columns",
    "In the subtraction game {1,2,3}, Bouton's criterion only ever errs by calling a lost position "
    "won.",
    {"false losses": 0, "false wins": None},
    _extra_columns,
    "With up to three heaps.",
    section="The gap between having a description and having Bouton’s",
)
claim(
    "subtraction-misere-both-ways",
    "Moved to a subtraction game, Bouton's criterion for misère play errs in both directions.",
    NO_EXCEPTION,
    lambda tables: _errors(tables, is_misere=True).exceptions(
        "false_losses == 0 or false_wins == 0", "with {heap_count} heaps it does not in {game}"
    ),
    assumed=_TWO_HEAPS,
)
claim(
    "subtraction-misere-clause",
    "In a subtraction game, it is the clause about heaps of 1 that gives Bouton's misère criterion "
    "its false losses.",
    NO_EXCEPTION,
    _clause,
    assumed=f"{_TWO_HEAPS} The clause then calls one position lost, so it explains one false loss.",
    differs="Each game has more false losses than the clause could explain.",
)
