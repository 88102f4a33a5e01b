from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="welter",
    title="Welter's game",
    summary="Pair the coins by their lowest binary digits, and the pairs give the value.",
    essay="welter",
    order=80,
    sections=(
        Section(
            "The low-bit matching",
            "Coins slide to lower empty squares of a strip. Pair the two whose squares agree in "
            "the most low bits, and repeat. A pair is worth (a XOR b) − 1, an odd coin is worth "
            "its square, and the XOR of those is the Grundy value.",
            (Figure("welter-trie", "The trie and its matching", "trie:example"),),
        ),
        Section(
            "Other readings",
            "Welter's closed form takes every two coins, and needs a parity term when the count "
            "is odd. A matching needs the odd coin in the same way. Rules that pair the coins by "
            "their order or distance read far fewer positions.",
            (
                Figure("welter-readings", "Four readings of one game", "scores:four_readings"),
                Figure("welter-rules", "Rival pairing rules", "scores:rival_rules"),
            ),
        ),
        Section(
            "A reading, and no strategy",
            "In a pairing strategy each move is answered by moving the same coin's mate. That "
            "always works with two coins, and less often with more.",
            (Figure("welter-answers", "Moves answered inside the pair", "scores:answers"),),
        ),
    ),
    claims=("claims",),
)
