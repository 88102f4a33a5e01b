"""A statement about every value: on day 2, where the essay makes it, and then on day 3."""

from fractions import Fraction

from cgtatlas.figures.claims.cases import split
from cgtatlas.figures.claims.claim import Check, Finding
from cgtatlas.figures.subjects.partizan.reading import OUTCOMES, born_by, pretty
from cgtatlas.figures.tables import Tables

RICHMAN = (
    "The players bid for each move, and Right wins with more than the share R of the money. R is "
    "taken of canonical forms."
)
DAY_2 = f"Over the 22 values born by day 2. {RICHMAN}"


def exceptions(fails: str, sentence: str) -> Check:
    """The sentence is about the simplest value for which the query `fails` is true."""

    def check(tables: Tables) -> Finding:
        values = born_by(tables, 3)
        values["game"] = values.canonical.map(pretty)
        values["result"] = values.outcome.map(OUTCOMES)
        values["denominator"] = [Fraction(text).denominator for text in values.richman]
        values["bound"] = 2 ** values.birthday.astype(int)
        values["ahead"] = ["R" if mean[0] == "-" else "L" for mean in values["mean"]]
        values["is_dyadic"] = [number.bit_count() == 1 for number in values.denominator]
        cases = split(values, values.birthday <= 2, "day 3")
        return cases.exceptions(fails, f"{sentence} (the simplest of {{count}} such values)")

    return check
