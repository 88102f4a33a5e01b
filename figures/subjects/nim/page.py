from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="nim",
    title="Nim",
    summary="Bouton's two closure properties, checked position by position in both conventions.",
    essay="bouton",
    order=40,
    sections=(
        Section(
            "Bouton's set",
            "Bouton calls a position lost when each binary column of its heap sizes holds an even "
            "number of ones. Two properties prove him right: no move stays within that set, and "
            "every other position can move into it.",
            (Figure("nim-columns", "A lost position in binary columns", "triples:columns"),),
        ),
        Section(
            "Misère play",
            "When the last player to move loses, the set changes only where no heap is larger "
            "than 1. The same two properties hold, except that the empty position is a win and "
            "has no move to make.",
            (Figure("nim-lost-triples", "The third heap that loses", "triples:third_heaps"),),
        ),
    ),
    claims=("claims",),
)
