from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="wythoff",
    title="Wythoff's game",
    summary="The lost positions follow the golden ratio exactly, and each row repeats additively.",
    essay="wythoff",
    order=70,
    sections=(
        Section(
            "The cold squares",
            "A queen moves left, down or diagonally towards the corner, and whoever cannot move "
            "loses. The cold squares, from which the mover loses, are (⌊nφ⌋, ⌊nφ²⌋) and their "
            "mirror images. Between them those two sequences use each positive integer once.",
            (
                Figure("wythoff-board", "The board and its cold rays", "board:cold_rays"),
                Figure("wythoff-partition", "The Beatty partition", "pairs:partition"),
            ),
        ),
        Section(
            "Only φ will do",
            "Any other constant gives the right pairs for a while and then misses. The first miss "
            "always comes at a Fibonacci number, and a double is just one more wrong constant. "
            "Written in Fibonacci base, the pairs need no constant at all.",
            (
                Figure("wythoff-constants", "Where other constants fail", "pairs:constants"),
                Figure("wythoff-zeckendorf", "Cold pairs in Zeckendorf digits", "pairs:digits"),
            ),
        ),
        Section(
            "The Grundy table",
            "The cold squares are the table's zeros. No value occurs twice in a row, since a move "
            "joins any two of its squares, so no row is periodic. Subtract the column, though, "
            "and each row does repeat in the end (Dress, Flammenkamp and Pink). The periods shown "
            "here are observed, not proved.",
            (
                Figure("wythoff-table", "The Grundy table", "board:grundy_table"),
                Figure("wythoff-rows", "Rows repeat only additively", "rows:additive_rows"),
                Figure("wythoff-row-periods", "Observed additive periods", "rows:periods"),
            ),
        ),
    ),
    claims=("cold_claims", "table_claims"),
)
