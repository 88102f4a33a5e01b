from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="termination",
    title="Termination and the hydra",
    summary="Two games that must end, though no whole number says when.",
    essay="sylver",
    order=30,
    sections=(
        Section(
            "Heights in Sylver Coinage",
            "While the named numbers share a factor, infinitely many moves are open, and a player "
            "can make the rest of the game as long as they like. An ordinal still falls at every "
            "move: ω for each prime in the gcd, repeats included, plus the gaps of the position "
            "divided by its gcd. With gcd 1 the gap at 1 is left out.\n\n"
            "Counting each prime once is not enough, because a move can lower a prime's power "
            "and open new gaps as it does so.",
            (
                Figure("termination-heights", "Heights", "heights:heights"),
                Figure("termination-measures", "Two measures compared", "heights:measures"),
            ),
        ),
        Section(
            "The longest play",
            "With gcd 1 every move closes a gap, so the genus bounds the game. Naming the largest "
            "gap closes no other, so the bound is met.",
            (Figure("termination-longest-plays", "Longest plays", "heights:longest_plays"),),
        ),
        Section(
            "The hydra",
            "Chop n takes off a deepest head. Unless the head grew from the root, the branch that "
            "it grew on gains n copies. Give each node the sum of ω to the power of each child, "
            "and the root's ordinal falls at every chop, even as the tree grows.\n\n"
            "The fights of up to five nodes are known exactly. Larger ones soon outlast any "
            "budget.",
            (
                Figure("hydra-small", "Small hydras", "hydras:small_hydras"),
                Figure("hydra-growth", "Nodes during a fight", "hydras:growth"),
                Figure("hydra-lengths", "Fight lengths by size", "hydras:lengths"),
            ),
        ),
    ),
    claims=("claims", "hydra_claims"),
)
