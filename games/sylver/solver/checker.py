"""Checks a Sylver Coinage proof. It needs only Python: `python checker.py PROOF.json`.

A proof claims that some positions are lost. In each, every move but 1 is struck, or has a reply
that reaches a claimed position. Every game ends, so by induction each claim is true. A move is
struck when it leaves a paired position: one with two gaps or more, twice whose count is at most the
largest gap plus 2. Hutchings's theorem says that the player to move wins such a position.

A position with gcd 1 needs nothing else on trust. One with a higher gcd names its method:

- `prime`: a prime from 5 up is lost, since every move from it is struck.
- `quiet-end`: in g·T with T symmetric, every move in T that is prime to g is struck.
- `pairing`: {8, 12} is lost, alone or with 8n + 2 and 8n + 6.
- `periodicity`: a sweep, which is checked here, refutes all the odd moves.

A set of numbers is an integer with a bit for each of its gaps.
"""

import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

MAX_BITS = 2**27
MAX_PRIME = 10**12
MAX_LISTED_MOVE = 10**5

Entry = Mapping[str, Any]
Key = tuple[int, int]
"""A position: its gcd, and its gaps once it is divided by that."""
Shape = tuple[int, int]
"""The gaps of H and of A, for the even members 2H and the odd members o + 2A, with o the least."""


class ProofError(ValueError):
    """The proof does not prove what it says."""


def check_proof(proof: Mapping[str, Any]) -> str:
    """The outcome that the proof establishes, `P` or `N`. Raises `ProofError` otherwise."""
    _require(isinstance(proof, Mapping), "it is not a JSON object")
    is_known = proof.get("format") == "cgtatlas-sylver-proof" and proof.get("version") in (1, 2)
    _require(is_known, "its format or version is not known")
    named, outcome, move = _generators(proof), proof.get("outcome"), proof.get("move")
    claims = _Claims(proof)
    if outcome == "P":
        _require(move is None, "a lost position has no winning move")
        _require(claims.holds(_key(named)), f"{named} is not listed as lost")
    elif outcome != "N":
        raise ProofError("the outcome is neither P nor N")
    elif move is None:
        _require(_is_struck(_key(named)), f"no move is given, and {named} is not paired")
    else:
        _require(_is_legal(named, _numbers([move])[0]), f"{move} is not a legal move")
        is_claimed = claims.holds(_key([*named, move]))
        _require(is_claimed, f"the move {move} reaches no position listed as lost")
    claims.check()
    return str(outcome)


