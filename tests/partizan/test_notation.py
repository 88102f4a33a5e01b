from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.partizan.game import Game
from tests.partizan import naive

# On the right is what we print. Most on the left are spellings from books, CGSuite and cgt-py.
SPELLINGS = {
    "^": ["↑", "up", "UP", "{0|*}", "-v", "^1", " ^ "],
    "^*": ["↑∗", "up star", "{0,*|0}", "^ *", "* + ^"],
    "^2": ["^^", "⇑", "↑↑", "↑2"],
    "^2*": ["^ + ^ + *", "{0|^}", "⇑*", "^^*"],
    "v2*": ["{v|0}", "⇓∗"],
    "*6": ["*2+*4", "-*6", "star6"],
    "1*": ["{1|1}", "1 + *", "1∗", "(1)*"],
    "-1*": ["−1*", "-(1*)"],
    "-1^": ["^ - 1", "-1 + ^"],
    "1v": ["2 - 1^", "2-1^", "-(-1^)"],
    "-1": ["−1", "–1", "{|0}", "|0", "-1.0", "--(-1)"],
    "{1|-1}": ["+-1", "±1", "+/-1", "1|-1", "{ 1 | −1 }", "±(1)", "±{1, 0}", "(1|-1)"],
    "{3|1}": ["2±1", "2 +- 1"],
    "1": ["2 + -1", "+1", "4/4", "01"],
    "{0|{0|-1}}": ["{0||0|-1}", "Tiny(1)", "tiny-1", "tiny 1", "+_1", "⧾1", "0‖0|-1", "-miny(1)"],
    "{{1|0}|0}": ["{1|0||0}", "Miny(1)", "miny-1", "-_1", "-tiny(1)"],
    "{{4|3}|{2|1}}": ["4|3||2|1"],
    "{5|{{3|2}|1}}": ["{5|||3|2||1}"],
    "{1*|*}": ["{1|0}*"],
    "{-1*|-2*}": ["1 - {3|2}*"],
    "13/16": ["{6/8|7/8}", "0.8125", "13 / 16"],
    "1/2": ["0.5", ".5", "½", "2/4"],
    "-3/2": ["-1½", "-1.5"],
    "*": ["{{1|*}|0}", "*1"],
    "-2": ["{|-1,-1,0}"],
    "{3|{3|2}}": ["3Tiny(1)", "3 + tiny(1)", "3+_1", "-(-3Miny(1))"],
    "{{0|-1}|-1}": ["2 - 3Tiny(1)", "-1Miny(1)"],
    "{{4|{4|3}}|0}": ["{4Tiny(1)|0}", "{4+tiny(1)|0}"],
    "{0|v*}": ["^<2>", "↑²", "-v<2>", "-↓₂", "^[2] - ^"],
    "{^|*}": ["^[2]", "-v[2]", "^<1> + ^<2>"],
    "{1|1v*}": ["1^<2>"],
    "{0, ^*|0}": ["^[2]*"],
    "^3": ["3.↑", "3·↑", "3×^", "-3.↓"],
    "^3*": ["3.↑*"],
    "12345": ["{12344|}", "6000 + 6345"],
    "0": ["{∅|1}", "{ ∅ | ∅ }", "{-1|·}", "{|}", "{}", "|", "*0", "-0", "^v", "{-1000|1000}"],
}


@pytest.mark.parametrize("printed", SPELLINGS)
def test_spellings(printed):
    for typed in [printed, *SPELLINGS[printed]]:
        assert str(Game(typed)) == printed, typed


