from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="richman",
    title="Richman values",
    summary="Partizan games in which the players bid for each move, on every value born by day 3.",
    essay="richman",
    order=90,
    sections=(
        Section(
            "The recursion",
            "The players share a pot and bid for each move, and the winner pays the loser. Right "
            "wins a position with more than the share R of the pot. R is the mean of the greatest "
            "R that Left can move to and the least that Right can; a player with no move counts "
            "as 0 for Left and 1 for Right. Half the gap between the two is the first bid.\n\n"
            "R belongs to a form and not to a value: 0, {∗|} and {−1|} are equal games with three "
            "different R. These pages use canonical forms, except where they say otherwise.",
            (
                Figure("richman-recursion", "Three positions, worked out", "examples:recursion"),
                Figure("richman-integers", "A lead of free moves", "examples:integers"),
                Figure("richman-day2", "The values born by day 2", "day2:by_richman"),
            ),
        ),
        Section(
            "Order and outcome",
            "On day 2 the auction respects the order of games, and never names the opposite "
            "winner to alternating play. Both regularities end on day 3.",
            (
                Figure("richman-lattice", "The order on day 2", "day2:lattice"),
                Figure("richman-reversal", "A pair that R puts backwards", "examples:reversal"),
                Figure("richman-outcomes", "Outcome against auction", "grids:outcomes"),
            ),
        ),
        Section(
            "Sums",
            "The Richman values of two games need not settle that of their sum. A sum can be "
            "simplified before the auction or played as two components, and the two can differ.",
            (Figure("richman-sums", "When the parts do not fix the sum", "grids:sums"),),
        ),
        Section(
            "All of day 3, and samples",
            "Day 3 is small enough to list, so a sample of it can be held against the truth. Day 4 "
            "is not. Its draws come from random antichains of day 3, which favour some values far "
            "above others, so they describe that method and not day 4 as a whole.",
            (
                Figure("richman-distribution", "Richman values on day 3", "spread:distribution"),
                Figure("richman-sampled", "Exact against sampled", "spread:sampled"),
                Figure("richman-day4", "Random values of day 4", "spread:day4"),
            ),
        ),
        Section(
            "A coin in place of the auction",
            "If a fair coin says who moves, R is the chance that Left wins.",
            (Figure("richman-coin-flips", "Simulated games against R", "spread:coin_flips"),),
        ),
    ),
    claims=("claims_values", "claims_structure", "claims_chance"),
)
