"""The tables' names for orders and quantities, as a reader would say them."""

from cgtatlas.sylver.search.orders import LEARNING_GENUS

PLAIN = "smallest_first"
STAND_INS = {
    "learned": "Numbers are ranked by their wins on the paired positions to genus "
    f"{LEARNING_GENUS}.",
    "history_then_parity": "Equal histories put an odd genus first, and sorting is free.",
    "random": "Numbers are ranked by their SHA-256.",
}
"""The orders that the essay names but does not define, each with our version of it."""

_ORDERS = {
    PLAIN: "smallest first",
    "largest_first": "largest first",
    "from_four": "from 4, then 2 and 3",
    "history": "most wins so far",
    "history_then_parity": "most wins, then odd genus",
    "learned": f"most wins to genus {LEARNING_GENUS}",
    "odd_genus_free": "odd genus, sorted free",
    "odd_genus_paid": "odd genus, sorting paid",
    "random": "shuffled by SHA-256",
    "winners_first": "winners first",
}
_QUANTITIES = {
    "move": "the number named",
    "frobenius_left": "the largest gap left",
    "multiplicity_left": "the least sum left",
    "ends_left": "replies closing one gap",
    "unpaired_left": "unpaired gaps left",
    "parity_left": "leaves an odd genus?",
    "below_four": "is it 2 or 3?",
}
_YES_OR_NO = {
    "parity_left": ("moves to an even genus", "moves to an odd genus"),
    "below_four": ("moves from 4 up", "the moves 2 and 3"),
}


def order_name(order: object) -> str:
    """A user's own order is named by its rule, as typed."""
    return _ORDERS.get(str(order), str(order).replace(" then", "\nthen"))


def quantity_name(quantity: object) -> str:
    return _QUANTITIES.get(str(quantity), str(quantity).replace("_", " "))


def favoured(quantity: object, direction: object) -> str:
    """The moves that an order tries first, or that a sieve keeps."""
    if names := _YES_OR_NO.get(str(quantity)):
        return names[direction == "most"]
    end = "highest" if direction == "most" else "lowest"
    return f"moves that are {end} in “{quantity_name(quantity)}”"


def formula_name(formula: object) -> str:
    text = str(formula).replace(" - ", " − ")
    return f"⌊{text[6:-1]}⌋" if text.startswith("floor(") else text
