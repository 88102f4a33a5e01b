"""The quantities by which moves are ordered. Plans read this file, so it imports no numba."""

from typing import NamedTuple


class Quantity(NamedTuple):
    code: int
    is_scan: bool
    """Whether the position and the move decide it, with no search and no memory."""


QUANTITIES: dict[str, Quantity] = {}


def _declare(name: str, *, is_scan: bool = True) -> int:
    QUANTITIES[name] = Quantity(len(QUANTITIES), is_scan)
    return QUANTITIES[name].code


MOVE = _declare("move")
"""The number named."""
GAPS_CLOSED = _declare("gaps_closed")
"""How many gaps the move closes, itself included."""
FROBENIUS_LEFT = _declare("frobenius_left")
"""The largest gap after the move."""
MULTIPLICITY_LEFT = _declare("multiplicity_left")
"""The least positive sum after the move."""
GENERATORS_LEFT = _declare("generators_left")
"""How many minimal generators the move leaves."""
ENDS_LEFT = _declare("ends_left")
"""How many gaps are left that would close no other gap if they were named."""
UNPAIRED_LEFT = _declare("unpaired_left")
"""How many gaps x are left such that F - x is a gap too, for the new F."""
PARITY_LEFT = _declare("parity_left")
"""1 if the move leaves an odd genus, and 0 if an even one."""
SURVIVING_REPLIES = _declare("surviving_replies")
"""How many of the replies are not struck."""
BELOW_FOUR = _declare("below_four")
"""1 for the moves 2 and 3, and 0 for the others."""

WINNING = _declare("winning", is_scan=False)
"""1 if the move wins, and 0 if it loses."""
HISTORY = _declare("history", is_scan=False)
"""How often the number has won so far in this search."""
LEARNED = _declare("learned", is_scan=False)
"""On how many small paired positions the number wins."""
RANDOM = _declare("random", is_scan=False)
"""The number's place in one fixed shuffle."""
