"""One fight, to its end or to the end of its budget. The counts are Python's exact integers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from cgtatlas.base.errors import InputError
from cgtatlas.base.notebook import Pictured
from cgtatlas.hydra import tree
from cgtatlas.hydra.chop import chop
from cgtatlas.hydra.notation import read_hydra
from cgtatlas.hydra.tree import Hydra

STEPS, MAX_STEPS = 10_000, 100_000
DIGITS, MAX_DIGITS = 100, 200_000
_MOST_NODES_WRITTEN = 1_000


class Chop(NamedTuple):
    number: int
    nodes: int
    ordinal: str
    has_ordinal_fallen: bool


@dataclass(frozen=True)
class Fight(Pictured):
    hydra: Hydra
    chops: int
    """The length of the fight if it finished, and otherwise a lower bound on it."""
    limit: str | None
    """The budget that ran out: `steps` or `digits`."""
    steps: int
    """A step is a run of chops on equal branches."""
    has_ordinal_fallen: bool
    """Whether every step lowered the ordinal."""

    def __repr__(self) -> str:
        length = "at least " * (not self.is_finished) + tree.rounded_down(self.chops)
        return f"<fight with the hydra {self.ordinal}: {length} chops>"

    @property
    def is_finished(self) -> bool:
        return self.limit is None

    @property
    def nodes(self) -> int:
        return tree.node_count(self.hydra)

    @property
    def depth(self) -> int:
        return tree.depth(self.hydra)

    @property
    def ordinal(self) -> str:
        return tree.ordinal(self.hydra)

    @property
    def tree(self) -> str | None:
        """As brackets, up to 1,000 nodes."""
        return tree.brackets(self.hydra) if self.nodes <= _MOST_NODES_WRITTEN else None

    def trace(self) -> Iterator[Chop]:
        """The hydra after each chop, one at a time."""
        hydra = self.hydra
        for number in count(1):
            if not hydra:
                return
            before, (hydra, _) = hydra, chop(hydra, number)
            yield Chop(number, tree.node_count(hydra), tree.ordinal(hydra), hydra < before)


def fight_hydra(hydra: str, *, max_steps: int = STEPS, max_digits: int = DIGITS) -> Fight:
    """Fight a hydra such as `"(((())))"`, `"w^w"` or `"chain 4"`.

    It stops after `max_steps` runs of like chops, or once the count passes `max_digits` digits.
    """
    if not isinstance(hydra, str):
        raise InputError("a hydra is given as text, such as '(((())))' or 'w^w'")
    for name, value, most in (("steps", max_steps, MAX_STEPS), ("digits", max_digits, MAX_DIGITS)):
        if not 1 <= value <= most:
            raise InputError(f"the budget of {name} must be from 1 to {most:,}")
    return fight(read_hydra(hydra), max_steps, max_digits)


def fight(
    start: Hydra, max_steps: int, max_digits: int, pause: Callable[[], None] = lambda: None
) -> Fight:
    hydra, chops, steps, has_fallen, too_many = start, 0, 0, True, 10**max_digits
    # Once every head is on the root, each takes one chop, so that last step is free.
    while tree.depth(hydra) > 1 and steps < max_steps and chops < too_many:
        pause()
        before, (hydra, made) = hydra, chop(hydra, chops + 1, may_repeat=True)
        chops, steps, has_fallen = chops + made, steps + 1, has_fallen and hydra < before
    limit = None if tree.depth(hydra) <= 1 else "digits" if chops >= too_many else "steps"
    # No chop takes away more than one node.
    return Fight(start, chops + tree.node_count(hydra) - 1, limit, steps, has_fallen)
