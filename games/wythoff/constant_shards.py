"""Shards that find where anything but the exact golden ratio goes wrong."""

from math import floor, sqrt

from cgtatlas.base.errors import AtlasError
from cgtatlas.kernels.wythoff.cold import first_wrong_floor
from cgtatlas.schemas.wythoff import CONSTANTS, DOUBLES
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.wythoff.beatty import floor_phi
from cgtatlas.wythoff.constants import Constant

_EXACT_TEST_LIMIT = 10**9


def wrong_constants(context: ShardContext, *, constants: list[str]) -> ShardResult:
    rows = []
    for constant in sorted(map(Constant.parse, constants), key=lambda rival: rival.square):
        pair = constant.first_wrong_pair()
        rows.append(
            {
                "constant": constant.name,
                "approximation": float(constant),
                "first_wrong_pair": pair,
                "wrong_smaller": constant.floor_multiple(pair),
                "smaller": floor_phi(pair),
            }
        )
    return ShardResult({CONSTANTS: CONSTANTS.from_rows(rows)})


def wrong_doubles(context: ShardContext) -> ShardResult:
    phi = (1 + sqrt(5)) / 2
    rows = []
    for formula, constant, whole in [
        ("floor(n * phi)", phi, 0),
        ("floor(n * (phi * phi))", phi * phi, 1),
    ]:
        pair = first_wrong_floor(constant, whole, 1, _EXACT_TEST_LIMIT)
        if not pair:
            raise AtlasError(f"{formula} is right to {_EXACT_TEST_LIMIT:,}; this is no IEEE double")
        rows.append(
            {
                "double_formula": formula,
                "first_wrong_pair": pair,
                "wrong_heap": floor(pair * constant),
                "right_heap": floor_phi(pair) + whole * pair,
            }
        )
    return ShardResult({DOUBLES: DOUBLES.from_rows(rows)})
