"""Move orders: the named ones, and rules such as `most history then most parity_left`."""

import re
from dataclasses import dataclass

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy, unknown_name
from cgtatlas.kernels.sylver.search.quantity_codes import QUANTITIES

NAMED_ORDERS = {
    "smallest_first": "least move",
    "largest_first": "most move",
    "winners_first": "most winning",
    "from_four": "least below_four",
    "history": "most history",
    "learned": "most learned",
    "odd_genus_free": "most parity_left",
    "odd_genus_paid": "most parity_left paid",
    "history_then_parity": "most history then most parity_left",
    "random": "least random",
}

LEARNING_GENUS = 12
"""The quantity `learned` counts wins on the paired positions up to this genus."""

SIGNS = {"least": 1, "most": -1}
_RULE = re.compile(r"(least|most) (\w+)(?: then (least|most) (\w+))?( paid)?")


@dataclass(frozen=True)
class Order:
    name: str
    rule: str
    keys: tuple[tuple[int, int], ...]
    """Each quantity's code, with 1 to put the least first or -1 to put the most first."""
    pays_to_sort: bool


def parse_order(text: str) -> Order:
    """A name or a rule. A rule that has a name takes it, so that no order is run twice."""
    typed = " ".join(tidy(text).lower().split())
    rule = NAMED_ORDERS.get(typed, typed)
    match = _RULE.fullmatch(rule)
    if match is None and " " not in rule and rule not in QUANTITIES:
        raise unknown_name("move order", text, NAMED_ORDERS)
    if match is None:
        raise InputError(
            f"{quoted(text)} is no rule for a move order: write 'least' or 'most' and a quantity, "
            "at most twice, as in 'most gaps_closed then least frobenius_left'"
        )
    keys = []
    for direction, quantity in (match.group(1, 2), match.group(3, 4)):
        if quantity is None:
            continue
        if quantity not in QUANTITIES:
            raise unknown_name("quantity", quantity, QUANTITIES)
        keys.append((QUANTITIES[quantity].code, SIGNS[direction]))
    name = next((name for name, named in NAMED_ORDERS.items() if named == rule), rule)
    return Order(name, rule, tuple(keys), pays_to_sort=match[5] is not None)
