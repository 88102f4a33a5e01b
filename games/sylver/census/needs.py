"""The time, memory and disk that further genera need, from those that a store has measured."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cgtatlas.base.resources import shard_memory
from cgtatlas.estimate import Estimate
from cgtatlas.sylver.census import layout

_DRIVER_BYTES = 700e6
"""The command itself, with Prefect's server."""
_WORKER_BYTES = 320e6
_TRIE_PACKING = 8
"""A trie takes about this many times its stored bytes in memory."""


@dataclass(frozen=True)
class Size:
    """A whole genus. `done` is the share of its shards that are stored."""

    cpu_seconds: float
    table_bytes: float
    array_bytes: float
    done: float = 0

    @property
    def stored_bytes(self) -> float:
        return self.table_bytes + self.array_bytes


class Part(NamedTuple):
    """What one stored shard of a genus took."""

    genus: int
    span: Sequence[int]
    cpu_seconds: float
    table_bytes: int
    array_bytes: int


def _measured(stored: Sequence[Part]) -> dict[int, Size]:
    by_genus = defaultdict(list)
    for part in stored:
        by_genus[part.genus].append(part)
    sizes = {}
    for genus, parts in by_genus.items():
        spans = [part.span for part in parts]
        done = sum(stop - start for start, stop, _ in spans) / spans[0][2]
        sizes[genus] = Size(
            sum(part.cpu_seconds for part in parts) / done,
            sum(part.table_bytes for part in parts) / done,
            sum(part.array_bytes for part in parts) / done,
            done,
        )
    return sizes


@dataclass(frozen=True)
class Work:
    """One of the two kinds of shard, past the small genera."""

    first_genus: int
    parts: Callable[[int], int]
    typical: Mapping[int, Size]
    """Two genera on one core of an AMD EPYC server, for a store that cannot tell yet."""
    busy_bytes: Callable[[Sequence[Size], Sequence[float]], float]
    """What a host's workers add to their own size, from the genera and their shares of the last."""

    def needs(self, last_genus: int, stored: Sequence[Part], workers: int) -> Estimate:
        known = _measured(stored)
        base, basis = self._base(known)

        def size(genus: int) -> Size:
            # Odd and even genera differ, so each grows from one of its own parity.
            start = next(start for start in base if (genus - start) % 2 == 0)
            factor, like = layout.GROWTH ** (genus - start), base[start]
            grown = factor * like.cpu_seconds, factor * like.table_bytes, factor * like.array_bytes
            return known.get(genus, Size(*grown))

        sizes = [size(genus) for genus in range(self.first_genus, last_genus + 1)]
        memory = _DRIVER_BYTES + workers * _WORKER_BYTES
        if any(genus.done < 1 for genus in sizes):
            largest = layout.spans(self.parts(last_genus))[::-1][:workers]
            memory += self.busy_bytes(
                sizes, [(stop - start) / all_ for start, stop, all_ in largest]
            )
        cpu_seconds = sum(genus.cpu_seconds * (1 - genus.done) for genus in sizes)
        disk = sum(genus.stored_bytes * (1 - genus.done) for genus in sizes)
        return Estimate(cpu_seconds, int(memory), int(disk), basis)

    def _base(self, known: Mapping[int, Size]) -> tuple[Mapping[int, Size], str]:
        whole = [genus for genus, size in known.items() if size.done == 1]
        last = max((genus for genus in whole if genus - 1 in whole), default=0)
        # The first few genera mostly measure what an empty shard costs.
        if last < self.first_genus + 3:
            return self.typical, "from a typical server, until this store has gone further"
        base = {genus: known[genus] for genus in (last - 1, last)}
        return base, f"from genus {last - 1} and {last} in this store"


def tally_seconds(genera: Iterable[int]) -> float:
    """For `sylver_by_generators`, which takes about this long at genus 40 on a typical server."""
    return sum(2.5 * layout.GROWTH ** (genus - 40) for genus in genera)


def _census_bytes(sizes: Sequence[Size], shares: Sequence[float]) -> float:
    """Each worker holds its budget of the trie, and a row group or two of lost positions."""
    trie = sum(_TRIE_PACKING * size.array_bytes for size in sizes[-2:-1])
    rows = sum(min(40 * share * sizes[-1].table_bytes, 100e6) for share in shares)
    return len(shares) * min(trie, shard_memory()) + rows


def _rows_bytes(sizes: Sequence[Size], shares: Sequence[float]) -> float:
    # Shared: the stored nodes, the tree at twice their size, and its copy while it is built.
    tree = 5 * sum(nodes.array_bytes for nodes in sizes[:-1])
    return tree + 12 * sum(shares) * sizes[-1].stored_bytes


CENSUS = Work(
    layout.LAST_SMALL_GENUS + 1,
    layout.census_parts,
    typical={35: Size(3.0, 13e6, 15e6), 36: Size(4.3, 7.6e6, 20e6)},
    busy_bytes=_census_bytes,
)

ROWS = Work(
    layout.LAST_SMALL_ROWS_GENUS + 1,
    layout.rows_parts,
    typical={25: Size(0.4, 4.2e6, 3.7e6), 26: Size(0.65, 7.2e6, 6.2e6)},
    busy_bytes=_rows_bytes,
)
