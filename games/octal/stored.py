"""A sequence's history from the shards that store it, which a shard function has by role."""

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

    # A scout's checkpoints may be longer than an interval's, so they come last.
    for role in ("intervals", "scouts"):
        windows = context.chunks(role, "checkpoints")
        counts = context.chunks(role, "counts") if role == "intervals" else ()
        for shard, facts in enumerate(context.facts(role)):
            ends = checkpoints(facts["start"], facts["heaps"], origin["window"])
            for place, (start, end) in enumerate(pairwise([facts["start"], *ends])):
                history.add(end, partial(windows[shard].__getitem__, place))
                if counts:
                    read = partial(counts[shard].__getitem__, place)
                    history.tallies.append((range(start, end), read))
    return history
