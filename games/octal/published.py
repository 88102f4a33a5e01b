"""Periods that others have published. They are shown beside ours, and nothing rests on them."""

from functools import cache
from typing import Any

from cgtatlas.octal.code import Code

_TCZAJKA = {
    "4.0": (1, 2), "0.1": (2, 1), "0.4": (54, 34), "0.02": (1, 4), "0.11": (3, 1), "0.12": (1, 4),
    "0.15": (1, 10), "0.17": (33, 34), "0.22": (1, 3), "0.26": (1, 4), "0.31": (3, 2),
    "0.32": (1, 3), "0.34": (7, 8), "0.35": (1, 6), "0.44": (143, 24), "0.51": (1, 1),
    "0.52": (4, 4), "0.53": (11, 9), "0.54": (3, 7), "0.57": (1, 4), "0.71": (3, 2), "0.72": (1, 4),
    "0.75": (1, 2), "0.77": (71, 12), "4.3": (2, 2), "0.002": (1, 6), "0.017": (15, 60),
    "0.022": (1, 5), "0.044": (214, 36), "0.045": (189, 32), "0.051": (48, 48), "0.055": (259, 148),
    "0.101": (4, 1), "0.102": (1, 6), "0.111": (4, 1), "0.112": (1, 6), "0.115": (1, 14),
    "0.116": (139, 96), "0.121": (4, 4), "0.122": (1, 5), "0.123": (5, 5), "0.124": (122, 62),
    "0.131": (4, 4), "0.132": (1, 5), "0.134": (60, 62), "0.141": (14, 11), "0.144": (4, 10),
    "0.145": (3, 9), "0.147": (3, 8), "0.152": (2, 48), "0.153": (16, 14), "0.154": (4, 11),
    "0.157": (1, 6), "0.171": (12, 11), "0.173": (21, 40), "0.176": (24, 8), "0.226": (21, 5),
    "0.312": (5, 2), "0.316": (4, 12), "0.331": (4, 3), "0.332": (1, 4), "0.351": (1, 8),
    "0.353": (4, 2), "0.373": (2, 28), "0.375": (37, 18), "0.512": (3, 6), "0.532": (7, 5),
    "0.536": (1, 5), "0.772": (8, 4), "4.12": (6, 7), "4.72": (1, 3), "4.024": (2, 60),
    "4.102": (8, 10), "4.122": (6, 7), "4.304": (25, 21), "4.323": (4, 4), "4.444": (143, 24),
    "4.722": (4, 4), "4.726": (5, 16), "4.766": (19, 20), "0.45": (498, 20), "0.156": (3479, 349),
    "0.356": (7315, 142), "0.16": (105351, 149459), "0.56": (326640, 144), "0.127": (46578, 4),
    "0.376": (2268248, 4), "0.354": (10061916, 1180),
}  # fmt: skip
_PERIODS = {
    **{code: (*cycle, "github.com/tczajka/octal-games") for code, cycle in _TCZAJKA.items()},
    "0.054": (193_235_616, 10_015_179, "OEIS A071454"),
    "0.104": (197_769_598, 11_770_282, "OEIS A071457"),
    "0.454": (160_949_019, 60_620_715, "OEIS A071509"),
    "0.106": (465_384_263_797, 328_226_140_474, "OEIS A071458"),
}
"""By code: the preperiod, the period and the source."""
_COLUMNS = ("published_preperiod", "published_period", "published_heaps_for_proof", "published_in")


@cache
def _by_standard_code() -> dict[Code, tuple[int, int, str]]:
    """A period that takes in heaps with no move does not say where an equivalent code's starts."""
    found = {}
    for text, (preperiod, period, source) in _PERIODS.items():
        standard, shift = Code.of(text).standard_form()
        if preperiod > shift:
            found[standard] = preperiod - shift, period, source
    return found


def published(code: Code) -> dict[str, Any]:
    """Columns of `octal_survey`, from the period of this code or of an equivalent one."""
    standard, shift = code.standard_form()
    if str(code) in _PERIODS:
        preperiod, period, source = _PERIODS[str(code)]
    elif standard in _by_standard_code():
        preperiod, period, source = _by_standard_code()[standard]
        preperiod += shift
    else:
        return dict.fromkeys(_COLUMNS)
    figures = preperiod, period, code.heaps_for_proof(preperiod, period), source
    return dict(zip(_COLUMNS, figures, strict=True))
