"""The essay's 56 games, and the wider family that a store may hold."""

import pandas as pd
import pyarrow as pa

from cgtatlas.figures.tables import Tables, require


def essay_games(tables: Tables) -> pd.DataFrame:
    where = {"move_count": range(1, 5), "max_move": range(1, 7)}
    games = tables.frame("subtraction_games", where=where)
    require(len(games) == 56, "all sets of up to four numbers from 1 to 6")
    require((games.status == "proved").all(), "enough heaps to prove each period")
    return games


def essay_errors(tables: Tables) -> pd.DataFrame:
    games = essay_games(tables).game.tolist()
    errors = tables.frame("subtraction_criterion", where={"game": games})
    require(errors.max_heap.min() >= 12, "Bouton's criterion tried on heaps to 12")
    return errors


def by_max_move(tables: Tables) -> pd.DataFrame:
    """For each largest move, totals over the games up to it, in the larger of the two tables."""
    stored = [name for name in ("subtraction_games", "subtraction_wider") if tables.has(name)]
    name = max(stored, key=tables.rows, default="subtraction_games")
    counts = [(column, "count") for column in ("period", "literal_mask", "low_bits")]
    pieces = tables.batches(name, ["max_move", *dict(counts)])
    parts = (games.group_by("max_move").aggregate([*counts, ("period", "max")]) for games in pieces)
    names = ["max_move", "proved", "literal", "readable", "longest_period"]
    totals: pd.DataFrame = pa.concat_tables(parts).rename_columns(names).to_pandas()
    classes = totals.fillna(0).astype(int).groupby("max_move")
    longest = classes.longest_period.max().cummax()
    return classes.sum().cumsum().assign(longest_period=longest).reset_index()
