"""An option that says how far to go for each count, such as 3 coins on 14 squares."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy, whole_number
from cgtatlas.flows.options import Option

Pairs = list[list[int]]


def _furthest(pairs: Iterable[Sequence[int]]) -> Pairs:
    return [[count, extent] for count, extent in dict(sorted((c, e) for c, e in pairs)).items()]


def reach(
    name: str,
    help: str,
    *,
    form: str,
    default: Pairs,
    deep: Pairs,
    check: Callable[[int, int], None],
) -> Option:
    """Pairs written as `form`, such as "3:14,4:12". A store keeps the furthest for each count.

    Two separate options would widen to a corner that nobody asked for, and often to one far
    beyond reach.
    """

    def parse_pair(item: Any) -> list[int]:
        parts = item if isinstance(item, list | tuple) else str(item).split(":")
        if len(parts) != 2:
            raise InputError(f"write each entry as {form}, not {quoted(item)}")
        pair = [whole_number(str(p), w) for p, w in zip(parts, form.split(":"), strict=True)]
        check(*pair)
        return pair

    def parse(value: Any, folder: Path) -> Pairs:
        if not isinstance(value, list | tuple):
            joined = ":".join(part.strip() for part in tidy(str(value)).split(":"))
            value = joined.replace(",", " ").split()
        if not value:
            raise InputError(f"give at least one entry, as {form}")
        return _furthest(map(parse_pair, value))

    return Option(
        name, help, default, parse, deep, widen=lambda stored, asked: _furthest([*stored, *asked])
    )
