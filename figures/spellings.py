"""One spelling for text as we print it and as people type it, so that a search finds it."""

import re
import unicodedata

SPELLINGS = (
    ("[\u0300-\u036f\u200b-\u200f\u2060\ufeff`]", ""),
    ("[‘’ʼ′]", "'"),
    ("[“”]", '"'),
    ("[−–—‐‑]", "-"),
    ("[∗⁎✱]", "*"),
    ("⁄", "/"),
    ("↑", "^"),
    ("↓", "v"),
    ("×", "x"),
    ("[⟨〈<]", "{"),
    ("[⟩〉>]", "}"),
    ("φ", "phi"),
    ("ω|omega", "w"),
    (r"(?<=w)·(?=\d)", "*"),
    (r"(?<=\w)\^(?=\d)", ""),
    (r"(\+-|±)1\b", "{1|-1}"),
    (r"([{|,]) +(?=[^{}]*\})| +(?=[|}%])", r"\g<1>"),
    (r"(^|[^\w{,.])0?[.,·](?=\d)", r"\g<1>0."),
    (r"(?<=\d)[,_](?=\d{3}\b)", ""),
    (r"(?<=\d), +(?=\d)", ","),
)
"""Patterns and their replacements, in order. The site's script applies the same ones."""


def as_typed(text: str) -> str:
    text = unicodedata.normalize("NFKD", text).lower()
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text
