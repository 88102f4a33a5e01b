"""The outcomes that need no search."""

from dataclasses import replace

from cgtatlas.sylver.height import prime_factors
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.solution import Solution

_PRIMES = "Hutchings's theorem: a prime from 5 up, alone, is lost for the player to move"
_STEALING = "Hutchings's theorem: strategy stealing wins a position whose gaps pair off"


def settle(position: Position) -> Solution | None:
    found = _settle(position)
    return found and replace(found, method="rules" if found.basis == "rules" else "theorem")


def _settle(position: Position) -> Solution | None:
    named = position.generators
    if position.is_over:
        reason = "the game is over: whoever named 1 has lost"
        return Solution(position, "N", "rules", reason, has_all_moves=True)
    if named == (2, 3):
        return Solution(position, "P", "rules", "only 1 is left to name", has_all_moves=True)
    if named and named[0] <= 3:
        # After any other move, the opponent makes this one.
        reason = "whoever completes {2, 3} leaves only 1 to name"
        return Solution(position, "N", "rules", reason, (5 - named[0],), has_all_moves=True)
    if position.is_paired:
        return Solution(position, "N", "theorem", _STEALING)
    primes = sorted({prime for prime in prime_factors(position.gcd or 5) if prime >= 5})
    if not primes:
        return None
    if named == (primes[0],):
        return Solution(position, "P", "theorem", _PRIMES, has_all_moves=True)
    return Solution(position, "N", "theorem", _PRIMES, tuple(primes))
