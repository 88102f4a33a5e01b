"""The rows of the subtraction study."""

from itertools import chain, combinations, islice
from math import comb

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from cgtatlas.kernels.subtraction.criterion import count_errors
from cgtatlas.schemas.subtraction import CRITERION, GAMES
from cgtatlas.shard import Facts, ShardContext, ShardResult
from cgtatlas.subtraction.descriptions import KINDS, description_ranks
from cgtatlas.subtraction.solving import solve_all

Games = NDArray[np.int32]
_CRITERION_BATCH = 8192


def family_part(
    context: ShardContext,
    *,
    move_count: int,
    max_move: int,
    first: int,
    stop: int,
    heaps: int,
    criterion_heap: int,
    resumes: bool = False,
) -> ShardResult:
    """Games `first` to `stop`, in dictionary order, of those with this size and largest move."""
    others = islice(combinations(range(1, max_move), move_count - 1), first, stop)
    games = np.full((stop - first, move_count), max_move, np.int32)
    games[:, :-1] = np.fromiter(chain.from_iterable(others), np.int32).reshape(games[:, :-1].shape)
    return _survey(context, games, heaps, criterion_heap, resumes)


def listed_game(
    context: ShardContext,
    *,
    moves: list[int],
    heaps: int,
    criterion_heap: int,
    resumes: bool = False,
) -> ShardResult:
    return _survey(context, np.array([moves], np.int32), heaps, criterion_heap, resumes)


def facts_of(games: pa.Table) -> Facts:
    """`proved_within` is the least heap limit that proves every game, if all are proved."""
    is_proved = games["period"].null_count == 0
    return {"proved_within": pc.max(games["heaps"]).as_py() if is_proved else None}


def _survey(
    context: ShardContext, games: Games, heaps: int, criterion_heap: int, resumes: bool
) -> ShardResult:
    """If it `resumes`, the input `earlier` has the same games under other limits."""
    if resumes:
        rows = _resumed_rows(context, games, heaps)
        criterion = context.read("earlier", CRITERION)
    else:
        rows = solved_rows(context, games, heaps)
    if not resumes or criterion["max_heap"][0].as_py() != criterion_heap:
        errors = []
        for first in range(0, len(games), _CRITERION_BATCH):
            batch = games[first : first + _CRITERION_BATCH]
            errors.append(_criterion_errors(batch, criterion_heap))
            context.pause()
        criterion = _criterion_rows(rows["game"], np.concatenate(errors), criterion_heap)
    return ShardResult({GAMES: rows, CRITERION: criterion}, facts_of(rows))


def _resumed_rows(context: ShardContext, games: Games, heaps: int) -> pa.Table:
    """Search only the games whose earlier row this limit would change."""
    earlier = context.read("earlier", GAMES)
    used, is_proved = earlier["heaps"].to_numpy(), earlier["period"].is_valid().to_numpy()
    again = np.flatnonzero(np.where(is_proved, used > heaps, used != heaps))
    if not len(again):
        return earlier
    new = solved_rows(context, games[again], heaps)
    order = np.arange(len(games))
    order[again] = len(games) + np.arange(len(again))
    return pa.concat_tables([earlier, new]).take(order)


def _names(games: Games) -> pa.Array:
    moves = [pa.array(column).cast(pa.string()) for column in games.T]
    return pc.binary_join_element_wise("{", pc.binary_join_element_wise(*moves, ","), "}", "")


def solved_rows(context: ShardContext, games: Games, limit: int) -> pa.Table:
    """A row of `subtraction_games` for each row of moves."""
    solved = solve_all(games, limit, context.pause)
    is_open = solved.periods == 0
    lengths = solved.preperiods + solved.periods
    ranks = description_ranks(solved.preperiods, solved.periods, solved.max_values)
    offsets = pa.array(np.append(0, lengths.cumsum()), pa.int32())
    return GAMES.from_columns(
        {
            "game": _names(games),
            "move_count": np.full(len(games), games.shape[1]),
            "max_move": games[:, -1],
            "status": pc.if_else(is_open, "open", "proved"),
            "heaps": np.where(is_open, limit, lengths + games[:, -1]),
            "preperiod": pa.array(solved.preperiods, mask=is_open),
            "period": pa.array(solved.periods, mask=is_open),
            "max_value": solved.max_values,
            "description": pa.array(KINDS).take(pa.array(ranks, mask=is_open)),
            "literal_mask": pa.array(solved.periods - 1, mask=ranks < KINDS.index("literal_mask")),
            "low_bits": pa.array(
                np.bitwise_count(solved.periods - 1), mask=ranks < KINDS.index("low_bits")
            ),
            "grundy_values": pa.ListArray.from_arrays(offsets, solved.values),
        }
    )


def _criterion_errors(games: Games, max_heap: int) -> NDArray[np.int64]:
    """Indexed by game, convention, number of heaps less two, and direction of the error."""
    masks = ((games <= max_heap).astype(np.int64) << np.minimum(games, max_heap)).sum(axis=1)
    errors = np.zeros((2, len(games), 2, 2), np.int64)
    lost = np.empty((max_heap + 1, max_heap + 1), np.int64)
    for is_misere in (False, True):
        count_errors(masks, is_misere, lost, errors[int(is_misere)])
    return errors.swapaxes(0, 1)


def _criterion_rows(names: pa.Array, errors: NDArray[np.int64], max_heap: int) -> pa.Table:
    game, is_misere, extra_heaps = np.indices(errors.shape[:3]).reshape(3, -1)
    return CRITERION.from_columns(
        {
            "game": names.take(game),
            "is_misere": is_misere == 1,
            "heap_count": extra_heaps + 2,
            "max_heap": np.full(len(game), max_heap),
            "positions": np.where(extra_heaps, comb(max_heap + 3, 3), comb(max_heap + 2, 2)),
            "false_losses": errors[..., 0].ravel(),
            "false_wins": errors[..., 1].ravel(),
        }
    )
