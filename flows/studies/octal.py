"""The survey of octal games: a chain of segments for each game, then the rows of its codes."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from cgtatlas.estimate import Estimate
from cgtatlas.flows.agreements import periods_agree
from cgtatlas.flows.options import Option
from cgtatlas.flows.study import Earlier, Items, Params, Row, Shard, Stage, Step, Study
from cgtatlas.octal import forecast
from cgtatlas.octal.code import Code
from cgtatlas.octal.limits import DEFAULT_HEAPS, FURTHER_BY_DEFAULT, MAX_HEAPS
from cgtatlas.octal.notation import read_code, read_codes
from cgtatlas.octal.options import ALL, limits_of, parse_codes, parse_heaps, with_limits
from cgtatlas.schemas.octal import CHECKPOINTS, HISTOGRAMS, SEQUENCES, SURVEY, UNSETTLED
from cgtatlas.shard import Facts

SEGMENT = Step("cgtatlas.octal.segments:compute", SEQUENCES, name="octal.segment")
DESCRIBE = Step(
    "cgtatlas.octal.survey:describe", (SURVEY, HISTOGRAMS, CHECKPOINTS), name="octal.describe"
)
GATHER = Step(
    "cgtatlas.octal.survey:gather",
    (SURVEY, HISTOGRAMS, CHECKPOINTS, UNSETTLED),
    name="octal.gather",
)

Games = dict[str, dict[str, int]]

_LONG = 2**20
"""From here a sequence is cut finer, described on its own, and probed before it is estimated."""


def _boundaries() -> Iterator[int]:
    """Where segments end. These are fixed, so a longer run reuses a shorter one's segments."""
    yield from (2**12, 2**16, 2**17, 2**18, 2**19)
    boundary = _LONG
    while True:
        yield boundary
        boundary += 1 << boundary.bit_length() - 3


def _games(params: Params) -> Games:
    """The codes and their heap limits, by the standard code that they share."""
    games: Games = {}
    for code, limit in limits_of(params).items():
        games.setdefault(str(Code.of(code).standard_form()[0]), {})[code] = limit
    return dict(sorted(games.items()))


def plan(params: Params, earlier: Earlier) -> Iterator[Stage]:
    games = _games(params)
    if not games:
        return
    chains: dict[str, list[Shard]] = {game: [] for game in games}
    causes = yield from _grow_chains(games, chains, earlier.failures)
    if causes:
        segments = earlier.shards([SEGMENT])
        for game in causes:
            for shard in chains[game]:
                shard.published = False
            chains[game] = _stored_chain(game, max(games[game].values()), segments)
        yield Stage("failed games", [shard for game in sorted(causes) for shard in chains[game]])

    limits = {game: dict(_enough(games[game], chains[game], game in causes)) for game in games}
    failures = {
        code: cause
        for game, cause in causes.items()
        for code, limit in games[game].items()
        if limits[game][code] < limit and not _is_proved(chains[game])
    }
    long = [game for game, chain in chains.items() if _heaps(chain) >= _LONG]
    groups = {game: [game] for game in long} | {"short games": sorted({*games} - {*long})}
    described = [
        Shard(
            DESCRIBE,
            name,
            {"limits": {code: limit for game in group for code, limit in limits[game].items()}},
            {game: chains[game] for game in group},
            published=False,
        )
        for name, group in groups.items()
        if group
    ]
    yield Stage("descriptions", described)
    failed = {"failed": sorted(failures)} if failures else {}
    yield Stage("survey", [Shard(GATHER, "all codes", failed, {"described": described})], failures)


def _grow_chains(
    games: Games, chains: dict[str, list[Shard]], failed_before: Mapping[str, str]
) -> Generator[Stage, None, dict[str, str]]:
    """Add each game's segments to its chain. Returns why a game fell short, for each that did."""
    causes: dict[str, str] = {}
    limits: dict[str, int] = {}
    for game, codes in games.items():
        for code, limit in codes.items():
            if code in failed_before:
                causes[game] = failed_before[code]
            else:
                limits[game] = max(limit, limits.get(game, 0))
    boundaries = _boundaries()
    while limits:
        boundary = next(boundaries)
        stops = {game: min(boundary, limit) for game, limit in limits.items()}
        segments = {game: _segment(game, stop, chains[game]) for game, stop in stops.items()}
        yield Stage(f"heaps to {max(stops.values()):,}", list(segments.values()))
        for game, segment in segments.items():
            chains[game].append(segment)
            if cause := segment.failure or _overflow(segment.facts):
                causes[game] = cause
            if cause or limits[game] <= boundary or segment.facts["is_proved"]:
                del limits[game]
    return causes


def _overflow(facts: Facts) -> str | None:
    limit = facts.get("value_limit")
    return limit and f"its values reach the limit of {limit:,} after {facts['heaps']:,} heaps"


