"""Slow references from the definitions. A position is the frozen set of its gaps."""

from collections import Counter
from functools import cache
from itertools import count

LAST = frozenset({1})


def gaps_of(*generators):
    sums = {0}
    bound = min(generators) * max(generators)
    for number in range(bound):
        if any(number - generator in sums for generator in generators):
            sums.add(number)
    return frozenset(range(bound)) - sums


def generators(gaps):
    members = [number for number in range(1, 2 * max(gaps) + 3) if number not in gaps]
    return [n for n in members if not any(n - other in members for other in members)]


def name(gaps):
    return " ".join(map(str, generators(gaps)))


@cache
def positions(genus):
    if genus == 1:
        return {LAST}
    return {gaps | {number} for gaps in positions(genus - 1) for number in generators(gaps)}


def moves(gaps):
    return sorted(gaps - LAST)


@cache
def play(gaps, move):
    return frozenset(gap for gap in gaps if all(rest in gaps for rest in range(gap, -1, -move)))


@cache
def is_irreducible(gaps):
    """Of each two numbers that add up to the largest gap, just one is a gap."""
    top = max(gaps)
    return all(top - gap not in gaps or 2 * gap == top for gap in gaps)


def paired(genus):
    return [gaps for gaps in positions(genus) if is_irreducible(gaps)]


def is_struck(gaps, move):
    return play(gaps, move) != LAST and is_irreducible(play(gaps, move))


def survivors(gaps):
    return [move for move in moves(gaps) if not is_struck(gaps, move)]


@cache
def winners(gaps):
    return [move for move in moves(gaps) if not winners(play(gaps, move))]


@cache
def wins_within(gaps, plies):
    return plies > 0 and any(
        all(wins_within(play(left, reply), plies - 2) for reply in survivors(left))
        for left in (play(gaps, move) for move in survivors(gaps))
    )


def proof_depth(gaps):
    return next(plies for plies in count(1, 2) if wins_within(gaps, plies))


def quantities(gaps, move):
    left = play(gaps, move)
    return {
        "move": move,
        "gaps_closed": len(gaps - left),
        "frobenius_left": max(left),
        "multiplicity_left": generators(left)[0],
        "generators_left": len(generators(left)),
        "ends_left": sum(play(left, reply) == left - {reply} for reply in moves(left)),
        "unpaired_left": sum(max(left) - gap in left for gap in left),
        "parity_left": len(left) % 2,
        "surviving_replies": len(survivors(left)),
        "below_four": int(move < 4),
    }


class Searcher:
    """One search of one position. `rank(gaps, move, history)` sorts the moves."""

    def __init__(self, rank, pays_to_sort=False, strikes=True):
        self.rank, self.pays_to_sort, self.strikes = rank, pays_to_sort, strikes
        self.closures = 0
        self.history = Counter()
        self.table = {}

    def tries(self, gaps):
        self.closures += len(moves(gaps)) * self.pays_to_sort
        for move in sorted(moves(gaps), key=lambda move: self.rank(gaps, move, self.history)):
            self.closures += not self.pays_to_sort
            if not (self.strikes and is_struck(gaps, move)):
                yield move

    def finds(self, gaps, is_good):
        for move in self.tries(gaps):
            if is_good(play(gaps, move)):
                self.history[move] += 1
                return True
        return False

    def finish(self, gaps):
        if gaps not in self.table:
            self.table[gaps] = self.finds(gaps, lambda left: not self.finish(left))
        return self.table[gaps]

    def prove(self, gaps, plies, bounds, both):
        """Whether the prover, who moves when `plies` is odd, wins in time."""
        if plies < 0:
            return False
        is_prover = plies % 2 == 1
        answers = self.table.setdefault((gaps, is_prover), {}) if is_prover or both else {}
        for asked, proved in answers.items():
            if asked == plies or (bounds and proved == (asked < plies)):
                return proved
        found = self.finds(
            gaps, lambda left: self.prove(left, plies - 1, bounds, both) == is_prover
        )
        answers[plies] = found == is_prover
        return answers[plies]


def closures(gaps, search, rank, pays_to_sort=False):
    searcher = Searcher(rank, pays_to_sort, strikes=search != "full")
    if search in ("full", "finishing"):
        searcher.finish(gaps)
    elif search == "told_depth":
        searcher.prove(gaps, proof_depth(gaps), bounds=False, both=True)
    else:
        for plies in count(1, 2):
            if searcher.prove(gaps, plies, search != "fresh_depths", search == "both_bounds"):
                break
            if search == "fresh_depths":
                searcher.table.clear()
    return searcher.closures
