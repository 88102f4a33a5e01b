from cgtatlas.figures.subject import Figure, Section, Subject

SUBJECT = Subject(
    name="sylver_essays",
    title="Sylver Coinage: pairing, shortlists and the cost of search",
    summary="A test that strikes losing moves but names no winner, and what is left to search.",
    essay="sylver",
    order=20,
    sections=(
        Section(
            "Positions whose gaps pair off",
            "The gaps of a position are the numbers that can still be named, and the largest is F. "
            "A position is irreducible when, of any two different numbers that add up to F, just "
            "one is a gap. From genus 2 such positions are called paired.\n\n"
            "Every move from a paired position closes F. So if naming F loses to some reply, the "
            "mover could have played that reply at once: a paired position is always won.",
            (
                Figure("sylver-gaps", "The gaps of ⟨5,7⟩", "examples:gaps"),
                Figure("sylver-irreducible", "Irreducible against the rest", "pairing:irreducible"),
            ),
        ),
        Section(
            "Struck moves",
            "A move to a paired position hands the opponent a win, so it can be struck off without "
            "any search. The moves that are left are the survivors. The argument does not say "
            "which of them wins.",
            (
                Figure("sylver-struck-example", "Struck moves of ⟨5,7,9,11⟩", "examples:struck"),
                Figure("sylver-struck-by-genus", "Struck and winning moves", "pairing:moves"),
                Figure("sylver-winning-gap", "The winning gap", "pairing:winning_gap"),
            ),
        ),
        Section(
            "Shortlists",
            "A quantity that can be read off the position a survivor leaves gives two orders: the "
            "least first, or the most first. It also gives a sieve, which keeps only the survivors "
            "that tie for first place. Both are scored on the paired positions.",
            (
                Figure(
                    "sylver-orders-against-chance", "Orders against chance", "shortlists:orders"
                ),
                Figure("sylver-sieves", "The same quantities as sieves", "shortlists:sieves"),
            ),
        ),
        Section(
            "Proofs over survivors",
            "A player with no survivor has lost. A survivor that leaves no surviving reply is "
            "therefore a proof one ply deep, and every other win has a deeper proof of the same "
            "kind.",
            (
                Figure("sylver-surviving-replies", "Surviving replies", "examples:replies"),
                Figure("sylver-proof-depth", "Proof depth by genus", "shortlists:depths"),
            ),
        ),
        Section(
            "The cost of search",
            "Cost is counted in closures: one for each move that is made to see what it leaves. "
            "The finishing search solves a position outright, skipping struck moves. A proof "
            "search asks whether the mover can win within d plies, and so may meet one position "
            "with several different questions. Every search starts from an empty table.",
            (
                Figure("sylver-proof-cost", "Proof cost by genus", "search:proof_cost"),
                Figure("sylver-exceptions", "Exceptions by move order", "search:exceptions"),
                Figure("sylver-closures", "Closures by move order", "search:closures"),
            ),
        ),
    ),
    claims=("pairing_claims", "shortlist_claims", "proof_claims", "order_claims"),
)
