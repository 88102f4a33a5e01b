import pytest

from tests.svg import texts_of

CUTCAKE = ("--plugin", "cutcake.py")


def test_a_plugin_adds_a_ruleset(cli, work):
    for cakes, value in {"4x7": "0", "2x9": "3", "9x2": "-3", "4x8 1x3": "3"}.items():
        assert cli("game", "cutcake", cakes, *CUTCAKE, "--json").json["canonical"] == value
    answer = cli("game", "Cutcake", "1x2", *CUTCAKE, "--chips", 6, "--figure", "cake.svg")
    assert "1x1 1x1  = 0, which wins" in answer.out and "Left needs 1*" in answer.out
    assert "Value 1; R = 3/4 as played" in texts_of((work / "cake.svg").read_bytes())
    assert "unknown ruleset" in cli("game", "cutcake", "1x2").err


def test_other_commands_accept_a_plugin_that_has_only_a_ruleset(cli, work, monkeypatch):
    monkeypatch.setenv("CGTATLAS_PLUGINS", "cutcake.py")
    assert cli("studies", *CUTCAKE).status == cli("game", "cutcake", "2x2").status == 0


def test_its_refusal_is_bad_input(cli, work):
    answer = cli("game", "cutcake", "4x0", *CUTCAKE)
    assert answer.status == 2 and "no position of cutcake: write each cake" in answer.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rest = cakes[:place]", "rest = cake[:place]", "cutcake.py:19: NameError"),
        ("return left, right", "return left + right + left", "must return a pair"),
        ("[(cake,) for", "[[cake] for", "unhashable"),
        ('"cutcake", read', '"clobber", read', "there is a ruleset clobber already"),
        ("read, moves,", "read, None,", "needs functions"),
    ],
)
def test_a_mistake_names_the_file(cli, edit, old, new, cause):
    edit("cutcake.py", old, new)
    answer = cli("game", "cutcake", "2x2", *CUTCAKE)
    assert answer.status and cause in answer.err and "cutcake.py:" in answer.err
    assert "Traceback" not in answer.err
