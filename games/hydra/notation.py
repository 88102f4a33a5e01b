"""Hydras as people type them: nested brackets, an ordinal, or `chain 4`."""

import re

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy
from cgtatlas.hydra.tree import HEAD, Hydra, node

MAX_DEPTH = 50
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_FORMS = "write it as brackets, (((()))), as an ordinal, w^w, or as 'chain 4'"


def read_hydra(text: str) -> Hydra:
    plain = tidy(text).lower()
    if chain := re.fullmatch(r"chain[ :=-]*([0-9]{1,9})", plain):
        return _chain(int(chain[1]))
    if re.fullmatch(r"[][(){}, ]+", plain):
        return _tree(re.sub("[, ]", "", plain))
    plain = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda run: "^" + run[0].translate(_SUPERSCRIPTS), plain)
    plain = re.sub("[·⋅×]", "*", re.sub("omega|ω", "w", plain.replace("**", "^")))
    reader = _OrdinalReader(text, re.findall(r"[0-9]+|\S", plain))
    hydra = reader.sum(0)
    reader.expect("")
    return hydra


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"a hydra may be at most {MAX_DEPTH} levels deep")


def _chain(nodes: int) -> Hydra:
    if nodes < 1:
        raise InputError("a chain has at least one node, its root")
    _check_depth(nodes - 1)
    return _tree("(" * nodes + ")" * nodes)


def _tree(text: str) -> Hydra:
    open_nodes: list[tuple[str, list[tuple[Hydra, int]]]] = [("", [])]
    for bracket in text:
        if bracket in _CLOSING:
            open_nodes.append((_CLOSING[bracket], []))
            _check_depth(len(open_nodes) - 2)
            continue
        closing, children = open_nodes.pop()
        if bracket != closing:
            raise InputError(f"the brackets of {quoted(text)} do not match")
        open_nodes[-1][1].append((node(children), 1))
    if len(open_nodes) > 1:
        raise InputError(f"the brackets of {quoted(text)} do not match")
    roots = open_nodes[0][1]
    if len(roots) != 1:
        raise InputError(
            f"{quoted(text)} has {len(roots)} roots; put one pair of brackets round it"
        )
    return roots[0][0]


class _OrdinalReader:
    """sum = term {+ term};  term = number | power [* number];  power = w [^ exponent]."""

    def __init__(self, text: str, tokens: list[str]) -> None:
        self._text, self._tokens = text, ["", *reversed(tokens)]

    def sum(self, depth: int) -> Hydra:
        terms = [self._term(depth)]
        while self._take("+"):
            terms.append(self._term(depth))
        exponents = [exponent for exponent, _ in terms]
        # As ordinals 1 + ω is ω, while the tree with those two branches is ω + 1.
        if exponents != sorted(exponents, reverse=True):
            raise InputError(f"write the terms of {quoted(self._text)} from greatest to least")
        return node(terms)

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise self._refusal()

    def _term(self, depth: int) -> tuple[Hydra, int]:
        _check_depth(depth + 1)
        if not self._take("w"):
            return HEAD, self._number()
        return self._exponent(depth + 1), self._number() if self._take("*") else 1

    def _exponent(self, depth: int) -> Hydra:
        _check_depth(depth + 1)
        if not self._take("^"):
            return ((HEAD, 1),)
        if self._take("w"):
            return ((self._exponent(depth + 1), 1),)
        for opening, closing in _CLOSING.items():
            if self._take(opening):
                exponent = self.sum(depth)
                self.expect(closing)
                return exponent
        return node([(HEAD, self._number())])

    def _number(self) -> int:
        if not re.fullmatch("[0-9]+", self._tokens[-1]):
            raise self._refusal()
        if len(self._tokens[-1]) > 18:
            raise InputError("a number in a hydra may have at most 18 digits")
        return int(self._tokens.pop())

    def _take(self, token: str) -> bool:
        is_next = self._tokens[-1] == token
        if is_next:
            self._tokens.pop()
        return is_next

    def _refusal(self) -> InputError:
        where = f"at {quoted(self._tokens[-1])}" if self._tokens[-1] else "as it ends too soon"
        return InputError(f"cannot read the hydra {quoted(self._text)} {where}; {_FORMS}")
