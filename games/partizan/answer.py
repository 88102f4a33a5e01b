"""All that the `value` command says of a game."""

from dataclasses import asdict
from dataclasses import fields as declared_fields
from fractions import Fraction
from typing import Any

from cgtatlas.partizan.auction import Auction, auction_winner
from cgtatlas.partizan.chips import ChipThresholds
from cgtatlas.partizan.fraction_text import brief_fraction, fraction_text
from cgtatlas.partizan.game import Game
from cgtatlas.partizan.tokens import readings

_WINNERS = {
    "L": "Left wins, whoever starts",
    "R": "Right wins, whoever starts",
    "N": "the first player wins",
    "P": "the second player wins",
}
_MOST_READINGS = 5
_AUCTION_WINNERS = {"L": "Left wins", "R": "Right wins", "tie": "the tie-break decides"}


def json_fields(fields: dict[str, Any]) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [json_fields(item) if isinstance(item, dict) else item for item in value]
        if isinstance(value, Fraction):
            return fraction_text(value)
        return str(value) if isinstance(value, Game) else value

    return {name: plain(value) for name, value in fields.items()}


def answer(
    text: str,
    game: Game,
    typed: Auction | None = None,
    *,
    has_steps: bool = False,
    chips: int | None = None,
) -> dict[str, Any]:
    """Given the form as typed, the auction's fields describe that."""
    auction = typed or game.auction
    # First what can be refused.
    steps = {"steps": [asdict(step) for step in auction.steps()]} if has_steps else {}
    canonical = str(game)
    fields: dict[str, Any] = {
        "canonical": canonical,
        "outcome": game.outcome,
        "birthday": game.birthday,
        "left_stop": game.left_stop,
        "right_stop": game.right_stop,
        "temperature": game.temperature,
        "mean": game.mean,
        "is_number": game.is_number,
        "is_infinitesimal": game.is_infinitesimal,
        "is_all_small": game.is_all_small,
        "atomic_weight": game.atomic_weight,
        "negative": -game,
        "richman_form": "as_typed" if typed else "canonical",
        "richman": auction.richman,
        "richman_canonical": game.richman,
        "first_bid": auction.first_bid,
        "auction_winner": auction_winner(auction.richman),
    }
    if read_as := readings(text)[:_MOST_READINGS]:
        fields["read_as"] = read_as
    if chips is not None:
        fields |= chip_fields(chips, auction.with_chips(chips))
    return fields | steps


def chip_fields(chips: int, found: ChipThresholds | None) -> dict[str, Any]:
    """Here null means unknown, so a threshold that nothing meets is `never`."""
    if found is None:
        fields = dict.fromkeys(field.name for field in declared_fields(ChipThresholds))
    else:
        fields = {
            name: "never" if value is None and name.startswith("kant") else value
            for name, value in asdict(found).items()
        }
    return fields | {"chips": chips, "chips_threshold": fields["develin_payne_threshold"]}


def chip_lines(fields: dict[str, Any]) -> list[tuple[str, object]]:
    if "chips" not in fields:
        return []
    chips, threshold, bid = (fields[n] for n in ("chips", "chips_threshold", "develin_payne_bid"))
    if threshold is None:
        return [("chips", f"{chips} in all; the thresholds are unknown")]

    def needs(least: object) -> str:
        return "never wins" if least == "never" else f"needs {least}"

    star = " (* is the marker)" * threshold.endswith("*")
    lines = [("chips", f"{chips} in all"), ("Develin-Payne", f"Left {needs(threshold)}{star}")]
    if bid is not None:
        tie = ", giving the marker for a tie" * fields["develin_payne_uses_marker"]
        move = fields["develin_payne_move"]
        then = "makes Right move" if move is None else f"moves to {move}"
        lines.append(("", f"with that she bids {bid}{tie}; if that wins, she {then}"))
    held, not_held = (needs(fields[f"kant_chips_{word}_marker"]) for word in ("with", "without"))
    return [*lines, ("Kant et al.", f"Left {held} with the marker, and {not_held} without it")]


def outcome_line(fields: dict[str, Any]) -> tuple[str, object]:
    return "outcome", f"{fields['outcome']}: {_WINNERS[fields['outcome']]}"


def auction_lines(fields: dict[str, Any]) -> list[tuple[str, object]]:
    bid = brief_fraction(fields["first_bid"])
    return [
        ("first bid", bid + " (both would pay not to move)" * bid.startswith("-")),
        ("even money", _AUCTION_WINNERS[fields["auction_winner"]]),
    ]


def summary_lines(fields: dict[str, Any]) -> list[tuple[str, object]]:
    flags = {
        "number": "is_number",
        "infinitesimal": "is_infinitesimal",
        "all-small": "is_all_small",
    }
    kinds = [kind for kind, flag in flags.items() if fields[flag]]
    is_hot = fields["left_stop"] != fields["right_stop"]
    richman = brief_fraction(fields["richman"])
    if fields["richman_form"] == "as_typed":
        richman += (
            f" as typed; {brief_fraction(fields['richman_canonical'])} for the canonical form"
        )
    else:
        richman += " (Right wins with more than this share of the money)"
    weight = fields["atomic_weight"]
    return [
        *(("read as", reading) for reading in fields.get("read_as", ())),
        ("canonical form", fields["canonical"]),
        outcome_line(fields),
        ("birthday", fields["birthday"]),
        ("kind", ", ".join(kinds) or ("hot" if is_hot else "a number plus an infinitesimal")),
        ("stops", f"left {fields['left_stop']}, right {fields['right_stop']}"),
        ("temperature", fields["temperature"]),
        ("mean", fields["mean"]),
        *([] if weight is None else [("atomic weight", weight)]),
        ("negative", fields["negative"]),
        ("Richman value", richman),
        *auction_lines(fields),
        *chip_lines(fields),
    ]


def step_lines(steps: list[dict[str, Any]]) -> list[str]:
    """Each step as the sum that gives its value."""
    lines = []
    for step in steps:
        moves = [
            f"{player} has no move" if move is None else f"{player} moves to {move}"
            for player, move in (("Left", step["left_move"]), ("Right", step["right_move"]))
        ]
        if step["position"].startswith("G"):
            lines.append(f"{step['position']} = {step['form']}")
        mean = f"({step['left_richman']} + {step['right_richman']}) / 2"
        lines.append(f"R({step['position']}) = {mean} = {step['richman']}    {'; '.join(moves)}")
    return lines