class _Claims:
    def __init__(self, proof: Entry) -> None:
        self._lost = [(entry, _key(_generators(entry))) for entry in _entries(proof, "lost")]
        self._listed = {key for _, key in self._lost}
        self._halves = _entries(proof, "odd_moves", [])
        self._winners: dict[int, int] = {}
        """By H: an odd move that wins 2H."""
        self._reach: dict[int, float] = {}
        """By H: every odd move up to here loses 2H."""
        self._sweeps = [_Sweep(entry, self._winners) for entry in _entries(proof, "sweeps", [])]

    def holds(self, key: Key) -> bool:
        if key in self._listed or key[0] != 1:
            return key in self._listed
        return any(sweep.holds(*_split(key[1])) for sweep in self._sweeps)

    def check(self) -> None:
        for entry in self._halves:
            self._check_odd_moves(entry)
        for sweep in self._sweeps:
            sweep.check(self._listed, self._reach)
        for entry, (divisor, gaps) in self._lost:
            if divisor == 1:
                self._check_finite(entry, gaps)
            else:
                self._check_unbounded(entry, divisor, gaps)

    def _check_odd_moves(self, entry: Entry) -> None:
        named, (last,) = _generators(entry), _numbers([entry.get("up_to")])
        divisor, half = _key(named)
        _require(divisor == 2, f"{named} has odd moves listed, but its gcd is not 2")
        _require(last <= MAX_LISTED_MOVE, f"{named} has too many odd moves to check")
        self._check_moves(entry, range(3, last + 1, 2))
        self._reach[half] = last
        if (winner := entry.get("winner")) is not None:
            is_claimed = _numbers([winner])[0] % 2 and self.holds(_key([*named, winner]))
            _require(is_claimed, f"in {named}, {winner} is no odd move to a listed position")
            self._winners[half] = winner

    def _check_unbounded(self, entry: Entry, divisor: int, gaps: int) -> None:
        named, method = _generators(entry), entry.get("method")
        multiples = [divisor * gap for gap in _places(gaps)]
        if method == "prime":
            _require(gaps == 0 and _is_prime(divisor) and divisor >= 5, f"{named} is no such prime")
        elif method == "pairing":
            low = min((number for number in named if number % 4), default=0)
            pair = [low, low + 4] if low % 8 == 2 and low > 2 else []
            _require(_key([8, 12, *pair]) == (divisor, gaps), f"{named} has no whole pairs")
        elif method == "quiet-end":
            is_short = divisor in (2, 3) and gaps and 2 * gaps.bit_count() == gaps.bit_length()
            _require(is_short, f"the Quiet End Theorem does not apply to {named}")
            coprime = [gap for gap in _places(gaps) if gap % divisor and gap > 1]
            self._check_moves(entry, multiples + coprime)
        elif method == "periodicity":
            is_swept = divisor == 2 and self._reach.get(gaps) == math.inf
            _require(is_swept, f"no sweep refutes all the odd moves of {named}")
            self._check_moves(entry, multiples)
        else:
            raise ProofError(f"{named} has infinitely many moves, and no method is given for them")

    def _check_moves(self, entry: Entry, moves: Iterable[int]) -> None:
        named, replies = _generators(entry), _replies(entry)
        for move in moves:
            left = [*named, move]
            if (reply := replies.get(move)) is None:
                _require(_is_struck(_key(left)), f"in {named}, the move {move} has no reply")
            else:
                what = f"in {named}, the reply {reply} to {move}"
                _require(_is_legal(left, reply), f"{what} is not legal")
                _require(self.holds(_key([*left, reply])), f"{what} reaches no listed position")

    def _check_finite(self, entry: Entry, gaps: int) -> None:
        """As `_check_moves`, but sooner, since nearly all of a proof is such entries."""
        place, replies = f"in {entry['generators']}", _replies(entry)
        _require(all(_is_move(gaps, move) for move in replies), f"{place}, a move is not legal")
        (half, _), least_odd = _split(gaps)
        refuted = min(_last_far_move(half, least_odd), self._reach.get(half, 0))
        for move in _places(gaps & ~0b10):
            if move % 2 and move <= refuted:
                continue
            left = _name(gaps, move)
            if move not in replies:
                _require(_is_struck((1, left)), f"{place}, the move {move} has no reply")
            elif not _is_move(left, reply := replies[move]):
                raise ProofError(f"{place}, the reply {reply} to {move} is not legal")
            elif not self.holds((1, _name(left, reply))):
                raise ProofError(f"{place}, the reply {reply} to {move} reaches no listed position")


