"""The kinds of option that a study declares."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, whole_number


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    default: Any
    parse: Callable[[Any, Path], Any]
    """Turns a TOML value or a flag's text into JSON data. Paths start at the given folder."""
    deep: Any = None
    """The value in the `deep` profile, if it differs."""
    flag: str | None = None
    """The flag of `cgtatlas run` that sets it, besides `--set`."""
    widen: Callable[[Any, Any], Any] | None = None
    """Joins the stored value and the asked one. Without it, the asked one wins."""
    narrow: Callable[[Any, Any], Any] | None = None
    """What is left of the stored value, once `cgtatlas forget` is given the second one."""
    check_stored: Callable[[Any], object] | None = None
    """Raises for a stored value that no run can have asked for. By default `parse` does that."""

    def check(self, stored: Any) -> None:
        """For a value from someone else's store. Text in place of a list would name a file."""
        if isinstance(stored, str) != isinstance(self.default, str):
            raise InputError(f"it cannot be {quoted(stored)}")
        if self.check_stored:
            self.check_stored(stored)
        else:
            self.parse(stored, Path())

    @staticmethod
    def shown(value: Any) -> str:
        """A value, short enough for a line of a list."""
        if isinstance(value, list | tuple | dict):
            return f"{len(value)} items" if len(value) > 8 else ", ".join(map(str, value)) or "none"
        return str(value)


def _integer(minimum: int, maximum: int) -> Callable[[Any, Path], int]:
    def parse(value: Any, folder: Path) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        number = value if type(value) is int else whole_number(str(value), "it")
        if not minimum <= number <= maximum:
            raise InputError(f"it must be from {minimum:,} to {maximum:,}, not {quoted(number)}")
        return number

    return parse


def extent(
    name: str,
    help: str,
    *,
    default: int,
    minimum: int,
    maximum: int,
    deep: int | None = None,
    flag: str | None = None,
) -> Option:
    """How far to go. A store that has gone further stays there."""
    return Option(
        name, help, default, _integer(minimum, maximum), deep, flag, widen=max, narrow=min
    )


def setting(
    name: str,
    help: str,
    *,
    default: int,
    minimum: int,
    maximum: int,
    deep: int | None = None,
    flag: str | None = None,
) -> Option:
    """A whole number of which more is not further, so the last value that was given holds."""
    return Option(name, help, default, _integer(minimum, maximum), deep, flag)


def collection(
    name: str,
    help: str,
    *,
    default: list[Any],
    parse: Callable[[Any, Path], list[Any]],
    flag: str | None = None,
) -> Option:
    """A sorted list without repeats. A store keeps every item that it was ever asked for."""

    def union(stored: list[Any], asked: list[Any]) -> list[Any]:
        return [item for item, _ in groupby(sorted([*stored, *asked]))]

    def difference(stored: list[Any], dropped: list[Any]) -> list[Any]:
        texts = set(map(str, dropped))
        return [item for item in stored if str(item) not in texts]

    return Option(name, help, union(default, []), parse, flag=flag, widen=union, narrow=difference)


def seed(help: str) -> Option:
    return setting("seed", help, default=0, minimum=0, maximum=2**63 - 1, flag="--seed")
