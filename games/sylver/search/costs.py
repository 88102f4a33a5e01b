"""The shards of `sylver_search`."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from cgtatlas.kernels.sylver.search.search import CLOSURES, PLIES, ROOT_MOVES
from cgtatlas.schemas.sylver.search.costs import COSTS
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.search.orders import parse_order
from cgtatlas.sylver.search.positions import irreducible_positions, position_name, solved
from cgtatlas.sylver.search.searches import SEARCHES, search_costs


def costs(
    context: ShardContext, genus: int, part: int, parts: int, runs: Sequence[Sequence[str]]
) -> ShardResult:
    """Each run is a search and an order. Neighbours share most of what must be solved."""
    known = solved(np.array_split(irreducible_positions(genus), parts)[part], context.pause)
    names = pa.array([position_name(mask) for mask in known.gaps.tolist()])
    tables = []
    for search, order in runs:
        found = search_costs(known, SEARCHES[search], parse_order(order), context.pause)
        has_no_depth = np.full(len(names), SEARCHES[search].start == "endless")
        columns = {
            "position": names,
            "genus": np.full(len(names), genus),
            "search": [search] * len(names),
            "move_order": [order] * len(names),
            "closures": found[:, CLOSURES],
            "root_moves_tried": found[:, ROOT_MOVES],
            "proof_depth": pa.array(found[:, PLIES], mask=has_no_depth),
        }
        tables.append(COSTS.from_columns(columns))
    return ShardResult({COSTS: pa.concat_tables(tables).combine_chunks()})
