"""The shards of one game: segments that hold every value, and then intervals where they can."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from cgtatlas.flows.octal.steps import DESCRIBE, SEGMENT
from cgtatlas.flows.octal.windowed import Round, Windowed
from cgtatlas.flows.study import Shard
from cgtatlas.octal import forecast
from cgtatlas.octal.code import Code
from cgtatlas.octal.layout import LONG, segment_end
from cgtatlas.octal.limits import MAX_WHOLE_HEAPS


class Chain:
    """From `LONG` on it takes what is `stored`, whichever way that was computed."""

    def __init__(
        self, game: str, limits: Mapping[str, int], kept: int, stored: Sequence[Shard]
    ) -> None:
        self.game, self.limit = game, max(limits.values())
        self._kept, self._stored = kept, stored
        self._margin = max(map(_margin, limits))
        self._stored_segments = [shard for shard in stored if shard.step == SEGMENT]
        self.segments: list[Shard] = []
        self.windowed: Windowed | None = None
        self.failure: str | None = None
        """Why it cannot go on, if no shard has said so."""

    @property
    def shards(self) -> list[Shard]:
        """All that the game's tables rest on."""
        if not (windowed := self.windowed) or not windowed.origin:
            return self.segments
        return [*self.segments, windowed.origin, *windowed.intervals, *windowed.rows]

    def with_rows(self) -> Iterator[tuple[int, Shard]]:
        """Each with the first heap of its rows."""
        yield from ((_start_of(shard), shard) for shard in self.segments)
        yield from ((s.params["start"], s) for s in (self.windowed.rows if self.windowed else ()))

    @property
    def heaps(self) -> int:
        return self.windowed.heaps if self.windowed else self._whole_heaps

    @property
    def _whole_heaps(self) -> int:
        """Heap 0 needs no segment."""
        return int(self.segments[-1].facts["heaps"]) if self.segments else 1

    @property
    def heaps_for_proof(self) -> int | None:
        """Once the chain has them."""
        if self.windowed:
            needed = self.windowed.heaps_for_proof
            return needed if needed and needed + self._margin <= self.heaps else None
        return self.heaps if self.segments and self.segments[-1].facts["is_proved"] else None

    def enough(self, code: str, limit: int) -> int:
        """Lower a limit to what is sure to prove a period, so that a higher one changes no key.

        For a game that has failed, lower it to the values that there are.
        """
        if self.heaps_for_proof:
            return min(limit, self.heaps_for_proof + _margin(code))
        return min(limit, self.heaps + Code.of(code).standard_form()[1])

    def rounds(self, has_spare_workers: Callable[[], bool]) -> Iterator[Round]:
        refuted = None
        while not self.segments or (self.heaps < self.limit and not self.heaps_for_proof):
            if refuted and refuted.heaps < self.heaps:
                refuted = None
            if not refuted and (windowed := self._windowed()):
                yield from windowed.rounds(self.limit, self._margin, self._kept, has_spare_workers)
                if windowed.is_refuted and windowed.heaps < self.limit:
                    refuted = windowed
                elif windowed.intervals:
                    self.windowed = windowed
                    return
            if (refuted.heaps if refuted else self.heaps) >= MAX_WHOLE_HEAPS:
                self.failure = (
                    f"it has a rare heap too late for a window, and at most {MAX_WHOLE_HEAPS:,}"
                    " values are held whole"
                )
                return
            segment = self._next_segment(refuted)
            yield [segment]
            self.segments.append(segment)

    def take_stored(self) -> None:
        """As far as the stored shards go, be it to the end of an earlier, lower limit."""
        while not self.heaps_for_proof:
            if (windowed := self._windowed()) and self._reach(windowed) > self.heaps:
                self.windowed = windowed
                return
            within = [s for s in self._following() if s.params["stop"] <= self.limit]
            if not within:
                return
            self.segments.append(max(within, key=lambda shard: shard.params["stop"]))

    def _reach(self, windowed: Windowed) -> int:
        windowed.take_stored(self.limit, self._margin, self._kept)
        return windowed.heaps

    def _windowed(self) -> Windowed | None:
        """The way on from a window, unless stored segments go further than its stored intervals."""
        if self.heaps < LONG:
            return None
        windowed = Windowed(self.game, self.segments, self._stored)
        furthest = max((shard.facts["heaps"] for shard in self._stored_segments), default=0)
        reach = self._reach(windowed)
        is_behind = reach < min(furthest, self.limit)
        return None if is_behind else windowed

    def _following(self) -> list[Shard]:
        """The stored segments that start where the chain ends."""
        start = self._whole_heaps if self.segments else 0
        return [shard for shard in self._stored_segments if _start_of(shard) == start]

    def _next_segment(self, refuted: Windowed | None) -> Shard:
        stop = min(segment_end(self.heaps), self.limit)
        params: dict[str, object] = {"code": self.game, "stop": stop}
        inputs = {"earlier": self.segments[:]}
        following = self._following() if self.heaps >= LONG else []
        for shard in sorted(following, key=lambda shard: shard.params["stop"] != stop):
            heaps = shard.facts["heaps"]
            if heaps == stop or (shard.facts["is_proved"] and heaps < stop):
                return shard
        if refuted:
            params |= {"known": min(refuted.heaps, stop), "has_intervals": True}
            inputs |= refuted.inputs()
        elif following:
            longest = max(following, key=lambda shard: shard.facts["heaps"])
            params["known"] = min(longest.facts["heaps"], stop)
            inputs["segments"] = [*self.segments, longest]
        facts = self.segments[-1].facts if self.segments else None
        cost = forecast.cpu_seconds(Code.of(self.game), facts, self.heaps - 1, stop)
        return Shard(SEGMENT, self.game, params, inputs, cost, may_fail=True)


def description(name: str, limits: Mapping[Chain, Mapping[str, int]]) -> Shard:
    """The shard with the rows of these games' codes. A game with intervals must come alone."""
    enough = {
        code: chain.enough(code, limit)
        for chain, codes in limits.items()
        for code, limit in codes.items()
    }
    params: dict[str, object] = {"limits": enough}
    inputs = {chain.game: chain.segments for chain in limits}
    if windowed := next(iter(limits)).windowed:
        params["has_intervals"], inputs = True, windowed.inputs(with_scouts=False)
    return Shard(DESCRIBE, name, params, inputs, published=False)


def _margin(text: str) -> int:
    """How many more heaps a code's proof may need than its standard code's."""
    code = Code.of(text)
    return 2 * code.standard_form()[1] + code.most_taken


def _start_of(segment: Shard) -> int:
    assert segment.manifest is not None
    return int(segment.facts["heaps"] - segment.manifest.arrays["values"].rows)
