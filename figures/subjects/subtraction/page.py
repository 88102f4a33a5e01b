from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="subtraction",
    title="Subtraction games",
    summary="Every one is periodic, but few can be read from binary columns as Nim can.",
    essay="bouton",
    order=50,
    sections=(
        Section(
            "Three kinds of description",
            "A move takes one of a fixed set of numbers from a heap. The Grundy value g(n) may be "
            "n with its high bits dropped, or some other function of n's low bits, or merely "
            "periodic. Each period here is proved, so each verdict holds for every heap.",
            (
                Figure("subtraction-kinds", "The games by kind of description", "kinds:by_kind"),
                Figure("subtraction-sequences", "Sequences of each kind", "kinds:sequences"),
            ),
        ),
        Section(
            "Wider families",
            "As larger moves are allowed, periods grow. The share of the games that can be read "
            "from their bits falls in the long run, but not at every step: an odd largest move "
            "brings new sets of odd numbers, and those with a 1 all have a mask.",
            (Figure("subtraction-growth", "Descriptions and periods by family", "growth:growth"),),
        ),
        Section(
            "Bouton's criterion in another game",
            "Apply the nim-sum test to the heap sizes of a subtraction game, and it can err in two "
            "ways. With two heaps in normal play it calls only equal heaps lost, and those always "
            "are. A third heap, or misère play, brings errors in the other direction too.",
            (Figure("subtraction-criterion", "Errors in each direction", "criterion:errors"),),
        ),
    ),
    claims=("claims", "criterion_claims"),
)
