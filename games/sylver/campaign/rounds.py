"""The shard that ends a round: it pools what the searches found, and asks the next questions."""

from collections.abc import Mapping
from contextlib import suppress

from cgtatlas.base.errors import InputError
from cgtatlas.schemas.sylver.campaign import SYLVER_LEDGER
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.campaign.levels import SHARD_LEVEL, allowance
from cgtatlas.sylver.campaign.stored import StoredLedger
from cgtatlas.sylver.position import Position, position_named, spaced
from cgtatlas.sylver.solver.theorems import settle
from cgtatlas.sylver.unbounded.agenda import Agenda, Question
from cgtatlas.sylver.unbounded.node import Node


def pooled(context: ShardContext) -> StoredLedger:
    """The `ledgers` and the `searches` after them. Each lost position settles its parents."""
    ledger = StoredLedger(context.read(role, SYLVER_LEDGER) for role in ("ledgers", "searches"))
    ledger.read_all()
    for lost in [node for node in ledger.known() if node.outcome == "P"]:
        for move in lost.generators:
            with suppress(InputError):
                position = Position.of(set(lost.generators) - {move})
                if not settle(position) and (parent := ledger.node(position)).outcome == "unknown":
                    parent.outcome, parent.move, parent.method = "N", move, lost.method
    return ledger


def next_questions(ledger: StoredLedger, root: Node, memory_mb: int) -> list[Question]:
    """With infinitely many children a position is never proved lost, so each is to be answered."""
    agenda, levels = Agenda(ledger, memory_mb, SHARD_LEVEL), {}
    if not ledger.settle(root):
        for node, level in agenda.questions(root, all_moves=not root.has_prime_gcd):
            levels[node] = level
    return [] if ledger.settle(root) else list(levels.items())


def end_round(
    context: ShardContext,
    position: str,
    rounds: Mapping[str, int],
    memory_mb: int,
    checkpoints: Mapping[str, Mapping[str, int]],
) -> ShardResult:
    """The facts are the steps so far, the questions from the cheapest, and the checkpoints to keep.

    `rounds` counts the rounds under each memory budget. `checkpoints` gives, for some positions,
    that count at their latest search.
    """
    ledger = pooled(context)
    root = ledger.node(position_named(position))
    questions = sorted(
        (allowance(node.level, level, node is root), node.generators, level)
        for node, level in next_questions(ledger, root, memory_mb)
    )

    def is_needed(node: Node) -> bool:
        return root.outcome == node.outcome == "unknown" and not node.is_closed

    steps = max((facts["steps"] for facts in context.facts("ledgers")), default=0)
    facts = {
        "steps": steps + sum(facts["steps"] for facts in context.facts("searches")),
        "questions": [[spaced(named), level, cost] for cost, named, level in questions],
        "checkpoints": {
            name: after
            for name, after in checkpoints.items()
            if is_needed(ledger.node(position_named(name)))
        },
    }
    return ShardResult({SYLVER_LEDGER: ledger.rows()}, facts)
