"""A sequence's history from the shards that store it, which a shard function has by role."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from cgtatlas.octal.code import Code
from cgtatlas.octal.history import History
from cgtatlas.octal.layout import checkpoints
from cgtatlas.octal.mask import Mask
from cgtatlas.octal.recurrence import Recurrence
from cgtatlas.shard import Facts, ShardContext


def mask_facts(history: History) -> Facts:
    assert history.recurrence is not None
    mask, bound = history.recurrence.mask, history.recurrence.bound
    return {"mask": mask.bits, "has_parity": mask.has_parity, "bound": bound}


def stored_history(context: ShardContext, code: str) -> History:
    """From the roles `segments`, `origin`, `intervals` and `scouts`."""
    history = History(context.arrays("segments", "values"), context.pause)
    (origin,), ((heaps, values),) = context.facts("origin"), context.chunks("origin", "rare")
    # The mask only gains bits as the values grow, so the latest serves for all heaps.
    all_facts = [origin, *context.facts("intervals"), *context.facts("scouts")]
    latest = max(all_facts, key=lambda facts: facts["bound"])
    mask = Mask(latest["mask"], latest["has_parity"])
    history.recurrence = Recurrence(Code.of(code), mask, latest["bound"], heaps, values)

    def ends(role: str) -> Sequence[list[int]]:
        spans = ((facts["start"], facts["heaps"]) for facts in context.facts(role))
        return [[start, *checkpoints(start, stop, origin["window"])] for start, stop in spans]

    # A scout's checkpoints may be longer than an interval's, so they come last.
    for role in ("intervals", "scouts"):
        for places, chunks in zip(ends(role), context.chunks(role, "checkpoints"), strict=True):
            for place, end in enumerate(places[1:]):
                history.add(end, partial(chunks.__getitem__, place))
    for places, chunks in zip(
        ends("intervals"), context.chunks("intervals", "counts"), strict=True
    ):
        for place, (start, stop) in enumerate(pairwise(places)):
            history.tallies.append((range(start, stop), partial(chunks.__getitem__, place)))
    return history
