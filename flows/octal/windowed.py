"""The shards that take a sequence on from its segments, for as long as no rare heap comes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from cgtatlas.flows.octal.steps import INTERVAL, KEEP, ORIGIN, SCOUT
from cgtatlas.flows.study import Shard, Step
from cgtatlas.octal import forecast
from cgtatlas.octal.code import Code
from cgtatlas.octal.layout import next_multiple, power_of_two_within, spacing

Round = list[Shard]
"""Shards that may run at once."""

_ROWS_AT_ONCE = 2**22
_INTERVALS_PER_SCOUT = 8
# What a shard should take. Past the most, it still grows, or months would make too many shards.
_LEAST_SECONDS, _MOST_SECONDS, _MOST_SCOUTS_PER_DOUBLING = 0.5, 300, 256


class Windowed:
    """It takes what is `stored`, however that was cut. Each shard starts as temporary."""

    def __init__(self, game: str, segments: Sequence[Shard], stored: Sequence[Shard]) -> None:
        self._game, self._segments = game, list(segments)
        self._base: int = segments[-1].facts["heaps"]
        self._stored = [shard for shard in stored if shard.params.get("base") == self._base]
        self.origin = next(iter(self._stored_of(ORIGIN)), None)
        self.intervals: list[Shard] = []
        """Those that count: each starts where the one before it ends."""
        self.rows: list[Shard] = []
        self._scouts: list[Shard] = []
        self._seconds_per_heap = forecast.seconds_per_windowed_heap(
            Code.of(game), segments[-1].facts
        )

    @property
    def heaps(self) -> int:
        """How many are checked."""
        return int(self.intervals[-1].facts["heaps"]) if self.intervals else self._base

    @property
    def is_refuted(self) -> bool:
        """Whether the next heap is rare."""
        return bool(self.intervals) and self.heaps < self.intervals[-1].params["stop"]

    @property
    def heaps_for_proof(self) -> int | None:
        """Of the period that has shown, if one has."""
        cycle = next(filter(None, (shard.facts["cycle"] for shard in self.intervals)), None)
        return Code.of(self._game).heaps_for_proof(*cycle) if cycle else None

    def inputs(self, *, with_scouts: bool = True) -> dict[str, list[Shard]]:
        assert self.origin is not None
        useful = (s for s in self._scouts if s.params["is_whole"] or s.params["stop"] > self.heaps)
        return {
            "segments": self._segments,
            "origin": [self.origin],
            "intervals": self.intervals[:],
            "scouts": list(useful) if with_scouts else [],
        }

    def take_stored(self, limit: int, margin: int, kept: int) -> None:
        """As far as the limit, or as `margin` heaps past a proof."""
        longest = sorted(self._stored_of(INTERVAL), key=lambda shard: shard.facts["heaps"])
        by_start = {shard.params["start"]: shard for shard in longest}
        goal = self._goal(limit, margin)
        while self.origin and self.heaps < goal and self.heaps in by_start and not self.is_refuted:
            self.intervals.append(by_start[self.heaps])
            goal = self._goal(limit, margin) if self.intervals[-1].facts["cycle"] else goal
        rows = {(s.params["start"], s.params["stop"]): s for s in self._stored_of(KEEP)}
        self.rows = [rows[span] for span in self._row_spans(limit, kept) if span in rows]
        self._scouts = []
        for scout in sorted(self._stored_of(SCOUT), key=lambda shard: shard.params["start"]):
            self._scouts += [scout] if scout.params["start"] <= self._guessed else []

    def rounds(
        self, limit: int, margin: int, kept: int, has_spare_workers: Callable[[], bool]
    ) -> Iterator[Round]:
        """It ends early if rare heaps still come, or at the first wrong guess.

        The last `rows` are left to compute, since they need not hold up the game's description.
        """
        self.origin = self.origin or self._shard(ORIGIN, "origin", {"segments": self._segments})
        yield [self.origin]
        shown = {self.origin}
        while self.origin.facts["window"]:
            self.take_stored(limit, margin, kept)
            taken = [s for s in (*self.intervals, *self.rows, *self._scouts) if s not in shown]
            yield taken
            goal = self._goal(limit, margin)
            if self.is_refuted and self.heaps < goal:
                return
            inputs = self.inputs()
            shards = self._lacking_rows(limit, kept, inputs)
            if self.heaps >= goal:
                self.rows += shards
                return
            # Guesses that are stored whole are not made twice, so a scout then costs nothing.
            is_whole = self._guessed < kept
            shards += self._next_work(goal, inputs, is_whole, is_whole or has_spare_workers())
            yield shards
            self._stored += shards
            shown.update(taken, shards)

    def _stored_of(self, step: Step) -> list[Shard]:
        return [shard for shard in self._stored if shard.step == step]

    def _goal(self, limit: int, margin: int) -> int:
        return min(limit, (self.heaps_for_proof or limit) + margin)

    @property
    def _guessed(self) -> int:
        return max([self.heaps, *(scout.params["stop"] for scout in self._scouts)])

    def _row_spans(self, limit: int, kept: int) -> Iterator[tuple[int, int]]:
        """Of the heaps that are checked and kept."""
        end = min(kept, self._goal(limit, 0))
        cuts = range(next_multiple(self._base, _ROWS_AT_ONCE), end, _ROWS_AT_ONCE)
        spans = pairwise([self._base, *cuts, end])
        return (span for span in spans if span[0] < span[1] <= self.heaps)

    def _lacking_rows(self, limit: int, kept: int, inputs: dict[str, list[Shard]]) -> Round:
        stored = {shard.params["start"] for shard in self.rows}
        spans = (span for span in self._row_spans(limit, kept) if span[0] not in stored)
        return [self._over(KEEP, "rows", inputs, *span, share=0.1) for span in spans]

    def _next_work(
        self, goal: int, inputs: dict[str, list[Shard]], is_whole: bool, may_scout: bool
    ) -> Round:
        """Checks of all that is guessed, and further guesses."""
        start, guessed, shards = self.heaps, min(self._guessed, goal), []
        if guessed < goal and may_scout:
            stop = min(goal, next_multiple(guessed, self._scout_length(guessed)))
            shards.append(self._over(SCOUT, "guesses", inputs, guessed, stop, is_whole=is_whole))
        elif guessed == start:
            guessed = min(goal, self._interval_end(start))
        started = {shard.params["start"] for shard in self._stored_of(INTERVAL)}
        while start < guessed:
            stop = min(guessed, self._interval_end(start))
            # A cycle shows by half the heaps of its proof, so one search in a doubling is in time.
            seeks = stop.bit_count() == 1 or stop == goal
            if start not in started:
                shards.append(
                    self._over(INTERVAL, "checks", inputs, start, stop, seeks_cycle=seeks)
                )
            start = stop
        return shards

    def _heaps_in(self, seconds: float) -> int:
        return power_of_two_within(int(seconds / self._seconds_per_heap))

    def _scout_length(self, start: int) -> int:
        most = max(self._heaps_in(_MOST_SECONDS), start // _MOST_SCOUTS_PER_DOUBLING)
        return max(power_of_two_within(min(start, most)), self._least_length(start))

    def _least_length(self, start: int) -> int:
        assert self.origin is not None
        return max(self._heaps_in(_LEAST_SECONDS), spacing(start, self.origin.facts["window"]))

    def _interval_end(self, start: int) -> int:
        length = max(self._scout_length(start) // _INTERVALS_PER_SCOUT, self._least_length(start))
        return next_multiple(start, length)

    def _over(
        self,
        step: Step,
        what: str,
        inputs: dict[str, list[Shard]],
        start: int,
        stop: int,
        *,
        share: float = 1,
        **params: bool,
    ) -> Shard:
        shard = self._shard(
            step, f"{what} from {start:,}", inputs, start=start, stop=stop, **params
        )
        shard.cost = share * (stop - start) * self._seconds_per_heap
        return shard

    def _shard(self, step: Step, what: str, inputs: dict[str, list[Shard]], **params: int) -> Shard:
        params_of_all = {"code": self._game, "base": self._base}
        name = f"{self._game}, {what}"
        return Shard(step, name, params_of_all | params, inputs, may_fail=True, temporary=True)