@pytest.mark.parametrize(
    ("typed", "cause", "place"),
    [
        ("1/3", "dyadic", "1: >>>1/3<<<"),
        ("{0.1|}", "dyadic", "2: { >>>0.1<<< |}"),
        ("1/0", "denominator cannot be 0", "1: >>>1/0<<<"),
        ("{1|0}}", "closes nothing", "6: {1|0} >>>}<<<"),
        ("  {1|0)", "closes nothing", "7: {1|0 >>>)<<<"),
        ("{3|2|1}", "ambiguous", "5: {3|2 >>>|<<< 1}"),
        ("4||3|2||1", "ambiguous", "7: 4||3|2 >>>||<<< 1"),
        ("{1|{0|}", "never closed", "1: >>>{<<< 1|{0|}"),
        ("{1,2}", "need a bar", "5: {1,2 >>>}<<<"),
        ("0,5", "needs a bar", "2: 0 >>>,<<< 5"),
        ("{1,|0}", "game is missing", "4: {1, >>>|<<< 0}"),
        ("{,1|0}", "game is missing", "2: { >>>,<<< 1|0}"),
        ("1 +", "game is missing", "4: 1 + >>><<<"),
        ("()", "game is missing", "2: ( >>>)<<<"),
        ("1 1/2", "is missing before", "3: 1  >>>1/2<<<"),
        ("-{1|0}^", "is missing before", "7: -{1|0} >>>^<<<"),
        ("2.↑²", "no part of the notation", "4: 2.↑ >>>²<<<"),
        ("{1,∅|0}", "no part of the notation", "4: {1, >>>∅<<< |0}"),
        ("^<0>", "from 1 to 1,000", "1: >>>^<0><<<"),
        ("{on|0}", "no part of the notation", "2: { >>>on<<< |0}"),
        ("1\x1b", "no part of the notation", r"2: 1 >>>\x1b<<<"),
        ("*1000000", "limit on nimbers", "1: >>>*1000000<<<"),
        ("^1000000", "too deep", "1: >>>^1000000<<<"),
        ("{200000|0}", "too deep", "2: { >>>200000<<< |0}"),
        (f"1/{2**49}", "too fine", f"1: >>>1/{2**49}<<<"),
    ],
)
def test_a_refusal_points_at_its_place(typed, cause, place):
    with pytest.raises(InputError, match=cause) as refusal:
        Game(typed)
    assert str(refusal.value).endswith(f"at character {place}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "no game"),
        ("9" * 5000, "too many digits"),
        ("{" * 10_000, "never closed"),
        ("{" * 2 + "99999|}|}", "too deep"),
        ("60000 + 60000", "too deep"),
        ("{60000|0} + 60000", "too deep"),
        (f"20000 + 1/{2**41}", "too fine"),
        (f"{{20000|0}} + 1/{2**41}", "too fine"),
        ("{0|" * 49 + "1" + "}" * 49, "too fine"),
        ("1+" * 600_000, "too long"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_past_a_limit_is_refused_in_one_short_line(typed, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        Game(typed)
    assert len(str(refusal.value)) < 160


def test_the_limits_themselves_are_answered():
    assert Game("{" * 10_001 + "|}" * 10_001) == 10_000
    assert Game("{99999|}") == 100_000
    assert Game("(" * 10_000 + "*" + ")" * 10_000) == Game("*")
    assert Game("{0|" * 48 + "1" + "}" * 48) == 2**-48
    assert Game("*1000 + *23").birthday == 1023


def test_powers_of_up_are_the_terms_of_its_sums():
    total = Game(0)
    for order in range(1, 8):
        # The definition in Winning Ways.
        power = Game.from_options([0], [Game("*") - total])
        total += power
        assert (Game(f"^<{order}>"), Game(f"^[{order}]")) == (power, total)
        assert Game.as_typed(f"^<{order}>").richman == power.richman


def test_shorthands_are_the_sums_that_they_name():
    parts = ["", "2", "-3/4"], ["", "^", "^2", "^3", "v", "v2"], ["", "*", "*2", "*3"]
    for text in filter(None, map("".join, product(*parts))):
        assert str(Game(naive.braces(naive.read(text)))) == text == str(Game(text))


def _expressions(inner):
    side = st.lists(inner, max_size=2)

    def braced(left, right):
        texts = (",".join(text for text, _ in options) for options in (left, right))
        return "{" + "|".join(texts) + "}", naive.game(*([f for _, f in s] for s in (left, right)))

    return (
        st.builds(braced, side, side)
        | st.builds(lambda a, b: (f"{a[0]} + {b[0]}", naive.add(a[1], b[1])), inner, inner)
        | st.builds(lambda a: (f"-({a[0]})", naive.negative(a[1])), inner)
        | st.builds(lambda a: (f"±({a[0]})", naive.game([a[1]], [naive.negative(a[1])])), inner)
    )


_ATOMS = st.sampled_from([(text, naive.read(text)) for text in ["0", "*", "-1", "1/2", "v", "-1*"]])


@settings(max_examples=150)
@given(st.recursive(_ATOMS, _expressions, max_leaves=5))
def test_an_expression_means_its_tree(expression):
    text, form = expression
    assert naive.read(str(Game(text))) == naive.canonical(form)
    assert Game.as_typed(text).richman == naive.richman(form)


_PIECES = [
    *"{{}}||,()+-±*^v/. 012",
    "||",
    "tiny",
    "miny",
    "+-",
    "↑",
    "−",
    "½",
    "_",
    "²",
    "∅",
    "<2>",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(_PIECES), max_size=9).map("".join) | st.text(max_size=6))
def test_any_text_is_read_or_refused(text):
    try:
        game = Game(text)
    except InputError as refusal:
        assert str(refusal).isprintable()
    else:
        assert Game(str(game)) == game
