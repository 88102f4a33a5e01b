"""The shard that answers one question: a further range of one position's coprime moves."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from cgtatlas.schemas.sylver.campaign import SYLVER_LEDGER
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.campaign.levels import CHECKPOINT_LEVEL, survey_steps
from cgtatlas.sylver.campaign.stored import StoredLedger
from cgtatlas.sylver.position import position_named
from cgtatlas.sylver.solver.budget import Budget, OutOfBudgetError
from cgtatlas.sylver.solver.finite import FiniteSolver, apery_sets
from cgtatlas.sylver.solver.searcher import lane_type
from cgtatlas.sylver.unbounded.agenda import Agenda
from cgtatlas.sylver.unbounded.coprime import CoprimeSearch
from cgtatlas.sylver.unbounded.node import Node

_TOLD_LEVEL = 20
_MOST_TOLD_MODULUS = 64


def search(
    context: ShardContext,
    position: str,
    after: Mapping[str, int],
    generators: str,
    level: int,
    memory_mb: int,
) -> Iterator[ShardResult]:
    """`position` and `after` say which campaign and round it belongs to.

    If the search is to go on, its lost positions are stored: they are all that it has to keep.
    """
    ledger = StoredLedger(context.parts("ledger", SYLVER_LEDGER))
    node, is_root = ledger.node(position_named(generators)), generators == position
    budget = Budget(memory_mb, pause=lambda _: context.pause())
    searcher = CoprimeSearch(ledger, node.generators[0], budget)
    try:
        _restore(context, searcher.finite)
        _tell_winners(ledger, node, searcher.finite)
    except OutOfBudgetError:
        searcher.finite.searchers.clear()
    if steps := survey_steps(node.level, is_root):
        budget.max_steps = steps
        agenda = Agenda(ledger, memory_mb)
        with suppress(OutOfBudgetError):
            for question in agenda.questions(node, all_moves=is_root and not node.has_prime_gcd):
                budget.check()
                searcher.answer(*question)
        budget.max_steps = math.inf
    if not ledger.settle(node) and node.level < level:
        searcher.answer(node, level)
    node.level = max(node.level, level)
    ledger.settle(node)
    yield ShardResult({SYLVER_LEDGER: ledger.rows(only_changed=True)}, {"steps": budget.steps})
    if level >= CHECKPOINT_LEVEL and node.outcome == "unknown" and not node.is_closed:
        yield from _checkpoint(searcher.finite)


def _tell_winners(ledger: StoredLedger, node: Node, finite: FiniteSolver) -> None:
    """These are far moves in the search to come, which would otherwise find each again."""
    member = node.generators[0]
    if member % 2 or member > _MOST_TOLD_MODULUS:
        return
    modulus = finite.modulus_for(member)
    told = [
        (apery_sets(position.generators, [0], modulus)[0], winner)
        for position, winner in ledger.costly_winners(_TOLD_LEVEL)
        if position.gcd == 2 and position.after(member) == position
    ]
    if told:
        sets, winners = zip(*told, strict=True)
        finite.searcher(modulus, lane_type(1)).tell_winners(np.array(sets), winners)


def _checkpoint(finite: FiniteSolver) -> Iterator[ShardResult]:
    if finite.searchers:
        largest = max(finite.searchers.values(), key=lambda searcher: searcher.lost.count)
        yield ShardResult(facts={"lost": [largest.modulus, largest.lane.name, largest.lost.count]})
        for piece in largest.lost.pieces():
            yield ShardResult(chunks={"lost": [piece]})


def _restore(context: ShardContext, finite: FiniteSolver) -> None:
    for facts in context.facts("checkpoint"):
        modulus, lane, count = facts["lost"]
        table = finite.searcher(modulus, np.dtype(lane)).lost
        # The pieces are in order of hash, and would crowd one end of a table that grew with them.
        table.reserve(count)
        for piece in context.chunks("checkpoint", "lost")[0]:
            context.pause()
            table.add(piece.copy())
