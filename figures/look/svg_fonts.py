"""The fonts of an SVG's text, put inside it, so that it looks the same on every machine."""

import base64
import html
import io
import logging
import re
import string
from collections import defaultdict
from functools import lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font

from cgtatlas.figures.look.theme import DEFAULT_FAMILY

_TEXT = re.compile(r'<(?:text|tspan)\b[^>]*? style="([^"]*)"[^>]*>([^<]+)')
# Cutting a font takes a tenth of a second, so figures share one cut wherever they can.
_USUAL = frozenset(string.printable.strip() + " \xa0−–×÷≠≈≥·•…→↑↓∗φω√⌊⌋è⁰¹²³⁴⁵⁶⁷⁸⁹")


def with_fonts(svg: str, family: str | None) -> str:
    texts: dict[tuple[str, str], set[str]] = defaultdict(set)
    for css, text in _TEXT.findall(svg):
        weight, slant = (re.search(rf"font-{name}: (\w+)", css) for name in ("weight", "style"))
        face = weight[1] if weight else "400", slant[1] if slant else "normal"
        texts[face].update(html.unescape(text))
    rules = []
    for (weight_name, slant_name), missing in sorted(texts.items()):
        for name in dict.fromkeys([family or DEFAULT_FAMILY, DEFAULT_FAMILY]):
            if missing:
                rule, covered = _face(name, weight_name, slant_name, _USUAL | missing)
                rules.append(rule)
                missing = missing - covered
    return svg.replace("</style>", "".join(rules) + "</style>", 1)


@lru_cache(maxsize=32)
def _face(family: str, weight: str, slant: str, letters: frozenset[str]) -> tuple[str, set[str]]:
    """A CSS rule with those of the letters that the font has, and which they are."""
    from fontTools import subset

    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)
    path = findfont(FontProperties(family=[family], style=slant, weight=int(weight)))  # type: ignore[arg-type]
    codes = sorted(get_font(path).get_charmap().keys() & map(ord, letters))
    options = subset.Options(
        flavor="woff", layout_features=["kern"], hinting=False, font_number=path.face_index
    )
    options.drop_tables += ["GSUB", "MATH"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=codes)
    file = io.BytesIO()
    with subset.load_font(path.path, options) as font:
        cutter.subset(font)
        subset.save_font(font, file, options)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    name = html.escape(repr(family), quote=False)
    rule = f"font-family: {name}; font-weight: {weight}; font-style: {slant}; src: {source}"
    return f"\n@font-face {{{rule}}}", set(map(chr, codes))
