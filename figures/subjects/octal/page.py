from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="octal",
    title="Octal games",
    summary="Heap games that allow splitting, whose periods are proved one game at a time.",
    essay="bouton",
    order=60,
    sections=(
        Section(
            "Which games are settled",
            "Digit k of a code says what may be left after taking k counters from a heap: add 1 "
            "for nothing, 2 for one heap and 4 for two. Nobody knows whether every such game has "
            "periodic Grundy values.\n\nA period is proved once it has held for as long again as "
            "it took to start, and a little more. One that is seen but falls short of that is "
            "only apparent. An open game has shown none within the heaps computed, which says "
            "nothing of larger ones.",
            (
                Figure("octal-grid", "The two-digit codes", "survey:grid"),
                Figure("octal-unsettled", "Unsettled codes as the limit grows", "survey:unsettled"),
            ),
        ),
        Section(
            "Periods, early and late",
            "Some games follow their period almost from the start, with a few exceptions. Others "
            "give no sign of it for hundreds of thousands of heaps. Only the proof tells that the "
            "last exception seen is the last there is.",
            (
                Figure("octal-proved-period", "A sequence and its proof", "sequences:proved"),
                Figure("octal-late-period", "A period that comes late", "sequences:late"),
            ),
        ),
        Section(
            "Rare values",
            "In many games a mask of bits sorts the values into two kinds, of which one almost "
            "dies out. A split worth a common value must have a rare part, so there are few "
            "splits to look at, and that puts millions of heaps within reach.",
            (Figure("octal-rare-values", "An open game's rare values", "sequences:rare"),),
        ),
    ),
    claims=("claims",),
)
