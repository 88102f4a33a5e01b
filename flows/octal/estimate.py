"""What is left to do of the octal survey."""

from collections import defaultdict
from collections.abc import Sequence

from cgtatlas.estimate import Estimate
from cgtatlas.flows.octal.steps import INTERVAL, SEGMENT
from cgtatlas.flows.study import Params, Shard
from cgtatlas.octal import forecast
from cgtatlas.octal.code import Code
from cgtatlas.octal.layout import LONG
from cgtatlas.octal.limits import DEFAULT_HEAPS
from cgtatlas.octal.options import games_of


def estimate(params: Params, stored: Sequence[Shard], workers: int) -> Estimate:
    by_game = defaultdict(list)
    for shard in (shard for shard in stored if shard.step in (SEGMENT, INTERVAL)):
        by_game[shard.params["code"]].append(shard)
    games = games_of(params)
    long_games = sum(max(codes.values()) > LONG for codes in games.values())
    seconds, new_heaps, sizes = 0.0, 0, []
    for game, codes in games.items():
        code, own = Code.of(game), sorted(by_game[game], key=lambda shard: shard.facts["heaps"])
        cycles = filter(None, (shard.facts.get("cycle") for shard in own))
        limit = min([max(codes.values()), *(code.heaps_for_proof(*cycle) for cycle in cycles)])
        start = own[-1].facts["heaps"] if own else 0
        facts = next((shard.facts for shard in reversed(own) if shard.step == SEGMENT), None)
        if limit > LONG and start < DEFAULT_HEAPS and not (facts and facts["is_proved"]):
            from cgtatlas.octal.segments import probe

            facts = probe(code, DEFAULT_HEAPS if long_games <= 64 else DEFAULT_HEAPS // 8)
        if start >= limit or (facts and facts["is_proved"]):
            continue
        seconds += forecast.cpu_seconds(code, facts, start, limit)
        size, kept = limit * forecast.BYTES_PER_HEAP, limit
        if not forecast.stays_whole(facts):
            size = min(size, forecast.WINDOWED_BYTES)
            kept = min(kept, max(params["kept_heaps"], LONG))
        new_heaps += max(0, kept - start)
        sizes.append(size)
    return Estimate(
        seconds,
        sum(sorted(sizes)[-workers:]),
        new_heaps * forecast.STORED_BYTES_PER_HEAP,
        "from the rare heaps so far, if no further period turns up",
    )
