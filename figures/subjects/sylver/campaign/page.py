from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="campaign",
    title="The opening 16",
    summary="The replies to 16 that have been answered, and those that are open.",
    essay="sylver",
    order=35,
    sections=(
        Section(
            "Replies to 16",
            "Nobody knows whether 16 is a winning first move. It is if every reply can be answered,"
            " and there are infinitely many. An odd reply loses by Hutchings's theorem. An even one"
            " is answered once a move is found that leaves a position proved to be lost.\n\n"
            "A reply that is open here may well have a published answer. The figure shows only what"
            " this store's own search has proved, and `sylver_facts` says what that rests on.",
            (Figure("campaign-replies", "Replies, answered and open", "replies:replies"),),
        ),
    ),
)
