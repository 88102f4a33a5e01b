from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="census",
    title="The Sylver Coinage census",
    summary="Who wins each position with finitely many moves, counted genus by genus.",
    essay="sylver",
    order=10,
    sections=(
        Section(
            "Odd and even genera",
            "In Sylver Coinage the players take turns to name a positive integer that is no sum of"
            " those named before, and whoever names 1 loses. Once the named numbers have no common"
            " divisor, the numbers left are the gaps of a numerical semigroup, and their count is"
            " its genus.\n\nIf every move closed just one gap, the player to move would lose"
            " exactly when the genus is odd. Many moves close several, so the parity only leans"
            " that way. The census measures how far.",
            (
                Figure("census-lost-share", "The lost share by genus", "by_genus:lost_share"),
                Figure("census-by-genus", "Positions by genus", "by_genus:growth"),
            ),
        ),
        Section(
            "Where the lost positions lie",
            "The multiplicity is the least number named, and the Frobenius number F is the largest"
            " gap. When F is below twice the multiplicity, every move above the multiplicity closes"
            " one gap only. At the other end, where F is 2·genus − 1 or 2·genus − 2, the player to"
            " move always wins, except in ⟨2,3⟩.",
            (
                Figure(
                    "census-by-multiplicity",
                    "The lost share by multiplicity",
                    "grids:by_multiplicity",
                ),
                Figure(
                    "census-by-frobenius",
                    "The lost share by Frobenius number",
                    "grids:by_frobenius",
                ),
            ),
        ),
        Section(
            "Grundy values",
            "If naming 1 is not counted as a move, the game is in normal play, and each position is"
            " worth a Nim heap. The lost positions are those worth 0. A position has genus − 1"
            " moves, so its value cannot be more than that.",
            (Figure("census-grundy", "Grundy values by genus", "grids:grundy"),),
        ),
    ),
    claims=("claims",),
)
