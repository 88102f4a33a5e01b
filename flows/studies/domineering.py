"""Every Domineering grid up to a size."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy
from cgtatlas.flows.options import Option
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.rulesets.notation import read_size
from cgtatlas.schemas import rulesets as schema

_MAX_CELLS = 25
_GRIDS_IN_A_SHARD = 1 << 22

_BLOCK = Step("cgtatlas.rulesets.domineering_shards:block", schema.GRIDS, name="domineering.block")
_SUMMARISE = Step(
    "cgtatlas.rulesets.domineering_shards:summarise",
    (schema.TEMPERATURES, schema.AUCTION, schema.THERMOGRAPHS),
    name="domineering.summarise",
)

Size = tuple[int, int]


def _size(text: Any) -> Size:
    size = read_size(str(text))
    if size is None:
        raise InputError(f"write each size as ROWSxCOLUMNS, not {quoted(text)}")
    if size[0] * size[1] > _MAX_CELLS:
        raise InputError(f"a grid may have at most {_MAX_CELLS} cells, and {text} has more")
    return size


def _within(texts: Iterable[str]) -> set[Size]:
    sides = (map(range, (1, 1), (rows + 1, columns + 1)) for rows, columns in map(_size, texts))
    return {(rows, columns) for both in sides for rows, columns in product(*both)}


def _largest(sizes: set[Size]) -> list[str]:
    return [f"{r}x{c}" for r, c in sorted(sizes) if not {(r + 1, c), (r, c + 1)} & sizes]


def _parse(value: Any, folder: Path) -> list[str]:
    if not isinstance(value, list | tuple):
        value = re.split(r"[,;]\s*|(?<=\d)\s+(?=\d)", tidy(str(value)).strip(",; "))
    if not value:
        raise InputError("give at least one size, such as 4x5")
    return _largest(_within(value))


def _plan(params: Params) -> Iterator[Stage]:
    blocks: dict[Size, list[Shard]] = {}
    for rows, columns in sorted(_within(params["grids"])):
        count, size = 1 << rows * columns, {"rows": rows, "columns": columns}
        step = min(count, _GRIDS_IN_A_SHARD)
        blocks[rows, columns] = [
            Shard(
                _BLOCK,
                f"{rows}x{columns} from {start}",
                size | {"start": start, "stop": start + step},
                cost=step + start / 8,
            )
            for start in range(0, count, step)
        ]
    yield Stage("grids", [shard for shards in blocks.values() for shard in shards])
    summaries = [
        Shard(_SUMMARISE, f"{r}x{c}", {"rows": r, "columns": c}, {"grids": shards}, 1 << r * c)
        for (r, c), shards in blocks.items()
    ]
    yield Stage("summaries", summaries)


STUDY = Study(
    name="domineering",
    summary="Every Domineering grid up to a size, with its value and both Richman values.",
    options=(
        Option(
            "grids",
            f"All grids that fit in these sizes, each ROWSxCOLUMNS with up to {_MAX_CELLS} cells.",
            default=["3x4"],
            parse=_parse,
            deep=["4x5"],
            widen=lambda stored, asked: _largest(_within([*stored, *asked])),
            narrow=lambda stored, most: _largest(_within(stored) & _within(most)),
        ),
    ),
    plan=_plan,
)
