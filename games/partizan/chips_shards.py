"""Thresholds by the number of chips, as rows."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from cgtatlas.partizan.chips import HOLDING, WITH_MARKER, WITHOUT_MARKER, holding_text, thresholds
from cgtatlas.partizan.day3 import listing
from cgtatlas.partizan.graph import Graph, RichmanValues
from cgtatlas.schemas.partizan import chips as schema
from cgtatlas.shard import ShardContext


def threshold_columns(
    context: ShardContext, graph: Graph, positions: Sequence[int], start: int, stop: int
) -> dict[str, pa.Array]:
    """A row for each of the positions, for each number of chips in turn."""
    needs = thresholds(graph, np.arange(start, stop), context.pause)[positions]
    found = needs.transpose(1, 2, 0).reshape(needs.shape[1], -1)
    chips, shares = np.arange(start, stop).repeat(len(positions)), RichmanValues(graph)
    holdings, places = np.unique(
        np.where(found[HOLDING] >> 1 > chips, 2 * stop, found[HOLDING]), return_inverse=True
    )
    least = {
        "develin_payne_chips": found[HOLDING] >> 1,
        "kant_chips_with_marker": found[WITH_MARKER],
        "kant_chips_without_marker": found[WITHOUT_MARKER],
    }
    texts = [holding_text(holding, stop - 1) for holding in holdings.tolist()]
    return {
        "richman": pa.array([str(shares[position]) for position in positions] * (stop - start)),
        "chips": pa.array(chips),
        "develin_payne_threshold": pa.array(texts).take(places),
        **{name: pa.array(column, mask=column > chips) for name, column in least.items()},
    }


def day3(context: ShardContext, start: int, stop: int) -> pa.Table:
    ids = list(listing().positions)
    columns = threshold_columns(context, Graph.of(listing().positions), ids, start, stop)
    rows = np.tile(ids, stop - start)
    named = {"value_id": rows, "canonical": pa.array(listing().names).take(rows)}
    return schema.VALUES.from_columns(columns | named)
