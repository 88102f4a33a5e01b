"""How far sequences go."""

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, whole_number

MAX_HEAPS = 2**48
MAX_WHOLE_HEAPS = 2**32
"""Of a sequence that is held in memory whole."""
DEFAULT_KEPT_HEAPS = 2**26
DEFAULT_HEAPS = 2**16
FURTHER_BY_DEFAULT = {"0.16": 2**20, "0.56": 2**20}
"""The two-digit games whose published periods lie past the default limit."""


def default_limit(code: str) -> int:
    return FURTHER_BY_DEFAULT.get(code, DEFAULT_HEAPS)


def heap_limit(typed: object) -> int:
    if isinstance(typed, float) and typed.is_integer():
        typed = int(typed)
    limit = whole_number(str(typed), "the number of heaps")
    if not 1 <= limit <= MAX_HEAPS:
        raise InputError(
            f"the number of heaps must be from 1 to {MAX_HEAPS:,}, not {quoted(typed)}"
        )
    return limit
