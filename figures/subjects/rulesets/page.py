from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="rulesets",
    title="Boards and chips",
    summary="The auction on real boards, and with money that comes in whole chips.",
    essay="richman",
    order=95,
    sections=(
        Section(
            "Whole chips",
            "With whole chips, ties are common, and a marker breaks them. In Develin and Payne's "
            "rules the higher bidder says who moves, and the marker's holder may give it up to win "
            "a tie. The least share of the chips with which Left wins tends to 1 − R.\n\n"
            "Under the rules of Kant, Larsson, Rai and Upasany the higher bidder must move. Where "
            "both players would rather not, the threshold need not come near 1 − R.",
            (Figure("rulesets-thresholds", "Thresholds as the chips grow", "chips:thresholds"),),
        ),
        Section(
            "Domineering",
            "Left covers two free cells, one above the other, and Right two side by side. A board "
            "is equal to its canonical form under alternating play, but not in an auction, where a "
            "player may have to move several times in a row. So a board has two Richman values, "
            "and either can name another winner than alternating play does.",
            (
                Figure(
                    "rulesets-disagreements",
                    "Where the auction disagrees",
                    "boards:disagreements",
                ),
                Figure("rulesets-thermographs", "Thermographs", "boards:thermographs"),
            ),
        ),
    ),
)
