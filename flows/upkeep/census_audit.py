"""A second witness for the census: a sample of its top genus, solved again from the top down."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import pyarrow as pa

from cgtatlas.base.errors import InputError
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.upkeep.lost_rows import Key, LostRows
from cgtatlas.schemas.sylver.census import CENSUS
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import table_path
from cgtatlas.store.tables import read_batches, table_names
from cgtatlas.sylver.census.layout import MAX_GENUS
from cgtatlas.sylver.census.sampling import numbered_positions
from cgtatlas.sylver.gap_bits import members
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.batch import winning_moves

MOST_POSITIONS = 10**6


@dataclass(frozen=True)
class Sample:
    size: int
    seed: int
    steps: int
    """The solver's budget for one position."""


@dataclass(frozen=True)
class Disagreement:
    problem: str
    generators: tuple[int, ...] | None = None
    """None for a total, and for a row that is no position."""


@dataclass
class CensusAudit:
    genus: int
    seed: int
    positions: int = 0
    """How many were sampled."""
    stored_as_lost: int = 0
    agreed: int = 0
    unknown: list[tuple[int, ...]] = field(default_factory=list)
    """The generators of those that the solver could not finish."""
    disagreements: list[Disagreement] = field(default_factory=list)

    def disagree(self, problem: str, position: Position | None = None) -> None:
        text = f"{position} {problem}" if position else problem
        self.disagreements.append(Disagreement(text, position.generators if position else None))


def _top_row(location: Location) -> tuple[int, int, int]:
    """The genus, its positions, and how many are lost."""
    pieces = read_batches(location, CENSUS.name, ["genus", "positions", "lost"])
    rows = [tuple(row.values()) for row in pa.concat_tables(pieces).to_pylist()]
    if rows and all(isinstance(value, int) for row in rows for value in row):
        genus, positions, lost = max(rows)
        if 1 <= genus <= MAX_GENUS and 0 < positions < 2**62:
            return genus, positions, lost
    raise location.damaged(table_path(CENSUS.name), "not what cgtatlas writes")


def check_request(location: Location, request: Sample) -> None:
    if CENSUS.name not in table_names(location):
        raise InputError(f"{location.name} has no census to audit; `cgtatlas run sylver` makes one")
    genus, positions, _ = _top_row(location)
    if min(request.size, positions) > MOST_POSITIONS:
        raise InputError(f"--audit takes at most {MOST_POSITIONS:,} positions of genus {genus}")


def _key_of(gaps: int) -> Key:
    numbers = members(gaps)[1:]
    low = sum(1 << (64 - n) for n in numbers if n <= 64)
    return low, sum(1 << (127 - n) for n in numbers if n > 64)


def _position_of(key: Key, genus: int) -> Position:
    """Raises `InputError` unless it is one of that genus. No code of the census reads the row."""
    low, high = key
    if min(key) < 0:
        raise InputError("it has a negative number")
    gaps = [1, *(64 - bit for bit in members(low)), *(127 - bit for bit in members(high))]
    position = Position.from_gaps(gaps)
    if position.genus != genus:
        raise InputError(f"it is {position}, of genus {position.genus}")
    return position


def _drawn(audit: CensusAudit, size: int, claimed: int, watcher: Watcher) -> list[Key]:
    """Distinct positions in random order, uniform over the genus, whatever the store claims."""

    def passed(count: int) -> None:
        watcher.advance("audit: drawing", min(count, claimed - 1), claimed)

    numbers = random.Random(f"positions {audit.seed}").sample(range(claimed), min(size, claimed))
    found, count = numbered_positions(audit.genus, numbers, passed)
    if count != claimed:
        audit.disagree(f"sylver_census gives {claimed:,} positions, and there are {count:,}")
        return _drawn(audit, min(size, MOST_POSITIONS), count, watcher)
    return [_key_of(found[number]) for number in numbers]


def _sampled(
    location: Location, audit: CensusAudit, size: int, totals: tuple[int, int], watcher: Watcher
) -> dict[Key, bool]:
    """Whether each is stored as lost. Half are rows, and the rest are drawn without the store."""
    positions, lost = totals
    rows = LostRows(location, audit.genus)
    if rows.count != lost:
        audit.disagree(f"sylver_census gives {lost:,} lost, and sylver_lost has {rows.count:,}")
    # With every position, every row is checked too.
    picks = min(rows.count, size // 2 if size < positions else MOST_POSITIONS)
    places = random.Random(f"rows {audit.seed}").sample(range(rows.count), picks)
    # Enough are drawn to make up for any that are among the rows.
    drawn = _drawn(audit, size, positions, watcher)
    picked, found = rows.read(places, set(drawn), watcher.advance)
    sample = dict.fromkeys(picked.values(), True)
    others = (key for key in drawn if key not in sample)
    wanted = size - len(sample) if size < positions else None
    return sample | {key: key in found for key in islice(others, wanted)}


def _positions(audit: CensusAudit, sample: dict[Key, bool]) -> Iterator[tuple[Position, bool]]:
    for key, is_lost in sample.items():
        try:
            yield _position_of(key, audit.genus), is_lost
        except InputError as error:
            row = f"the row with gaps_to_64 = {key[0]} and gaps_from_65 = {key[1]}"
            audit.disagree(f"{row} is no position of genus {audit.genus}: {error}")


def audit_census(location: Location, request: Sample, watcher: Watcher) -> CensusAudit:
    check_request(location, request)
    genus, positions, lost = _top_row(location)
    audit = CensusAudit(genus, request.seed)
    sample = _sampled(location, audit, request.size, (positions, lost), watcher)
    audit.positions, audit.stored_as_lost = len(sample), sum(sample.values())
    stored_as_lost, done = dict(_positions(audit, sample)), 0

    def show() -> None:
        watcher.advance("audit: solving", done, len(stored_as_lost))

    for position, move in winning_moves(stored_as_lost, request.steps, show):
        if move is None:
            audit.unknown.append(position.generators)
        elif stored_as_lost[position] == (move == 0):
            audit.agreed += 1
        elif move:
            audit.disagree(f"is stored as lost, and the solver wins it with {move}", position)
        else:
            audit.disagree("has no row in sylver_lost, and the solver finds it lost", position)
        done += 1
        show()
    return audit
