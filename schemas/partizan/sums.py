"""Tables of all sums of two values born by day 3."""

from dataclasses import replace

from cgtatlas.schemas.partizan import values
from cgtatlas.schemas.table import Column, Table

_SUMS = Column("sums", "int64", "How many unordered pairs of values there are.")
_FORMS = {"canonical": "in canonical form", "components": "played as two components"}

SUMS = Table(
    "sums",
    "The sum of every unordered pair of values born by day 3. The ids are those of `values`.",
    (*values.SUMMAND_IDS, *values.SUM),
    key=("first_id", "second_id"),
)
CENSUS = Table(
    "sums_census",
    "The day-3 sums, and the distinct values among them, by birthday and outcome.",
    (values.BIRTHDAY, values.OUTCOME, _SUMS, values.VALUE_COUNT),
    key=("birthday", "outcome"),
)
RICHMAN_PAIRS = Table(
    "sums_richman_pairs",
    "For each pair of Richman values, the smaller first, the Richman values of the sums.",
    (
        values.DAY,
        *values.SUMMAND_RICHMANS,
        _SUMS,
        *(
            Column(f"richman_{form}_values", "list<string>", f"Those of the sums {how}, ascending.")
            for form, how in _FORMS.items()
        ),
        *(
            Column(f"is_{form}_fixed", "bool", f"Whether the sums {how} have one Richman value.")
            for form, how in _FORMS.items()
        ),
    ),
    key=("day", "first_richman", "second_richman"),
)
AUCTION = Table(
    "sums_auction",
    "The outcome of the day-3 sums under alternating play, against the auction's winner.",
    (
        values.OUTCOME,
        *(
            replace(
                values.AUCTION_WINNER,
                name=f"auction_winner_{form}",
                description=f"Who wins the sum {how}, from an even split of the money.",
            )
            for form, how in _FORMS.items()
        ),
        _SUMS,
    ),
    key=("outcome", "auction_winner_canonical", "auction_winner_components"),
)
