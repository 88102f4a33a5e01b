"""The survey of octal games: a chain of shards for each game, then the rows of its codes."""

from collections import defaultdict
from collections.abc import Callable, Container, Generator, Iterator, Mapping, Sequence
from copy import copy

from cgtatlas.flows.agreements import periods_agree
from cgtatlas.flows.octal.chain import Chain, description
from cgtatlas.flows.octal.estimate import estimate
from cgtatlas.flows.octal.steps import (  # noqa: F401 (the engine finds a study's steps here)
    DESCRIBE,
    GATHER,
    INTERVAL,
    KEEP,
    OF_SEQUENCES,
    ORIGIN,
    SCOUT,
    SEGMENT,
)
from cgtatlas.flows.options import Option, extent
from cgtatlas.flows.study import (
    Earlier,
    Items,
    NotComputedYetError,
    Params,
    Row,
    Shard,
    Stage,
    Study,
)
from cgtatlas.octal.layout import LONG, segment_end
from cgtatlas.octal.limits import DEFAULT_HEAPS, DEFAULT_KEPT_HEAPS, FURTHER_BY_DEFAULT, MAX_HEAPS
from cgtatlas.octal.notation import read_code, read_codes
from cgtatlas.octal.options import (
    ALL,
    Games,
    games_of,
    limits_of,
    parse_codes,
    parse_heaps,
    with_limits,
)
from cgtatlas.schemas.octal import HISTOGRAMS, SEQUENCES, SURVEY, UNSETTLED


def plan(params: Params, earlier: Earlier, workers: Callable[[], int]) -> Iterator[Stage]:
    games = games_of(params)
    if not games:
        return

    def chains_of(games: Games, *, is_long: bool) -> dict[str, Chain]:
        stored = defaultdict(list)
        for shard in earlier.shards(OF_SEQUENCES) if is_long else ():
            shard.temporary = True
            stored[shard.params["code"]].append(shard)
        return {g: Chain(g, codes, params["kept_heaps"], stored[g]) for g, codes in games.items()}

    causes = {
        game: earlier.failures[code]
        for game, codes in games.items()
        for code in codes
        if code in earlier.failures
    }
    wanted = {game: _not_failed(codes, earlier.failures) for game, codes in games.items()}
    is_long = max(limits_of(params).values()) > LONG
    chains = chains_of({game: codes for game, codes in wanted.items() if codes}, is_long=is_long)
    shards = yield from _grow(list(chains.values()), causes, workers)
    if causes:
        stopped = chains_of({game: games[game] for game in sorted(causes)}, is_long=True)
        for chain in stopped.values():
            chain.take_stored()
        chains |= stopped
        shards += (kept := [shard for chain in stopped.values() for shard in chain.shards])
        yield Stage("failed games", kept)
    lasting = {shard for chain in chains.values() for shard in chain.shards}
    last_rows = [s for chain in chains.values() for s in chain.shards if s.manifest is None]
    for shard in (*shards, *last_rows):
        shard.published, shard.temporary = shard in lasting and not is_long, shard not in lasting
        shard.may_fail = False
    descriptions = _descriptions(games, chains)
    yield Stage("descriptions", [*descriptions, *last_rows])
    if is_long:
        # The stages above differ from run to run, and the order of the rows must not.
        yield Stage("sequences", list(map(_published, _in_order(chains, causes))))
    failures = {
        code: cause
        for game, cause in causes.items()
        for code, limit in games[game].items()
        if chains[game].enough(code, limit) < limit and not chains[game].heaps_for_proof
    }
    failed = {"failed": sorted(failures)} if failures else {}
    gather = Shard(GATHER, "all codes", failed, {"described": descriptions})
    yield Stage("survey", [gather], failures)


def _in_order(chains: Mapping[str, Chain], failed: Container[str]) -> list[Shard]:
    """Those with rows: by segment and then by game, and the failed games last."""
    places = {
        shard: (game if game in failed else "", segment_end(start), game, start)
        for game, chain in chains.items()
        for start, shard in chain.with_rows()
    }
    return sorted(places, key=places.__getitem__)


def _published(shard: Shard) -> Shard:
    again = copy(shard)
    again.published = True
    return again


def _not_failed(limits: dict[str, int], failures: Mapping[str, str]) -> dict[str, int]:
    return {code: limit for code, limit in limits.items() if code not in failures}


def _grow(
    chains: list[Chain], causes: dict[str, str], workers: Callable[[], int]
) -> Generator[Stage, None, list[Shard]]:
    """Returns all the shards of its stages, and adds the cause for each game that falls short."""

    def has_spare_workers() -> bool:
        """A scout's guesses are made again by the checks, which pays only on an idle worker."""
        return workers() >= 2 * len(growing)

    growing = {chain: chain.rounds(has_spare_workers) for chain in chains}
    shards: list[Shard] = []
    waiting: list[str] = []
    while growing:
        rounds: dict[Chain, list[Shard]] = {chain: [] for chain in growing}
        for chain, own in rounds.items():
            # What is stored needs no stage of its own.
            while all(shard.manifest for shard in own) and chain in growing:
                if (more := next(growing[chain], None)) is None:
                    del growing[chain]
                own += more or ()
        if stage := [shard for own in rounds.values() for shard in own]:
            yield Stage(_stage_name(stage), stage)
        shards += stage
        for chain, own in rounds.items():
            if cause := next(filter(None, [chain.failure, *(s.failure for s in own)]), None):
                causes[chain.game] = cause
                growing.pop(chain, None)
            elif not all(shard.manifest for shard in own):
                # This plan only looks at the store. The other games may have more in it.
                waiting.append(chain.game)
                del growing[chain]
    if waiting:
        raise NotComputedYetError(waiting[0])
    return shards


def _stage_name(shards: Sequence[Shard]) -> str:
    """By the first kind of work that it has, so that guesses never pass for heaps."""
    new = [shard for shard in shards if shard.manifest is None] or shards
    for kind, steps in (("heaps", (SEGMENT, INTERVAL)), ("guesses", (SCOUT,))):
        if stops := [shard.params["stop"] for shard in new if shard.step in steps]:
            return f"{kind} to {max(stops):,}"
    return f"rare heaps to {max(shard.params['base'] for shard in new):,}"


def _descriptions(games: Games, chains: dict[str, Chain]) -> list[Shard]:
    long = [game for game in games if chains[game].heaps >= LONG]
    groups = {game: [game] for game in long} | {"short games": sorted({*games} - {*long})}
    return [
        description(name, {chains[game]: games[game] for game in group})
        for name, group in groups.items()
        if group
    ]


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
            "A list such as 0.77,4.7,Grundy, a file with such a list or a column named code, or "
            "the families two-digit, three-digit (to 0.777) and four-point (4.0 to 4.777).",
            _texts("two-digit"),
            parse_codes,
            deep=_texts("three-digit four-point Grundy"),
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
                # Three games: the others are 0.054 and 0.454 under other codes.
                **dict.fromkeys(_texts("0.054 0.104 0.454 0.056 0.455 0.456 0.457"), 450_000_000),
                **dict.fromkeys(_texts("0.474 0.475 0.476 0.477"), 450_000_000),
                "Grundy": 2**26,
            },
            flag="--heaps",
        ),
        extent(
            "kept_heaps",
            "How many values of each sequence go into octal_sequences. It always has the first "
            "2^20, and all of a sequence whose rare heaps keep coming.",
            default=DEFAULT_KEPT_HEAPS,
            minimum=0,
            maximum=MAX_HEAPS,
            flag="--kept-heaps",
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
