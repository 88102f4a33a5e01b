"""Tables of Domineering grids. Fractions are exact, as text such as `5/8`."""

from cgtatlas.schemas.partizan import values
from cgtatlas.schemas.table import Column, Table

_SIZE = (
    Column("rows", "int8", "The grid's height. Left plays vertically."),
    Column("columns", "int8", "The grid's width."),
)
_GRID = Column("grid", "string", "The cells by rows, with | between rows: . is free, # is covered.")
_GRIDS = Column("grids", "int64", "How many grids there are.")
_EXAMPLE = Column("example", "string", "The first of them with fewest free cells, as in `grid`.")
_TEMPERATURE = Column("temperature", "string", "For a number with denominator d, it is -1/d.")
_RICHMANS = (
    Column(
        "richman_as_played",
        "string",
        "The Richman value of the grid itself, with nothing simplified. Right wins with more than "
        "this share of the money.",
    ),
    Column("richman_canonical", "string", "The Richman value of the grid's canonical form."),
)
_WINNERS = tuple(
    Column(
        f"auction_winner_{form}",
        "string",
        f"Who wins {what}, from an even split of the money.",
        choices=values.AUCTION_WINNER.choices,
    )
    for form, what in (("as_played", "the grid itself"), ("canonical", "its canonical form"))
)

GRIDS = Table(
    "domineering",
    "Every Domineering grid of each size, with any of its cells covered.",
    (
        *_SIZE,
        _GRID,
        Column("free_cells", "int8", "How many cells are not covered."),
        values.CANONICAL,
        values.OUTCOME,
        _TEMPERATURE,
        *_RICHMANS,
        *_WINNERS,
    ),
    key=("rows", "columns", "grid"),
)
TEMPERATURES = Table(
    "domineering_temperatures",
    "The grids of each size by their temperature.",
    (*_SIZE, _TEMPERATURE, _GRIDS, _EXAMPLE),
    key=("rows", "columns", "temperature"),
)
AUCTION = Table(
    "domineering_auction",
    "The grids of each size by who wins under alternating play, and who wins the auction.",
    (
        *_SIZE,
        values.OUTCOME,
        *_WINNERS,
        _GRIDS,
        _EXAMPLE,
    ),
    key=("rows", "columns", "outcome", "auction_winner_as_played", "auction_winner_canonical"),
)
THERMOGRAPHS = Table(
    "domineering_thermographs",
    "The corners of the thermographs of two grids of each size. Above the last, a wall is upright.",
    (
        *_SIZE,
        Column("kind", "string", "Which grid of its size it is.", choices=("empty", "hottest")),
        _GRID,
        values.CANONICAL,
        Column("wall", "string", "Whose wall has the corner.", choices=("left", "right")),
        Column("tax", "string", "The corner's height: the tax on each move, from 0 up."),
        Column("stop", "string", "That player's stop under this tax."),
    ),
    key=("rows", "columns", "kind", "wall", "tax"),
)