class _Sweep:
    """Claims for some shapes, each with a bit for every row in which that shape is lost.

    Row r has the least odd member `first` + 2r. That exceeds F, the largest gap of any H here, so a
    sum of odd members is in 2H already, and the moves are the same in every row. A move goes back
    at most F rows, or else is far. So the first 2F rows must be listed one by one, and each later
    row is checked from those before it. With a `period`, the last so many rows repeat for ever.
    """

    def __init__(self, entry: Entry, winners: Mapping[int, int]) -> None:
        self._place, self._winners = f"in the sweep of {_generators(entry)}", winners
        divisor, self._root = _key(_generators(entry))
        self._first, rows = _numbers([entry.get("first"), entry.get("rows")])
        self._period = 0 if entry.get("period") is None else _numbers([entry["period"]])[0]
        self._lead = 2 * self._root.bit_length() - 2
        is_sound = divisor == 2 and self._first % 2 and 0 < self._lead < 2 * self._first
        _require(is_sound and self._period <= rows, f"{self._place}, the rows are wrong")
        _require(self._first + rows <= MAX_BITS, f"{self._place}, there are too many rows to check")
        # A claim that holds in a whole period, two moves past where it starts, holds for ever.
        self._rows = rows + (self._lead if self._period else 0)
        self._repeating = rows - self._period
        self._lost: dict[Shape, int] = {}
        for claim in _entries(entry, "shapes"):
            self._lost[self._shape(claim)] = self._claimed_rows(claim.get("lost"), rows)
        self._won = cache(self._won_rows)

    def _shape(self, claim: Entry) -> Shape:
        divisor, half = _key(_generators(claim))
        odd = half
        for offset in _numbers(claim.get("offsets")):
            _require(offset % 2 == 0 and offset <= MAX_BITS, f"{self._place}, an offset is wrong")
            odd &= _shifted(half, offset // 2)
        _require(divisor == 2 and not half & ~self._root, f"{self._place}, a shape is out of reach")
        return half, odd

    def _claimed_rows(self, digits: Any, rows: int) -> int:
        is_number = isinstance(digits, str) and re.fullmatch("[0-9a-f]+", digits)
        _require(is_number and not int(digits, 16) >> rows, f"{self._place}, some rows are wrong")
        bits = int(digits, 16)
        for start in range(rows, self._rows, self._period or 1):
            bits |= bits >> (start - self._period) << start
        return bits & _ones(self._rows)

    def holds(self, shape: Shape, least_odd: int) -> bool:
        row = (least_odd - self._first) // 2
        return row >= 0 and self._lost.get(shape, 0) >> row & 1 == 1

    def _won_rows(self, shape: Shape) -> int:
        """The rows in which the shape has a move to a claimed position."""
        half, every, rows = shape[0], _ones(self._rows), 0
        if winner := self._winners.get(half):
            rows = every & ~_ones(max(0, winner - _last_far_move(half, self._first)) // 2)
        if rows != every:
            for child, drop in _shape_moves(shape):
                rows |= self._lost.get(child, 0) << drop
        return rows & every

    def check(self, listed: set[Key], reach: dict[int, float]) -> None:
        for half in {self._root, *(half for half, _ in self._lost)}:
            reach[half] = max(reach.get(half, 0), self._reach_of(half, reach.get(half, 0)))
        for shape, lost in self._lost.items():
            for row in _places(lost & _ones(self._lead)):
                gaps = _joined(shape, self._first + 2 * row)
                _require((1, gaps) in listed, f"{self._place}, a claim in row {row} is not listed")
            if later := lost & ~_ones(self._lead):
                for child, drop in _shape_moves(shape):
                    is_answered = not later & ~(self._won(child) << drop)
                    _require(is_answered, f"{self._place}, a move from a shape has no reply")
            last = _last_far_move(shape[0], self._first + 2 * lost.bit_length() - 2)
            needed = math.inf if self._period and lost >> self._repeating else last
            _require(
                not lost or reach[shape[0]] >= needed, f"{self._place}, a far move has no reply"
            )

    def _reach_of(self, half: int, reach: float) -> float:
        """An odd move from 2H leaves the shape (H, H), so its won rows take the reach further."""
        if not self._first - 2 <= reach < math.inf:
            return reach
        # The last period stands for all later rows only if the sweep itself refutes it.
        known = min(self._rows - self._period, (int(reach) - self._first) // 2 + 1)
        won = self._won((half, half)) | _ones(known)
        if self._period and won == _ones(self._rows):
            return math.inf
        return self._first + 2 * (~won & (won + 1)).bit_length() - 4


def _shape_moves(shape: Shape) -> Iterator[tuple[Shape, int]]:
    """What each move leaves, unless it is far, and how many rows back that lies."""
    half, odd = shape
    for k in range(1, half.bit_length()):
        if half >> k & 1:
            yield (_name(half, k), _name(odd, k)), 0  # 2k
        if odd >> k & 1:
            yield (half, odd & _shifted(half, k)), 0  # o + 2k
        yield (half, half & _shifted(odd, k)), k  # o − 2k


def _last_far_move(half: int, least_odd: int) -> int:
    """An odd move up to here has every odd member as a sum, and leaves what it would in 2H."""
    return least_odd - 2 * max(1, half.bit_length())


def _split(gaps: int) -> tuple[Shape, int]:
    """A finite position's shape, and its least odd member."""
    digits = f"{gaps:b}"[::-1] + "00"
    evens, odds = digits[::2], digits[1::2]
    start = odds.index("0")
    return (int(evens[::-1], 2), int(odds[start:][::-1], 2)), 2 * start + 1


def _joined(shape: Shape, least_odd: int) -> int:
    # Read in base 4, binary digits move to the even places.
    half, odd = shape[0], _shifted(shape[1], least_odd // 2)
    return int(f"{half:b}", 4) | int(f"{odd:b}", 4) << 1


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ProofError(fault)


def _numbers(value: Any) -> list[int]:
    if not isinstance(value, list) or not all(type(item) is int and item > 0 for item in value):
        raise ProofError(f"{str(value)[:40]} is not a list of positive integers")
    return value


def _generators(entry: Entry) -> list[int]:
    return _numbers(entry.get("generators"))


def _entries(entry: Entry, name: str, default: list[Entry] | None = None) -> list[Entry]:
    entries = entry.get(name, default)
    if not isinstance(entries, list) or not all(isinstance(item, dict) for item in entries):
        raise ProofError(f"'{name}' is not a list of positions")
    return entries


def _replies(entry: Entry) -> dict[int, int]:
    place, pairs = f"in {entry['generators']}", entry.get("replies")
    if not isinstance(pairs, list) or any(len(_numbers(pair)) != 2 for pair in pairs):
        raise ProofError(f"{place}, the replies are not pairs of numbers")
    replies = dict(pairs)
    _require(len(replies) == len(pairs), f"{place}, a move is answered twice")
    return replies


def _ones(count: int) -> int:
    return (1 << count) - 1


def _places(bits: int) -> list[int]:
    return [place for place, digit in enumerate(reversed(f"{bits:b}")) if digit == "1"]


def _shifted(gaps: int, step: int) -> int:
    """The gaps of a set once `step` is added to each member."""
    return gaps << step | (1 << step) - 1


def _name(gaps: int, move: int) -> int:
    """Adding x, 2x, 4x, … in turn adds every multiple of x."""
    while move < gaps.bit_length():
        gaps &= gaps << move | (1 << move) - 1
        move += move
    return gaps


def _gaps_below(numbers: list[int], below: int) -> int:
    _require(below <= MAX_BITS, "a position is too large to check")
    gaps = _ones(below) - 1
    for number in numbers:
        gaps = _name(gaps, number)
    return gaps


def _key(numbers: list[int]) -> Key:
    """After a run of sums as long as the least number, no gap is left."""
    _require(numbers, "the empty position is neither lost nor paired")
    _require(1 not in numbers, f"in {numbers} the game is over")
    divisor, below = math.gcd(*numbers), 256
    scaled = [number // divisor for number in numbers]
    while (gaps := _gaps_below(scaled, below)).bit_length() + min(scaled) > below:
        below *= 2
    return divisor, gaps


def _is_legal(named: list[int], move: int) -> bool:
    divisor = math.gcd(*named)
    if move == 1 or not named or move % divisor:
        return move > 1
    scaled = [number // divisor for number in named]
    return _gaps_below(scaled, move // divisor + 1) >> move // divisor == 1


def _is_move(gaps: int, number: int) -> bool:
    return 1 < number < gaps.bit_length() and gaps >> number & 1 == 1


def _is_struck(key: Key) -> bool:
    genus, frobenius = key[1].bit_count(), key[1].bit_length() - 1
    return key[0] == 1 and genus >= 2 and 2 * genus <= frobenius + 2


def _is_prime(number: int) -> bool:
    _require(number <= MAX_PRIME, "a prime is too large to check")
    return all(number % factor for factor in range(2, math.isqrt(number) + 1))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python checker.py PROOF.json")
    try:
        document = json.loads(Path(sys.argv[1]).read_bytes())
        print(f"valid: the outcome is {check_proof(document)} for {document['generators']}")
    except (OSError, ValueError, RecursionError) as error:
        sys.exit(f"rejected: {error}")
