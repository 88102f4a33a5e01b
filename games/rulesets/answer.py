"""All that the `game` command says of a board."""

from contextlib import suppress
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.partizan.answer import (
    auction_lines,
    chip_fields,
    chip_lines,
    outcome_line,
)
from cgtatlas.partizan.auction import auction_winner
from cgtatlas.partizan.fraction_text import brief_fraction
from cgtatlas.partizan.game import Game
from cgtatlas.rulesets.board import Board

_PLAYERS = {"L": "Left", "R": "Right"}
_LONGEST_VALUE, _MOST_MOVES = 60, 6


def text_of(game: Game | None) -> str | None:
    """None also for a form that is too long to print."""
    with suppress(InputError):
        return None if game is None else str(game)
    return None


def answer(board: Board, chips: int | None = None) -> dict[str, Any]:
    value, richman, stopped = board.value, board.richman_as_played, board.stopped
    canonical = text_of(value)
    if value is not None and canonical is None:
        stopped = "; ".join(filter(None, ["the canonical form is too long to print", stopped]))
    fields: dict[str, Any] = {
        "ruleset": board.ruleset.name,
        "board": board.text,
        "status": "partial" if stopped else "solved",
        "stopped": stopped,
        "canonical": canonical,
        "outcome": board.outcome,
        "temperature": board.temperature,
        "mean": None if value is None else value.mean,
        "richman_canonical": None if value is None else value.richman,
        "richman_as_played": richman,
        "left_needs": None if richman is None else 1 - richman,
        "first_bid": board.first_bid,
        "auction_winner": None if richman is None else auction_winner(richman),
    }
    for player, name in _PLAYERS.items():
        fields[f"{name.lower()}_best_moves"] = board.best_moves and [
            {"board": move.board, "canonical": text_of(move.value), "wins": move.wins}
            for move in board.best_moves[player]
        ]
        fields[f"{name.lower()}_auction_moves"] = (
            board.auction_moves and board.auction_moves[player]
        )
    if board.components:
        fields["components"] = [{"board": b, "canonical": text_of(v)} for b, v in board.components]
    return fields if chips is None else fields | chip_fields(chips, board.with_chips(chips))


def _listed(label: str, texts: list[str]) -> list[tuple[str, object]]:
    shown = texts[:_MOST_MOVES] or ["no move"]
    shown += [f"and {len(texts) - _MOST_MOVES} more"] * (len(texts) > _MOST_MOVES)
    return [("" if place else label, text) for place, text in enumerate(shown)]


def _with_value(part: dict[str, Any]) -> str:
    canonical = part["canonical"]
    is_short = canonical is not None and len(canonical) <= _LONGEST_VALUE
    return f"{part['board']}  = {canonical}" if is_short else str(part["board"])


def _value_lines(fields: dict[str, Any]) -> list[tuple[str, object]]:
    lines: list[tuple[str, object]] = [("canonical form", fields["canonical"] or "unknown")]
    if fields["outcome"] is None:
        parts = [
            _with_value(part) + "  unknown" * (part["canonical"] is None)
            for part in fields.get("components", ())
        ]
        return lines + (_listed("components", parts) if parts else [])
    lines += [outcome_line(fields), *((name, fields[name]) for name in ("temperature", "mean"))]
    for name in _PLAYERS.values():
        # One move stands for all that have its value.
        moves = {
            m["canonical"] or m["board"]: m for m in fields[f"{name.lower()}_best_moves"][::-1]
        }
        texts = [_with_value(move) + ", which wins" * move["wins"] for move in moves.values()]
        lines += _listed(f"best for {name}", texts)
    return lines


def summary_lines(fields: dict[str, Any], *, has_goal: bool) -> list[tuple[str, object]]:
    lines = [("board", fields["board"]), *([] if has_goal else _value_lines(fields))]
    played, canonical = fields["richman_as_played"], fields["richman_canonical"]
    richman = f"{'unknown' if played is None else brief_fraction(played)} as played"
    if canonical is not None:
        richman += f"; {brief_fraction(canonical)} for the canonical form"
    lines.append(("Richman value", richman))
    if played is not None and fields["first_bid"] is None:
        lines.append(("result", f"{_PLAYERS[fields['auction_winner']]} has won"))
    elif played is not None:
        lines.append(("Left needs", f"more than {brief_fraction(1 - played)} of the money"))
        lines += auction_lines(fields)
        for name in _PLAYERS.values():
            lines += _listed(f"{name} bids for", fields[f"{name.lower()}_auction_moves"][:1])
    return [
        *lines,
        *chip_lines(fields),
        *([("stopped", fields["stopped"])] * bool(fields["stopped"])),
    ]
