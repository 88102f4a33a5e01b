"""A ledger as rows, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa

from cgtatlas.base.errors import AtlasError
from cgtatlas.schemas.sylver.campaign import SYLVER_LEDGER
from cgtatlas.sylver.position import Position, position_named, spaced
from cgtatlas.sylver.unbounded.ledger import Ledger
from cgtatlas.sylver.unbounded.node import Node

Row = Mapping[str, Any]

_FIELDS = [column.name for column in SYLVER_LEDGER.columns[1:]]


def _row(node: Node) -> Row:
    fields = {name: getattr(node, name) for name in _FIELDS}
    return fields | {"generators": spaced(node.generators), "winners": list(node.winners)}


def _learn(node: Node, row: Row) -> None:
    if node.outcome == "unknown":
        node.outcome, node.move, node.method = row["outcome"], row["move"], row["method"]
    elif row["outcome"] not in ("unknown", node.outcome):
        raise AtlasError(f"one stored search has {node.position} as won, and another as lost")
    if row["winners"] or row["is_closed"]:
        node.is_swept |= row["is_swept"] and not node.winners
    node.winners = max(node.winners, list(row["winners"]), key=len)
    for name in ("reach", "is_closed", "level", "outgrown_mb"):
        setattr(node, name, max(getattr(node, name), row[name]))


class StoredLedger(Ledger):
    """It makes a node of a row only when that is asked for, since a search needs few."""

    def __init__(self, tables: Iterable[pa.Table]) -> None:
        super().__init__(self._read)
        table = pa.concat_tables(tables)
        self._places = defaultdict(list)
        for place, name in enumerate(table["generators"].to_pylist()):
            self._places[name].append(place)
        self._columns = {name: table[name].to_pylist() for name in _FIELDS}
        self._as_read: dict[Node, Row] = {}

    def _read(self, node: Node) -> None:
        places = self._places.get(spaced(node.generators), ())
        for place in places:
            _learn(node, {name: column[place] for name, column in self._columns.items()})
        if places:
            self._as_read[node] = _row(node)

    def read_all(self) -> None:
        for name in self._places:
            self.node(position_named(name))

    def costly_winners(self, least_level: int) -> Iterator[tuple[Position, int]]:
        """The positions whose first coprime winner took at least that level to find."""
        levels, winners = self._columns["level"], self._columns["winners"]
        for name, (place, *_) in self._places.items():
            if levels[place] >= least_level and winners[place]:
                yield position_named(name), winners[place][0]

    def known(self) -> list[Node]:
        """Those that have been settled or searched, in order of their generators."""
        nodes = (self.nodes[generators] for generators in sorted(self.nodes))
        return [node for node in nodes if node.outcome != "unknown" or node.level or node.winners]

    def rows(self, *, only_changed: bool = False) -> pa.Table:
        pairs = ((node, _row(node)) for node in self.known())
        kept = (row for node, row in pairs if not only_changed or row != self._as_read.get(node))
        return SYLVER_LEDGER.from_rows(kept)
