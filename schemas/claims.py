"""The ledger of the essays' claims."""

from cgtatlas.schemas.table import Column, Table

STATUSES = ("reproduced", "differs", "definition_unknown", "not_computed")

CLAIMS = Table(
    "claims",
    "One row for each checkable statement in the essays, beside what the stored tables give.",
    (
        Column("id", "string", "A lasting name for the claim."),
        Column("essay", "string", "The essay that makes the claim."),
        Column("subject", "string", "The page of the site that covers it."),
        Column(
            "section",
            "string",
            "The heading that it stands under, or in a page of several essays, the essay's title.",
            nullable=True,
        ),
        Column("statement", "string", "The claim, reworded."),
        Column(
            "published",
            "string",
            "The essay's values, each after its label. Semicolons separate them.",
        ),
        Column(
            "computed",
            "string",
            "The values from the tables, labelled alike. Null when the store does not go far "
            "enough.",
            nullable=True,
        ),
        Column("definition", "string", "What exactly was computed."),
        Column(
            "assumption",
            "string",
            "What we had to choose, because the essay leaves it open.",
            nullable=True,
        ),
        Column("tables", "list<string>", "The tables that its check read.", nullable=True),
        Column("figure", "string", "The figure that shows it.", nullable=True),
        Column(
            "status",
            "string",
            "`reproduced` if every published value agrees with the computed one. If not, "
            "`definition_unknown` for a claim with an `assumption`, and `differs` for any other. "
            "`not_computed` if the store does not go far enough.",
            choices=STATUSES,
        ),
        Column(
            "expected_status",
            "string",
            "The status that a sound store gives, once it goes far enough.",
            choices=STATUSES[:3],
        ),
        Column("explanation", "string", "Why the values disagree, if they do.", nullable=True),
        Column("reason", "string", "What a `not_computed` claim needs.", nullable=True),
        Column(
            "further_status",
            "string",
            "Whether the statement is true past the essay's range. Null when it is about that"
            " range alone, when it is not reproduced there, or when the store goes no further.",
            nullable=True,
            choices=("holds", "fails"),
        ),
        Column("reach", "string", "How far `further_status` was checked.", nullable=True),
        Column(
            "counterexample",
            "string",
            "The first case past the essay's range in which the statement fails.",
            nullable=True,
        ),
    ),
    key=("id",),
)