def _stored_chain(game: str, limit: int, segments: Sequence[Shard]) -> list[Shard]:
    """As far as the stored segments take the game, be it to the end of an earlier, lower limit."""
    by_stop = {shard.params["stop"]: shard for shard in segments if shard.params["code"] == game}
    chain: list[Shard] = []
    for start, boundary in pairwise([0, *takewhile(MAX_HEAPS.__ge__, _boundaries())]):
        stop = max((s for s in by_stop if start < s <= min(boundary, limit)), default=0)
        chain += [by_stop[stop]] if stop else []
        if stop < boundary:
            break
    return chain


def _heaps(chain: Sequence[Shard]) -> int:
    """Heap 0 needs no segment."""
    return int(chain[-1].facts["heaps"]) if chain else 1


def _is_proved(chain: Sequence[Shard]) -> bool:
    return bool(chain and chain[-1].facts["is_proved"])


def _segment(game: str, stop: int, earlier: list[Shard]) -> Shard:
    cost = 1 + earlier[-1].facts["rare_count"] if earlier else 1
    inputs = {"earlier": earlier[:]}
    return Shard(SEGMENT, game, {"code": game, "stop": stop}, inputs, cost, may_fail=True)


def _enough(
    limits: dict[str, int], chain: Sequence[Shard], has_failed: bool
) -> Iterator[tuple[str, int]]:
    """Lower the limits to what is sure to prove a period, so that a higher one changes no key.

    For a game that has failed, lower them to the values that there are.
    """
    for text, limit in limits.items():
        code = Code.of(text)
        shift = code.standard_form()[1]
        if _is_proved(chain):
            limit = min(limit, _heaps(chain) + 2 * shift + code.most_taken)
        elif has_failed:
            limit = min(limit, _heaps(chain) + shift)
        yield text, limit


def _has_ended(facts: Facts | None) -> bool:
    return bool(facts and (facts["is_proved"] or _overflow(facts)))


def estimate(params: Params, stored: Sequence[Shard], workers: int) -> Estimate:
    latest = {shard.params["code"]: shard.facts for shard in stored if shard.step == SEGMENT}
    games = _games(params)
    seconds, new_heaps, lengths = 0.0, 0, []
    for game, codes in games.items():
        code, limit = Code.of(game), max(codes.values())
        facts: Facts | None = latest.get(game)
        start = facts["heaps"] if facts else 0
        if limit > _LONG and start < DEFAULT_HEAPS and not _has_ended(facts):
            from cgtatlas.octal.segments import probe

            facts = probe(code, DEFAULT_HEAPS if len(games) <= 64 else DEFAULT_HEAPS // 8)
        if start < limit and not _has_ended(facts):
            seconds += forecast.cpu_seconds(code, facts, start, limit)
            new_heaps += limit - start
            lengths.append(limit)
    return Estimate(
        seconds,
        sum(sorted(lengths)[-workers:]) * forecast.BYTES_PER_HEAP,
        new_heaps * forecast.STORED_BYTES_PER_HEAP,
        "from the rare heaps so far, if no further period turns up",
    )


def _texts(codes: str) -> list[str]:
    return sorted(read_codes(codes))


def _games_agree(one: Row, other: Row) -> bool:
    has_failed = "failed" in (one["status"], other["status"])
    starts_alike = _start_alike(one["first_values"], other["first_values"])
    return starts_alike and (has_failed or periods_agree(one, other))


def _runs_agree(one: Row, other: Row) -> bool:
    return _start_alike(one["grundy_values"], other["grundy_values"])


def _start_alike(one: Sequence[int], other: Sequence[int]) -> bool:
    return one[: len(other)] == other[: len(one)]


STUDY = Study(
    name="octal",
    summary="Grundy sequences of octal games, with periods proved by the theorem of Guy and Smith.",
    options=(
        Option(
            "codes",
            "A list such as 0.77,0.137,4.7, a file with such a list or a column named code, or "
            "the families two-digit, three-digit (to 0.777) and four-point (4.0 to 4.777).",
            _texts("two-digit"),
            parse_codes,
            deep=_texts("three-digit four-point"),
            flag="--codes",
            check_stored=lambda codes: list(map(read_code, codes)),
        ),
        Option(
            "heaps",
            "How many values to compute for a code that has no proved period sooner. "
            "Exceptions may follow, as in '65536 0.16=2^20'.",
            {ALL: DEFAULT_HEAPS, **FURTHER_BY_DEFAULT},
            parse_heaps,
            deep={
                ALL: DEFAULT_HEAPS,
                **dict.fromkeys(_texts("two-digit"), 2**19),
                **FURTHER_BY_DEFAULT,
                **dict.fromkeys(["0.127", "0.354", "0.376"], 5 * 2**22),
            },
            flag="--heaps",
        ),
    ),
    plan=plan,
    estimate=estimate,
    items=Items(
        "codes",
        budget=("heaps",),
        unpack=lambda params: {code: (limit,) for code, limit in limits_of(params).items()},
        pack=lambda params, items: with_limits(params, {c: heaps for c, (heaps,) in items.items()}),
    ),
    agreements={SURVEY: _games_agree, SEQUENCES: _runs_agree, HISTOGRAMS: None, UNSETTLED: None},
)
