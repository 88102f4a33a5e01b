"""The shard that writes the public tables of all campaigns."""

from collections.abc import Iterator, Mapping, Sequence
from math import gcd
from typing import Any

from cgtatlas.schemas.sylver.campaign import SYLVER_FACTS, SYLVER_REPLIES
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.campaign.rounds import pooled
from cgtatlas.sylver.campaign.stored import StoredLedger
from cgtatlas.sylver.position import position_named, spaced
from cgtatlas.sylver.solver.solution import Outcome
from cgtatlas.sylver.unbounded.agenda import LAST_LEVEL, children_at, children_wanted
from cgtatlas.sylver.unbounded.node import Generators, Node

Row = Mapping[str, Any]

_STATUS = {"N": "answered", "P": "wins", "unknown": "open"}


def write_tables(context: ShardContext, positions: Sequence[str]) -> ShardResult:
    ledger = pooled(context)
    roots = [ledger.node(position_named(name)) for name in positions]
    # A child has a lower gcd or fewer gaps, so this order settles children first.
    for node in sorted({*ledger.known(), *roots}, key=_height):
        if node.outcome != "N" and node.method != "pairing":
            ledger.expand(node, children_wanted(node, node.level))
            ledger.settle(node)
    replies = [row for root in roots for row in _replies(ledger, root)]
    facts: dict[Generators, Row] = {}
    for node in {*ledger.known(), *roots}:
        facts[node.generators] = _fact(node)
        if node.move and gcd(node.move, node.gcd) == 1:
            left = node.position.after(node.move).generators
            # Two parents may have found it by different methods, and they come in any order.
            if left not in facts or node.method < facts[left]["method"]:
                facts[left] = _finite_loss(left, node)
    rows = (facts[generators] for generators in sorted(facts))
    return ShardResult(
        {
            SYLVER_FACTS: SYLVER_FACTS.from_rows(rows),
            SYLVER_REPLIES: SYLVER_REPLIES.from_rows(replies),
        }
    )


def _height(node: Node) -> tuple[int, int, Generators]:
    genus = node.position.scaled_genus if node.gaps is None else node.gaps.bit_count()
    return node.gcd, genus, node.generators


def _fact(node: Node) -> Row:
    if node.move:
        rests_on = [node.position.after(node.move).generators]
    else:
        is_computed_loss = node.outcome == "P" and node.method != "pairing"
        rests_on = [child.generators for _, child in node.children] if is_computed_loss else []
    losing_to = node.winners[0] - 1 if node.winners else None if node.is_closed else node.reach
    return {
        "generators": spaced(node.generators),
        "gcd": node.gcd,
        "outcome": node.outcome,
        "winning_move": node.move,
        "method": node.method,
        "rests_on": list(map(spaced, rests_on)),
        "coprime_losing_to": losing_to,
        "steps": node.level and 2**node.level,
        "outgrown_mb": node.outgrown_mb or None,
    }


def _finite_loss(generators: Generators, parent: Node) -> Row:
    return dict.fromkeys(("winning_move", "coprime_losing_to", "outgrown_mb")) | {
        "generators": spaced(generators),
        "gcd": 1,
        "outcome": "P",
        "method": parent.method,
        "rests_on": [],
        "steps": 0,
    }


def _replies(ledger: StoredLedger, root: Node) -> Iterator[Row]:
    """Up to the last one that has been searched, or at least a first level's worth."""
    ledger.expand(root, children_at(LAST_LEVEL))
    ledger.settle(root)
    searched = [place for place, (_, child) in enumerate(root.children, 1) if child.level]
    children = dict(root.children[: max([children_at(0), *searched])])
    for move in filter(root.is_move, range(2, max([*children, 3]) + 1)):
        if child := children.get(move):
            outcome, answer, method = child.outcome, child.move, str(child.method)
        else:
            (outcome, method), answer = _coprime_reply(root, move), None
        if outcome == "unknown" and root.outcome == "P":
            outcome, method = "N", root.method
        left = root.position.after(move)
        yield {
            "position": spaced(root.generators),
            "reply": move,
            "generators": spaced(left.generators),
            "gcd": left.gcd,
            "status": _STATUS[outcome],
            "answer": answer,
            "method": method,
        }


def _coprime_reply(root: Node, move: int) -> tuple[Outcome, str]:
    """The outcome of what it leaves, and the method."""
    method = "periodicity" if root.is_swept else "search"
    if move in root.winners:
        return "P", method
    if move <= 3:
        return "N", "rules"
    if root.is_symmetric and not root.is_scaled_gap(move):
        return "N", "quiet-end"
    if move > root.reach and not root.is_closed:
        return "unknown", "none"
    return "N", "pairing" if root.method == "pairing" and root.outcome == "P" else method
