"""What it costs to solve or prove a paired position, by search and by move order."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.flows.options import collection, extent
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.sylver.search.costs import COSTS, DEEPENING, SUMMARY, UNDER_EVERY_ORDER
from cgtatlas.sylver.search.orders import NAMED_ORDERS, parse_order

_COSTS = Step("cgtatlas.sylver.search.costs:costs", COSTS, name="sylver_search.costs")
_SUMMARY = Step(
    "cgtatlas.sylver.search.cost_summary:summary", SUMMARY, name="sylver_search.summary"
)
_PLAIN = "smallest_first"
_LAST_WHOLE_GENUS = 22
"""Each genus costs about twice the one before, so later ones are cut into twice the parts."""


def _parse_orders(value: Any, folder: Path) -> list[str]:
    texts = value.split(",") if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise InputError("it must be a list of move orders, or one text with commas between them")
    return sorted({parse_order(text).name for text in texts if text.strip()})


def _batches(params: Params) -> dict[str, list[list[str]]]:
    """The runs that share a shard. What a user adds has its own, so that nothing is redone."""
    batches = {
        "named orders": [[search, order] for order in NAMED_ORDERS for search in UNDER_EVERY_ORDER]
        + [[search, _PLAIN] for search in ("full", *DEEPENING)]
    }
    for order in sorted({*params["orders"], *params["deepening_orders"]} - set(NAMED_ORDERS)):
        batches[order] = [[search, order] for search in UNDER_EVERY_ORDER]
    for order in sorted(set(params["deepening_orders"]) - {_PLAIN}):
        batches[f"deepening by {order}"] = [[search, order] for search in DEEPENING]
    return batches


def plan(params: Params) -> Iterator[Stage]:
    batches = _batches(params)
    shards = []
    for genus in range(2, params["max_genus"] + 1):
        parts = 2 ** max(0, genus - _LAST_WHOLE_GENUS)
        shards += [
            Shard(
                _COSTS,
                f"genus {genus}, part {part + 1} of {parts}, {batch}",
                {"genus": genus, "part": part, "parts": parts, "runs": runs},
                cost=len(runs) * 2**genus / parts,
            )
            for batch, runs in batches.items()
            for part in range(parts)
        ]
    yield Stage("searches", shards)
    yield Stage("summary", [Shard(_SUMMARY, "summary", inputs={"costs": shards})])


STUDY = Study(
    name="sylver_search",
    summary="Sylver Coinage: closures spent by finishing and proof searches, by move order.",
    options=(
        extent(
            "max_genus",
            "The largest genus of the positions that are searched.",
            default=20,
            minimum=2,
            maximum=31,
            deep=26,
        ),
        collection(
            "orders",
            "Move orders to add, as rules such as 'most gaps_closed'.",
            default=[],
            parse=_parse_orders,
        ),
        collection(
            "deepening_orders",
            "Orders, besides smallest_first, under which the three deepening proofs also run.",
            default=[],
            parse=_parse_orders,
        ),
    ),
    plan=plan,
)
