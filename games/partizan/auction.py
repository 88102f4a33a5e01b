"""The Richman recursion, exactly, on any form.

R(G) is the mean of the greatest R among Left's options (0 if none) and the least among Right's
(1 if none). Right wins with more than that share of the money, and Left with less.
"""

from dataclasses import dataclass
from fractions import Fraction

from cgtatlas.base.errors import InputError
from cgtatlas.base.notebook import Pictured
from cgtatlas.partizan.chips import MAX_CHIPS, ChipThresholds, chip_thresholds
from cgtatlas.partizan.graph import Graph
from cgtatlas.partizan.names import in_braces, names, print_order
from cgtatlas.partizan.positions import Positions, heights, integers, reachable
from cgtatlas.partizan.shorthand import shorthands

MAX_STEPS = 2_000
_MAX_LABEL = 40
_MAX_BITS = 2**32
_FAR = MAX_CHIPS.bit_length() + 4
_HALF = Fraction(1, 2)


def auction_winner(richman: Fraction) -> str:
    """Who wins when the money is split evenly."""
    return "tie" if richman == _HALF else "L" if richman > _HALF else "R"


@dataclass(frozen=True)
class Step:
    """One position of the recursion."""

    position: str
    """Its text, or G1, G2 and so on if that is long."""
    form: str
    """Its options, as their own steps name them."""
    left_move: str | None
    left_richman: Fraction
    right_move: str | None
    right_richman: Fraction
    richman: Fraction
    first_bid: Fraction


class Auction(Pictured):
    """A form under Richman's rules. The root is the last of the positions."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        self._heights = heights(positions)
        self.root = max(positions)
        self._whole = 2 << max(self._heights.values())
        self._integers = integers(positions)
        if (len(positions) - len(self._integers)) * self._whole.bit_length() > _MAX_BITS:
            raise InputError("the game is too large: its Richman values take too much memory")
        self._shares: dict[int, int] = {}
        for position in positions:
            if position not in self._integers:
                self._shares[position] = sum(self._best(position)) >> 1

    def _share(self, position: int) -> int:
        """Each free move halves the other player's chance, so integers need not be stored."""
        lead = self._integers.get(position)
        if lead is None:
            return self._shares[position]
        lesser = self._whole >> abs(lead) + 1
        return self._whole - lesser if lead > 0 else lesser

    def _best(self, position: int) -> tuple[int, int]:
        left, right = (map(self._share, side) for side in self.positions[position])
        return max(left, default=0), min(right, default=self._whole)

    def richman_at(self, position: int) -> Fraction:
        return Fraction(self._share(position), self._whole)

    def bid_at(self, position: int) -> Fraction:
        left, right = self._best(position)
        return Fraction(left - right, 2 * self._whole)

    def __repr__(self) -> str:
        return f"<auction over {len(self.positions):,} positions>"

    @property
    def richman(self) -> Fraction:
        return self.richman_at(self.root)

    @property
    def first_bid(self) -> Fraction:
        """Half the gap between the two best options. Below 0, both would pay not to move."""
        return self.bid_at(self.root)

    def with_chips(self, chips: int) -> ChipThresholds:
        # Each free move halves the chips that are needed, so far integers are all alike.
        forms = {lead: self.positions[position] for position, lead in self._integers.items()}
        leads = {p: max(-_FAR, min(lead, _FAR)) for p, lead in self._integers.items()}
        graph = Graph.of({**self.positions, **{p: forms[lead] for p, lead in leads.items()}})
        ids = list(self.positions)

        def name_of(place: int) -> str:
            try:
                return names(reachable([ids[place]], self.positions.__getitem__))[ids[place]]
            except InputError:
                return "a position that is too long to print"

        options = [*map(ids.index, self.positions[self.root][0])]
        return chip_thresholds(graph, ids.index(self.root), chips, options, name_of)

    def labels(self) -> dict[int, str]:
        """A short text for each position, from the simplest. Long ones are G1, G2 and so on."""
        short = shorthands(self.positions)
        levels: dict[int, list[int]] = {}
        for position, height in self._heights.items():
            levels.setdefault(height, []).append(position)
        labels: dict[int, str] = {}
        numbered = 0
        for height in sorted(levels):
            texts = {
                position: str(short[position])
                if position in short
                else self._form(position, labels)
                for position in levels[height]
            }
            for position, text in sorted(texts.items(), key=lambda t: print_order(height, t[1])):
                is_long = len(text) > _MAX_LABEL and position not in short
                numbered += is_long
                labels[position] = f"G{numbered}" if is_long else text
        return labels

    def _form(self, position: int, labels: dict[int, str]) -> str:
        return in_braces(self.positions[position], labels, self._heights)

    def steps(self) -> list[Step]:
        """Every position, each after its options. Of equally good moves, the simplest is named."""
        if len(self.positions) > MAX_STEPS:
            count = len(self.positions)
            raise InputError(f"{count:,} steps are too many to list: the limit is {MAX_STEPS:,}")
        labels = self.labels()
        rank = {position: place for place, position in enumerate(labels)}

        def move(options: tuple[int, ...], share: int) -> str | None:
            best = [option for option in options if self._share(option) == share]
            return labels[min(best, key=rank.__getitem__)] if best else None

        steps = []
        for position, label in labels.items():
            (lefts, rights), (left, right) = self.positions[position], self._best(position)
            steps.append(
                Step(
                    position=label,
                    form=self._form(position, labels),
                    left_move=move(lefts, left),
                    left_richman=Fraction(left, self._whole),
                    right_move=move(rights, right),
                    right_richman=Fraction(right, self._whole),
                    richman=self.richman_at(position),
                    first_bid=self.bid_at(position),
                )
            )
        return steps
