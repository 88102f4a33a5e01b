"""The costs of `sylver_search`, gathered by genus."""

from collections import defaultdict
from fractions import Fraction

from cgtatlas.schemas.sylver.search.costs import COSTS, SUMMARY
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.search.orders import parse_order


def median_ratio(pairs: list[tuple[int, int]]) -> Fraction:
    # Two unequal ratios of 63-bit numbers differ within 128 binary places.
    rising = sorted(pairs, key=lambda pair: (pair[0] << 128) // pair[1])
    return (Fraction(*rising[len(rising) // 2]) + Fraction(*rising[(len(rising) - 1) // 2])) / 2


def summary(context: ShardContext) -> ShardResult:
    columns = ["genus", "search", "move_order", "position", "closures"]
    runs: dict[tuple[int, str, str], dict[str, int]] = defaultdict(dict)
    for part in context.parts("costs", COSTS, columns):
        context.pause()
        values = (part[name].to_pylist() for name in columns)
        for genus, search, order, position, closures in zip(*values, strict=True):
            runs[genus, search, order][position] = closures
    rows = []
    for (genus, search, order), spent in sorted(runs.items()):
        finishing = runs[genus, "finishing", order]
        pairs = [(closures, finishing[position]) for position, closures in spent.items()]
        rows.append(
            {
                "genus": genus,
                "search": search,
                "move_order": order,
                "rule": parse_order(order).rule,
                "positions": len(pairs),
                "closures": sum(spent.values()),
                "cheaper_than_finishing": sum(ours < theirs for ours, theirs in pairs),
                "median_ratio": str(median_ratio(pairs)),
            }
        )
    return ShardResult({SUMMARY: SUMMARY.from_rows(rows)})
