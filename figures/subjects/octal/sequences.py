"""Figures of single Grundy sequences."""

from typing import Any

import numpy as np

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.octal.painting import (
    COLUMNS,
    MOST_DOTS,
    Array,
    paint_period,
    paint_rare,
)
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted

_LATE = 2**20
_BINS = 100


def _game(tables: Tables, condition: str, favourite: str, needs: str) -> Any:
    """The survey's row of the favourite code, or else of the longest that meets the condition."""
    games = tables.frame("octal_survey").query(condition)
    require(len(games) > 0, needs)
    favourites = games[games.code == favourite]
    return (favourites if len(favourites) else games.nlargest(1, "heaps")).iloc[0]


def _values(tables: Tables, game: Any, most: int) -> Array:
    """From heap 0. A proved game's last few may be missing, if its standard code stops sooner."""
    heaps = min(int(game.heaps), most)
    where = {"standard_code": game.standard_code, "first_heap": range(heaps)}
    runs = tables.frame("octal_sequences", where=where).sort_values("first_heap").grundy_values
    return np.concatenate([np.zeros(int(game["shift"]), np.int32), *runs])[:heaps]


def _dotted(tables: Tables, game: Any, least: int, usual: int) -> Array:
    most, asked = min(int(game.heaps), _LATE), tables.limit("heaps")
    require(asked is None or least <= asked <= most, f"from {least:,} to {most:,} heaps")
    return _values(tables, game, asked or usual)


def proved(tables: Tables) -> Drawing:
    game = _game(tables, "status == 'proved' and heaps <= 2000", "0.77", "a short proved period")
    preperiod, period = int(game.preperiod), int(game.period)
    values = _dotted(tables, game, preperiod + period, MOST_DOTS)
    figure, axes = style.canvas(
        3.4, title=f"{game.code}: period {period:,} from heap {preperiod:,}"
    )
    is_exception = paint_period(axes, values, preperiod, period, "proved")
    caption = (
        f"The first {len(values):,} values of {game.code}. It has period {period:,} from heap "
        f"{preperiod:,}, with exceptions at {counted(int(is_exception.sum()), 'heap')} before "
        f"that, and {game.heaps:,} values prove it for every heap."
    )
    alt = (
        f"Dots for {len(values):,} Grundy values of {game.code}, from 0 to {values.max()}. They "
        f"repeat every {counted(period, 'heap')} after a shaded band at heap {preperiod:,}."
    )
    data = {"heap": range(len(values)), "grundy": values, "is_exception": is_exception}
    return Drawing(figure, caption, alt, data, COLUMNS)


def late(tables: Tables) -> Drawing:
    condition = f"status == 'proved' and preperiod > 10000 and heaps <= {_LATE}"
    game = _game(tables, condition, "0.56", "a period that starts after heap 10,000, as for 0.56")
    preperiod, period = int(game.preperiod), int(game.period)
    values = _values(tables, game, _LATE)
    breaks = np.flatnonzero(values[:-period] != values[period:])
    counts, edges = np.histogram(breaks, _BINS, (0, preperiod))
    shares = 100 * counts / np.diff(edges)
    figure, axes = style.canvas(3.4, title=f"{game.code}: where the period {period:,} fails")
    axes.stairs(shares, edges, fill=True, color=style.SECONDARY)
    axes.axvline(preperiod, color=style.INK, ls="--", lw=1.2)
    axes.text(preperiod, 0.9 * shares.max(), f"  none from heap {preperiod:,}")
    axes.set(xlabel="heap n", ylabel=f"% with G(n + {period:,}) ≠ G(n)", xlim=(0, len(values)))
    caption = (
        f"In {game.code}, {counted(len(breaks), 'heap')} differ in value from the heap "
        f"{period:,} larger. The last is heap {preperiod - 1:,}, and it takes {game.heaps:,} "
        "values to prove that no more follow."
    )
    alt = f"A filled outline that reaches {shares.max():.0f}% and ends at heap {preperiod:,}."
    firsts = np.ceil(edges).astype(int)
    data = {"first_heap": firsts[:-1], "heaps": np.diff(firsts), "differing_heaps": counts}
    columns = {
        "first_heap": "Where a stretch of heaps starts.",
        "heaps": "How many it has.",
        "differing_heaps": "How many of them differ in value from the heap one period larger.",
    }
    return Drawing(figure, caption, alt, data, columns)


def rare(tables: Tables) -> Drawing:
    game = _game(tables, "status == 'open' and rare_count > 0", "0.6", "an open game")
    values = _dotted(tables, game, 2, MOST_DOTS // 2)
    figure, axes = style.canvas(
        3.8, title=f"{game.code}: no period in {counted(game.heaps, 'heap')}"
    )
    is_rare = paint_rare(axes, values, game.code, int(game.sparse_mask), bool(game.has_parity_mask))
    parity = " and the heap's parity" if game.has_parity_mask else ""
    caption = (
        f"The first {len(values):,} values of {game.code}, of which {is_rare.sum():,} are rare "
        f"under the mask {game.sparse_mask:b}{parity}. In all {game.heaps:,} heaps computed it "
        f"shows no period, and the last rare one is heap {int(game.last_rare_heap):,}."
    )
    alt = (
        f"A cloud of faint dots for values up to {values.max()}, with "
        f"{counted(int(is_rare.sum()), 'diamond')} for the rare ones."
    )
    data = {"heap": range(len(values)), "grundy": values, "is_rare": is_rare}
    return Drawing(figure, caption, alt, data, COLUMNS)
