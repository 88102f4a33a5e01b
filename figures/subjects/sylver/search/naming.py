"""The tables' names for orders and quantities, as a reader would say them."""

_ORDERS = {
    "smallest_first": "smallest first",
    "largest_first": "largest first",
    "from_four": "from 4, then 2 and 3",
    "history": "most wins so far",
    "history_then_parity": "most wins, then odd genus",
    "learned": "learned on smaller positions",
    "odd_genus_free": "odd genus, sorted free",
    "odd_genus_paid": "odd genus, sorting paid",
    "random": "a fixed random order",
    "winners_first": "winners first",
}
_QUANTITIES = {
    "move": "the number named",
    "frobenius_left": "largest gap left",
    "ends_left": "replies closing one gap",
    "unpaired_left": "unpaired gaps left",
    "parity_left": "genus left, mod 2",
    "below_four": "1 for 2 and 3, else 0",
}


def order_name(order: object) -> str:
    """A user's own order is named by its rule, as typed."""
    return _ORDERS.get(str(order), str(order).replace(" then", "\nthen"))


def quantity_name(quantity: object) -> str:
    return _QUANTITIES.get(str(quantity), str(quantity).replace("_", " "))


def formula_name(formula: object) -> str:
    text = str(formula).replace(" - ", " − ")
    return f"⌊{text[6:-1]}⌋" if text.startswith("floor(") else text
