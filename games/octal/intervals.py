"""The shards that take a sequence on from its segments, with a window of its values.

A scout guesses ahead. Intervals check its guesses, each apart from the others, so an interval
counts only once all before it have passed. Only those that count are ever made into rows.
"""

from collections.abc import Iterator

from cgtatlas.octal.code import Code
from cgtatlas.octal.cycle import find_cycle
from cgtatlas.octal.history import History
from cgtatlas.octal.origin import recurrence_of
from cgtatlas.octal.runs import runs_of
from cgtatlas.octal.sparse import count_values
from cgtatlas.octal.stored import mask_facts, stored_history
from cgtatlas.schemas.octal import SEQUENCES
from cgtatlas.shard import ShardContext, ShardResult


def origin(context: ShardContext, code: str, base: int) -> ShardResult:
    """The recurrence with which the segments go on, if their rare heaps seem to have ended."""
    history = History(context.arrays("segments", "values"), context.pause)
    recurrence = history.recurrence = recurrence_of(Code.of(code), history)
    if recurrence is None:
        return ShardResult(facts={"window": None})
    facts = {"window": recurrence.window, **mask_facts(history)}
    return ShardResult({}, facts, chunks={"rare": [recurrence.rare_heaps, recurrence.rare_values]})


def scout(
    context: ShardContext, code: str, base: int, start: int, stop: int, is_whole: bool
) -> Iterator[ShardResult]:
    """Guessed checkpoints. If they are whole, no later shard has to guess again."""
    history = stored_history(context, code)
    window = context.facts("origin")[0]["window"]
    for _, values in history.guesses(start, stop):
        yield ShardResult(chunks={"checkpoints": [values if is_whole else values[-window:]]})
    yield ShardResult(facts={"start": start, "heaps": stop, **mask_facts(history)})


def interval(
    context: ShardContext, code: str, base: int, start: int, stop: int, seeks_cycle: bool
) -> Iterator[ShardResult]:
    """Checkpoints and counts, to `stop` or to the first wrong guess, which is a rare heap."""
    history, heaps = stored_history(context, code), start
    window = context.facts("origin")[0]["window"]
    yield ShardResult(chunks={"checkpoints": [], "counts": []})
    for first, values in history.checked(start, stop):
        heaps, counts = first + len(values), count_values(values, first)
        yield ShardResult(chunks={"checkpoints": [values[-window:]], "counts": [counts]})
    cycle = find_cycle(history, heaps) if seeks_cycle and heaps == stop else None
    yield ShardResult(facts={"start": start, "heaps": heaps, "cycle": cycle, **mask_facts(history)})


def keep(context: ShardContext, code: str, base: int, start: int, stop: int) -> ShardResult:
    """The rows of heaps that have been checked."""
    values = stored_history(context, code).values(start, stop)
    return ShardResult({SEQUENCES: runs_of(code, start, values)})
