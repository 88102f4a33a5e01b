"""The survey of octal games: a chain of segments for each game, then the rows of its codes."""

from collections.abc import Iterator, Sequence

from cgtatlas.estimate import Estimate
from cgtatlas.flows.options import Option
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.octal import forecast
from cgtatlas.octal.code import Code
from cgtatlas.octal.limits import DEFAULT_HEAPS, FURTHER_BY_DEFAULT
from cgtatlas.octal.notation import read_codes
from cgtatlas.octal.options import ALL, limits_of, parse_codes, parse_heaps, widen
from cgtatlas.schemas.octal import CHECKPOINTS, HISTOGRAMS, SEQUENCES, SURVEY, UNSETTLED
from cgtatlas.shard import Facts

SEGMENT = Step("cgtatlas.octal.segments:compute", (SEQUENCES,), name="octal.segment")
DESCRIBE = Step(
    "cgtatlas.octal.survey:describe", (SURVEY, HISTOGRAMS, CHECKPOINTS), name="octal.describe"
)
GATHER = Step(
    "cgtatlas.octal.survey:gather",
    (SURVEY, HISTOGRAMS, CHECKPOINTS, UNSETTLED),
    name="octal.gather",
)

_LONG = 2**20
"""From here a sequence is cut finer, described on its own, and probed before it is estimated."""


def _boundaries() -> Iterator[int]:
    """They depend on nothing, so a longer run reuses every whole segment of a shorter one."""
    yield from (2**12, 2**16, 2**17, 2**18, 2**19)
    boundary = _LONG
    while True:
        yield boundary
        boundary += 1 << boundary.bit_length() - 3


def _games(params: Params) -> dict[str, dict[str, int]]:
    """The codes and their heap limits, by the standard code that they share."""
    games: dict[str, dict[str, int]] = {}
    for code, limit in limits_of(params).items():
        games.setdefault(str(Code.of(code).standard_form()[0]), {})[code] = limit
    return dict(sorted(games.items()))


def plan(params: Params) -> Iterator[Stage]:
    games = _games(params)
    chains: dict[str, list[Shard]] = {game: [] for game in games}
    limits = {game: max(codes.values()) for game, codes in games.items()}
    for boundary in _boundaries():
        stops = {game: min(boundary, limit) for game, limit in limits.items()}
        for game, stop in stops.items():
            chains[game].append(_segment(game, stop, chains[game]))
        yield Stage(f"heaps to {max(stops.values()):,}", [chains[game][-1] for game in stops])
        limits = {
            game: limit
            for game, limit in limits.items()
            if limit > boundary and not chains[game][-1].facts["is_proved"]
        }
        if not limits:
            break

    long = [game for game, chain in chains.items() if chain[-1].facts["heaps"] >= _LONG]
    groups = {game: [game] for game in long} | {"short games": sorted({*games} - {*long})}
    described = [
        Shard(
            DESCRIBE,
            name,
            {"limits": dict(p for game in group for p in _enough(games[game], chains[game][-1]))},
            {game: chains[game] for game in group},
            published=False,
        )
        for name, group in groups.items()
        if group
    ]
    yield Stage("descriptions", described)
    yield Stage("survey", [Shard(GATHER, "all codes", inputs={"described": described})])


def _segment(game: str, stop: int, earlier: list[Shard]) -> Shard:
    cost = 1 + earlier[-1].facts["rare_count"] if earlier else 1
    return Shard(SEGMENT, game, {"code": game, "stop": stop}, {"earlier": earlier[:]}, cost)


def _enough(limits: dict[str, int], last: Shard) -> Iterator[tuple[str, int]]:
    """Lower the limits to what is sure to prove a period, so that a higher one changes no key."""
    for text, limit in limits.items():
        if last.facts["is_proved"]:
            code = Code.of(text)
            limit = min(limit, last.facts["heaps"] + 2 * code.standard_form()[1] + code.most_taken)
        yield text, limit


def estimate(params: Params, stored: Sequence[Shard], workers: int) -> Estimate:
    latest = {shard.params["code"]: shard.facts for shard in stored if shard.step == SEGMENT}
    games = _games(params)
    seconds, new_heaps, lengths = 0.0, 0, []
    for game, codes in games.items():
        code, limit = Code.of(game), max(codes.values())
        facts: Facts | None = latest.get(game)
        start = facts["heaps"] if facts else 0
        if limit > _LONG and start < DEFAULT_HEAPS and not (facts and facts["is_proved"]):
            from cgtatlas.octal.segments import probe

            facts = probe(code, DEFAULT_HEAPS if len(games) <= 64 else DEFAULT_HEAPS // 8)
        if start < limit and not (facts and facts["is_proved"]):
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
    return sorted(map(str, read_codes(codes)))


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
    tables=(SURVEY, HISTOGRAMS, SEQUENCES, CHECKPOINTS, UNSETTLED),
    plan=plan,
    warm_up="cgtatlas.octal.segments:warm_up",
    widen=widen,
    estimate=estimate,
)
