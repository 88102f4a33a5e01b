"""Columns that are computed from the gaps as a table is read. No file holds them."""

from cgtatlas.schemas.sylver.census import BY_GENERATORS, LOST, POSITIONS

(GENERATORS,) = (column for column in POSITIONS.columns if column.name == "generators")
(GENERATOR_COUNT,) = (c for c in BY_GENERATORS.columns if c.name == "generator_count")

DERIVED_COLUMNS = {LOST.name: (GENERATOR_COUNT, GENERATORS), POSITIONS.name: (GENERATOR_COUNT,)}
"""By table, the cheapest first, which is the order in which conditions are tested."""
