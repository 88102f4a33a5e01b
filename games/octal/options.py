"""The values of the study's two options: which codes, and how many heaps for each."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.item_file import ItemFile, Row
from cgtatlas.base.user_input import SpelledList, quoted, tidy
from cgtatlas.octal.code import Code
from cgtatlas.octal.limits import heap_limit
from cgtatlas.octal.notation import read_code, read_codes

Games = dict[str, dict[str, int]]

MAX_CODES = 10_000
ALL = "all"
_CODE_AND_NUMBER = re.compile(
    r"([04]?[.·][0-7]+)[ ,;:=]+([1-9][0-9]*(?:\^[0-9]+)?)(?![0-9.,·]*[.,·][0-9])"
)
_FILE_NAME = re.compile(r".*[/\\].*|.*\.[A-Za-z]+")


def _codes_in(row: Row) -> dict[str, str]:
    text = " ".join(row.cells).partition("#")[0]
    if beside := _CODE_AND_NUMBER.match(tidy(text)):
        raise InputError(
            f"{quoted(beside[2])} stands beside the code, like a heap limit or a period. Give a"
            f" limit as in --heaps '65536 {beside[1]}={beside[2]}'"
        )
    return read_codes(text)


_CODE_FILE = ItemFile(
    "codes", ("code", "codes", "octal code", "octal codes", "octal", "game", "games"), _codes_in
)


def _read_file(path: Path) -> dict[str, str]:
    codes: dict[str, str] = {}
    for found, row in _CODE_FILE.read(path):
        codes |= found
        if len(codes) > MAX_CODES:
            raise InputError(
                f"{path} has over {MAX_CODES:,} codes, the limit, by line {row.line:,}"
            )
    return codes


def parse_codes(value: Any, folder: Path) -> list[str]:
    """A list in TOML, a list in text, or the name of a file."""
    codes = {}
    for item in value if isinstance(value, list | tuple) else [value]:
        if not isinstance(item, str):
            codes[str(read_code(item))] = str(item)
            continue
        try:
            codes |= read_codes(item)
        except InputError:
            path = folder / os.path.expanduser(item)  # noqa: PTH111
            if not (os.path.exists(path) or _FILE_NAME.fullmatch(item)):  # noqa: PTH110
                raise
            codes |= _read_file(path)
    if not 0 < len(codes) <= MAX_CODES:
        raise InputError(f"give from 1 to {MAX_CODES:,} codes, not {len(codes):,}")
    return SpelledList(sorted(codes), codes)


def parse_heaps(value: Any, folder: Path) -> dict[str, int]:
    """`1000`, or with exceptions `1000 0.16=2^20`, or in TOML `{all = 1000, "0.16" = 1e6}`."""
    if isinstance(value, Mapping):
        pairs = list(value.items())
    elif isinstance(value, str) and "=" in value:
        words = re.split(r"[\s;]+|,(?=[04]?\.)", re.sub(r"\s*=\s*", "=", tidy(value)))
        pairs = [word.strip(",").rpartition("=")[::2] for word in filter(None, words)]
    else:
        pairs = [(ALL, value)]
    limits: dict[str, int] = {}
    for name, limit in pairs:
        if isinstance(limit, Mapping):
            raise InputError('put each code in quotes, as in {all = 1000, "0.16" = 600000}')
        for key in [ALL] if name in ("", ALL) else read_codes(name):
            if key == ALL and ALL in limits:
                raise InputError(f"{quoted(value)} gives two limits for all codes")
            limits[key] = heap_limit(limit)
    if ALL not in limits:
        raise InputError("give a limit for all other codes too, as in '65536 0.16=2^20'")
    return limits


def limits_of(params: Mapping[str, Any]) -> dict[str, int]:
    """Each code's heap limit."""
    return {code: params["heaps"].get(code, params["heaps"][ALL]) for code in params["codes"]}


def games_of(params: Mapping[str, Any]) -> Games:
    """The codes and their heap limits, by the standard code that they share."""
    games: Games = {}
    for code, limit in limits_of(params).items():
        games.setdefault(str(Code.of(code).standard_form()[0]), {})[code] = limit
    return dict(sorted(games.items()))


def with_limits(params: Mapping[str, Any], limits: Mapping[str, int]) -> dict[str, Any]:
    """The parameters whose `limits_of` are these."""
    codes = sorted(limits)
    counts = Counter(limits[code] for code in codes)
    usual = max(counts, key=counts.__getitem__, default=params["heaps"][ALL])
    exceptions = {code: limits[code] for code in codes if limits[code] != usual}
    return {**params, "codes": codes, "heaps": {ALL: usual, **exceptions}}
