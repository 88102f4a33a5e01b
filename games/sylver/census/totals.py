"""The small tables, summed from the facts of the shards."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from cgtatlas.schemas.sylver.census import BY_FROBENIUS, BY_MULTIPLICITY, CENSUS, GRUNDY
from cgtatlas.shard import Facts, ShardContext, ShardResult


def _cells(parts: Sequence[Facts], quantity: str) -> list[dict[str, int]]:
    """A row for each genus and each value of the quantity."""
    sums: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
    for part in parts:
        of_genus = sums[part["genus"]]
        for value, positions, lost in part[f"by_{quantity}"]:
            cell = of_genus[value]
            cell[0] += positions
            cell[1] += lost
    return [
        {"genus": genus, quantity: value, "positions": positions, "lost": lost}
        for genus, of_genus in sums.items()
        for value, (positions, lost) in sorted(of_genus.items())
    ]


def census(context: ShardContext) -> ShardResult:
    parts = context.facts("parts")
    by_frobenius = _cells(parts, "frobenius")
    sums: dict[int, Counter[str]] = defaultdict(Counter)
    for part in parts:
        sums[part["genus"]]["winning_moves"] += part["winning_moves"]
    for cell in by_frobenius:
        genus, positions = cell["genus"], cell["positions"]
        row = sums[genus]
        row["positions"] += positions
        row["lost"] += cell["lost"]
        row["moves"] += positions * (genus - 1)
        row["symmetric"] += positions * (2 * genus == cell["frobenius"] + 1)
        row["pseudo_symmetric"] += positions * (2 * genus == cell["frobenius"] + 2)
    return ShardResult(
        {
            CENSUS: CENSUS.from_rows({"genus": genus, **row} for genus, row in sums.items()),
            BY_MULTIPLICITY: BY_MULTIPLICITY.from_rows(_cells(parts, "multiplicity")),
            BY_FROBENIUS: BY_FROBENIUS.from_rows(by_frobenius),
        }
    )


def grundy_values(context: ShardContext) -> ShardResult:
    counts: Counter[tuple[int, int]] = Counter()
    for part in context.facts("parts"):
        for grundy, positions in enumerate(part["by_grundy"]):
            counts[part["genus"], grundy] += positions
    rows = (
        {"genus": genus, "grundy": grundy, "positions": positions}
        for (genus, grundy), positions in sorted(counts.items())
        if positions
    )
    return ShardResult({GRUNDY: GRUNDY.from_rows(rows)})
