"""Every computed value of the ledger by a lasting name, as data and as LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from cgtatlas.base.errors import AtlasError
from cgtatlas.figures.claims.values import Example, spelled

Facts = dict[str, dict[str, Any]]

_MATHS = {sign: sign for sign in "|<>"} | {"−": "-", "{": r"\{", "}": r"\}"}
_MATHS |= {"∗": r"{\ast}", "·": r"{\cdot}", "×": r"\times", "±": r"\pm", "√": r"\surd"}
_MATHS |= {"↑": r"{\uparrow}", "↓": r"{\downarrow}", "⇑": r"{\Uparrow}", "⇓": r"{\Downarrow}"}
_MATHS |= {"⟨": r"\langle", "⟩": r"\rangle", "⌊": r"\lfloor", "⌋": r"\rfloor"}
_MATHS |= {"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx"}
_MATHS |= {"ω": r"\omega", "φ": r"\varphi"}
_MATHS |= {raised: f"{{}}^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
_ESCAPES = str.maketrans(
    {sign: rf"\ensuremath{{{maths}}}" for sign, maths in _MATHS.items()}
    | {sign: f"\\{sign}" for sign in "#$%&_"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"“": "``", "”": "''"}
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
)
_PREAMBLE = r"""% Made by `cgtatlas facts`. \input this file, and then write \cgtfact{NAME}.
\providecommand{\cgtdefinefact}[2]{\expandafter\gdef\csname cgtfact@#1\endcsname{#2}}%
\providecommand{\cgtfact}[1]{\ifcsname cgtfact@#1\endcsname\csname cgtfact@#1\endcsname
  \else\PackageError{cgtatlas}{There is no fact #1}{See `cgtatlas facts'.}\fi}%
"""


def named(path: list[str], value: Any, text: Any) -> Iterator[dict[str, Any]]:
    """The fact of a value, and those within it. The path is its claim's id and its label."""
    letters = (unicodedata.normalize("NFKD", part).encode("ascii", "ignore") for part in path)
    parts = ("-".join(re.findall("[a-z0-9]+", part.decode().lower())) for part in letters)
    exact = text if isinstance(value, Example) else _as_json(value)
    yield {"name": ".".join(filter(None, parts)), "value": exact, "text": text}
    for name, item in value.values.items() if isinstance(value, Example) else ():
        yield from named([*path, name], item, spelled(item))


def _as_json(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_as_json, value))
    return str(Fraction(value)) if isinstance(value, Fraction) else value


def facts_of(claims: Iterable[Mapping[str, Any]]) -> Facts:
    facts: Facts = {}
    for claim in claims:
        for fact in claim["facts"]:
            if other := facts.get(fact["name"]):
                owners = f"{other['claim']} and {claim['id']}"
                raise AtlasError(
                    f"{owners} both name a fact {fact['name']!r}; change a label or id"
                )
            origin = {"claim": claim["id"], "status": claim["status"]}
            facts[fact["name"]] = {"value": fact["value"], "text": fact["text"]} | origin
    return facts


def as_latex(facts: Mapping[str, Mapping[str, Any]]) -> str:
    """It needs no package, and each value works in text and in mathematics."""
    lines = [_PREAMBLE]
    for name, fact in facts.items():
        # Without braces, mathematics would put a space after the comma of 1,405.
        text = re.sub(r"(?<=\d),(?=\d)", "{,}", fact["text"].translate(_ESCAPES))
        # A name may come from someone else's store.
        lines.append(f"\\cgtdefinefact{{{re.sub('[^a-z0-9.-]', '', name)}}}{{{text}}}%\n")
    return "".join(lines)
