"""Octal games straight from their definitions."""

from functools import reduce
from operator import xor

import numpy as np


def digits(code):
    return [4] if code == "Grundy" else [int(digit) for digit in code.replace(".", "")]


def moves(code, heap):
    """Each move as the counters taken and the heaps left."""
    for take, digit in enumerate(digits(code)):
        left = heap - take
        if digit & 1 and left == 0:
            yield take, ()
        if digit & 2 and left > 0:
            yield take, (left,)
        if digit & 4:
            splits = ((part, left - part) for part in range(1, left // 2 + 1))
            yield from ((take, (a, b)) for a, b in splits if a != b or code != "Grundy")


def total(values, heaps):
    return reduce(xor, (values[heap] for heap in heaps), 0)


def grundy_by_moves(code, heaps):
    values = []
    for heap in range(heaps):
        options = {total(values, left) for _, left in moves(code, heap)}
        values.append(min(set(range(len(options) + 1)) - options))
    return values


def mex_of_heap(code, values, heap):
    """The same rule with every split at once, which reaches larger heaps."""
    seen = np.zeros(2 * int(values[:heap].max(initial=0)) + 2, bool)
    for take, digit in enumerate(digits(code)):
        left = heap - take
        seen[0] |= digit & 1 and left == 0
        if digit & 2 and left > 0:
            seen[values[left]] = True
        if digit & 4 and left > 1:
            parts = np.arange(1, (left + 1) // 2 if code == "Grundy" else left // 2 + 1)
            seen[values[parts] ^ values[left - parts]] = True
    return int(seen.argmin())


def grundy(code, heaps):
    values = np.zeros(heaps, np.int64)
    for heap in range(1, heaps):
        values[heap] = mex_of_heap(code, values, heap)
    return values.tolist()


def status(code, values):
    """The status, preperiod and period that these values give."""
    last_digit = len(code.replace(".", "").rstrip("0") or "0") - 1
    count, tails = len(values), []
    for period in range(1, count // 2 + 1):
        start = count - period
        while start and values[start - 1] == values[start - 1 + period]:
            start -= 1
        if 2 * max(start, 1) + 2 * period + last_digit <= count:
            return "proved", start, period
        if start + 2 * period <= count and 4 * (count - start) >= count:
            tails.append((start, period))
    return ("apparent", *min(tails)) if tails else ("open", None, None)


def rare_heaps(code, values, mask, has_parity):
    split = next((take for take, digit in enumerate(digits(code)) if digit & 4), 0)
    return [
        heap
        for heap in range(1, len(values))
        if ((values[heap] & mask).bit_count() + has_parity * (heap - split)) % 2 == 0
    ]
