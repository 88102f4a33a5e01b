"""Campaigns on Sylver Coinage positions with a gcd above 1, such as the opening 16.

A campaign goes in rounds. A *ledger* holds the facts so far and the open questions, each question
is a shard, and the next ledger pools their results. Rounds depend on neither the budget of steps
nor the workers, so a larger budget goes on from the last ledger, and needs none before it.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, zip_longest
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.flows.list_options import position_items
from cgtatlas.flows.options import collection, extent
from cgtatlas.flows.study import Budget, Earlier, Params, Row, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.campaign import SYLVER_FACTS, SYLVER_LEDGER, SYLVER_REPLIES
from cgtatlas.sylver.solver.budget import MAX_MEMORY_MB, MEMORY_MB, MIN_MEMORY_MB

_PACKAGE = "cgtatlas.sylver.campaign"
LEDGER = Step(f"{_PACKAGE}.rounds:end_round", SYLVER_LEDGER, name="sylver_campaign.ledger")
SEARCH = Step(f"{_PACKAGE}.search:search", SYLVER_LEDGER, name="sylver_campaign.search")
TABLES = Step(
    f"{_PACKAGE}.tables:write_tables", (SYLVER_FACTS, SYLVER_REPLIES), name="sylver_campaign.tables"
)

_POSITIONS = position_items("position", ("million_steps", "memory_mb"))
_OPENING = [[16]]

Rounds = Mapping[str, int]
"""How many rounds a ledger has behind it, by their memory budget, which may change the results."""


def _covers(one: Rounds, other: Rounds) -> bool:
    return all(one.get(memory, 0) >= count for memory, count in other.items())


def _latest(ledgers: Sequence[Shard]) -> list[Shard]:
    """Those that no other has gone on from. Two stores that were joined may have one each."""
    latest: list[Shard] = []
    for ledger in sorted(ledgers, key=lambda ledger: -sum(ledger.params["rounds"].values())):
        if not any(_covers(later.params["rounds"], ledger.params["rounds"]) for later in latest):
            latest.append(ledger)
    return latest


class _Campaign:
    def __init__(self, position: str, budget: Budget, stored: Sequence[Shard]) -> None:
        self.position, self._most_steps, self._memory_mb = position, budget[0] * 10**6, budget[1]
        own = [
            shard
            for shard in stored
            if shard.params["position"] == position and shard.params["memory_mb"] <= budget[1]
        ]
        ledgers = [s for s in own if s.step == LEDGER and s.facts["steps"] <= self._most_steps]
        self.ledgers = _latest(ledgers)
        earlier = [shard for shard in own if shard.step == SEARCH]
        self.checkpoints = {
            search.params["generators"]: search
            for ledger in reversed(self.ledgers)
            for search in earlier
            if ledger.facts["checkpoints"].get(search.params["generators"])
            == search.params["after"]
        }
        self.searches: list[Shard] = []
        """Those after the `ledgers`."""
        self._can_go_on = [ledger.params["memory_mb"] for ledger in self.ledgers] == [budget[1]]
        if not self._can_go_on:
            ends = [ledger.params["rounds"] for ledger in self.ledgers]
            self.searches = [search for search in earlier if search.params["after"] in ends]

    @property
    def shards(self) -> list[Shard]:
        """All that the tables, or a later run, need of it."""
        return [*self.ledgers, *self.checkpoints.values(), *self.searches]

    def stages(self) -> Iterator[list[Shard]]:
        if not self._can_go_on:
            yield from self._end_round()
        while questions := self.ledgers[0].facts["questions"]:
            while waiting := questions[len(self.searches) :]:
                # A search that ends early leaves steps over, which may pay for the next.
                left = self._most_steps - sum(
                    s.facts["steps"] for s in self.ledgers + self.searches
                )
                count = sum(total <= left for total in accumulate(cost for *_, cost in waiting))
                if not count:
                    return
                self.searches += (batch := [self._search(*asked) for asked in waiting[:count]])
                yield batch
            yield from self._end_round()

    def _search(self, generators: str, level: int, cost: int) -> Shard:
        params = {
            "position": self.position,
            "after": self.ledgers[0].params["rounds"],
            "generators": generators,
            "level": level,
            "memory_mb": self._memory_mb,
        }
        checkpoint = [self.checkpoints[generators]] if generators in self.checkpoints else []
        inputs = {"ledger": self.ledgers, "checkpoint": checkpoint}
        name = f"{{{self.position}}}: {{{generators}}} to 2^{level} steps"
        return Shard(SEARCH, name, params, inputs, cost, published=False)

    def _end_round(self) -> Iterator[list[Shard]]:
        rounds: dict[str, int] = {}
        for ledger in self.ledgers:
            rounds |= {mb: max(n, rounds.get(mb, 0)) for mb, n in ledger.params["rounds"].items()}
        rounds[str(self._memory_mb)] = rounds.get(str(self._memory_mb), 0) + 1
        self.checkpoints |= {s.params["generators"]: s for s in self.searches if "lost" in s.facts}
        params = {
            "position": self.position,
            "rounds": rounds,
            "memory_mb": self._memory_mb,
            "checkpoints": {name: s.params["after"] for name, s in self.checkpoints.items()},
        }
        inputs = {"ledgers": self.ledgers, "searches": self.searches}
        name = f"{{{self.position}}}: ledger {sum(rounds.values())}"
        ledger = Shard(LEDGER, name, params, inputs, published=False)
        yield [ledger]
        self.ledgers, self.searches = [ledger], []
        self.checkpoints = {name: self.checkpoints[name] for name in ledger.facts["checkpoints"]}


def plan(params: Params, earlier: Earlier) -> Iterator[Stage]:
    stored = earlier.shards([LEDGER, SEARCH])
    campaigns = [_Campaign(*item, stored) for item in _POSITIONS.unpack(params).items()]
    if not campaigns:
        return
    planned = [shard for campaign in campaigns for shard in campaign.shards]
    for shard in planned:
        shard.published = False
    yield Stage("earlier rounds", planned[:])
    for batches in zip_longest(*(campaign.stages() for campaign in campaigns), fillvalue=()):
        shards = [shard for batch in batches for shard in batch]
        planned += shards
        spent = sum(ledger.facts["steps"] for each in campaigns for ledger in each.ledgers)
        work = "searches" if any(shard.step == SEARCH for shard in shards) else "ledger"
        yield Stage(f"{work} after {spent // 10**6:,} million steps", shards)
    needed = {shard for campaign in campaigns for shard in campaign.shards}
    for shard in planned:
        shard.temporary = shard not in needed
    inputs = {
        "ledgers": [ledger for campaign in campaigns for ledger in campaign.ledgers],
        "searches": [search for campaign in campaigns for search in campaign.searches],
    }
    positions = {"positions": [campaign.position for campaign in campaigns]}
    yield Stage("tables", [Shard(TABLES, "facts and replies", positions, inputs)])


def _positions(value: Any, folder: Path) -> list[list[int]]:
    """One position as it is typed, or a list of them."""
    if value in ([], _OPENING):
        return sorted(value)
    from cgtatlas.sylver.notation import read_position
    from cgtatlas.sylver.solver.theorems import settle

    is_several = isinstance(value, list) and not all(isinstance(item, int) for item in value)
    found = set()
    for typed in value if is_several else [value]:
        position = read_position(typed if isinstance(typed, list) else str(typed))
        if known := settle(position):
            raise InputError(f"{position} needs no campaign: {known.reason}")
        if position.gcd == 1:
            raise InputError(f"{position} has gcd 1; give it to the study sylver_solve")
        found.add(position.generators)
    return sorted(map(list, found))


def _facts_agree(one: Row, other: Row) -> bool:
    """Each is all true, but either may say less, or name another winning move."""
    return len({one["outcome"], other["outcome"]} - {"unknown"}) < 2


def _replies_agree(one: Row, other: Row) -> bool:
    is_same_move = one["generators"] == other["generators"]
    return is_same_move and len({one["status"], other["status"]} - {"open"}) < 2


STUDY = Study(
    name="sylver_campaign",
    summary="Works on a Sylver Coinage position with a gcd above 1, such as the opening 16.",
    options=(
        collection(
            "position",
            "A position with a gcd above 1, or a list of them in TOML. Each keeps its own budget.",
            default=_OPENING,
            parse=_positions,
        ),
        extent(
            "million_steps",
            "The work allowed for the whole campaign. A core takes some tens of millions a second.",
            default=100,
            deep=10_000,
            minimum=100,
            maximum=10**12,
        ),
        extent(
            "memory_mb",
            "The memory allowed for one search, on each worker.",
            default=MEMORY_MB,
            minimum=MIN_MEMORY_MB,
            maximum=MAX_MEMORY_MB,
        ),
    ),
    tables=(SYLVER_FACTS, SYLVER_REPLIES),
    plan=plan,
    items=_POSITIONS,
    agreements={SYLVER_FACTS: _facts_agree, SYLVER_REPLIES: _replies_agree},
)
