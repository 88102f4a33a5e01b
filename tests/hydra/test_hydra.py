from itertools import islice

import pytest

from cgtatlas.hydra.chop import chop
from cgtatlas.hydra.fight import fight, fight_hydra
from cgtatlas.hydra.notation import read_hydra
from cgtatlas.hydra.tree import brackets, hydras_with, ordinal
from tests.hydra import naive

SMALL = [hydra for nodes in range(1, 8) for hydra in hydras_with(nodes)]


def test_the_trees_are_counted_by_a000081():
    assert [len(set(hydras_with(n))) for n in range(1, 10)] == [1, 1, 2, 4, 9, 20, 48, 115, 286]


def test_both_notations_read_back():
    for hydra in SMALL:
        assert read_hydra(brackets(hydra)) == read_hydra(ordinal(hydra)) == hydra


def test_chops_match_a_tree_with_every_node():
    for hydra in SMALL:
        trace = list(islice(fight(hydra, 1, 1).trace(), 9))
        assert [made.nodes for made in trace] == naive.sizes(brackets(hydra), 9)
        assert all(made.has_ordinal_fallen for made in trace)


def test_short_fights_match_it_to_the_end():
    short = [
        result for h in SMALL if (result := fight(h, 100, 2)).is_finished and result.chops < 150
    ]
    assert len(short) > 30
    for result in short:
        assert result.chops == len(naive.sizes(result.tree, 200))


def test_a_run_is_its_chops_one_by_one():
    for hydra in SMALL:
        number = 1
        while hydra and number < 40:
            after_run, count = chop(hydra, number, may_repeat=True)
            for _ in range(count):
                hydra, number = chop(hydra, number)[0], number + 1
            assert hydra == after_run


def test_a_bound_never_passes_the_true_length():
    for hydra in SMALL:
        whole, cut = fight(hydra, 50, 100), fight(hydra, 2, 100)
        assert cut.chops <= whole.chops
        assert cut.is_finished == (whole.steps <= 2)


def test_the_chain_of_five_ends():
    """Five chops leave ω^15. After that each level is a sum of consecutive numbers."""
    chops, branches = 5, 1
    for _ in range(15):
        first, last = chops + 1, chops + branches
        chops, branches = last, (first + last) * branches // 2 + branches
    result = fight_hydra("chain 5", max_digits=20_000)
    assert result.is_finished
    assert result.chops == chops + branches
    assert 10**13_000 < result.chops < 10**14_000


@pytest.mark.parametrize(
    ("typed", "chops"),
    [
        *(
            (typed, 20)
            for typed in ("(((())))", "[[[[]]]]", "w^w", "ω^ω", "omega**(omega)", "Chain 4")
        ),
        *((typed, 7) for typed in ("((()), (()))", "w*2", "ω·2", "w + w")),
        ("(()((())))", 21),
        ("ω²", 10),
        ("()", 0),
    ],
)
def test_the_command(cli, typed, chops):
    answer = cli("hydra", *typed.split(), "--json").json
    assert (answer["chops"], answer["is_finished"]) == (chops, True)


def test_an_unfinished_fight_says_so(cli):
    assert "at least" in cli("hydra", "chain", 5).out
    answer = cli("hydra", "chain 6", "--max-steps", 3, "--json").json
    assert (answer["is_finished"], answer["limit"], answer["steps"]) == (False, "steps", 3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("(()", "do not match"),
        ("(])", "do not match"),
        ("())", "do not match"),
        ("()()", "2 roots"),
        ("1 + w", "greatest to least"),
        ("w^", "ends too soon"),
        ("x", "at 'x'"),
        ("chain 0", "at least one"),
        ("chain 999999999", "levels deep"),
        pytest.param("(" * 5000, "levels deep", id="deep brackets"),
        pytest.param("w^" * 5000, "levels deep", id="deep tower"),
        ("w --max-steps 0", "budget of steps"),
    ],
)
def test_refusals(cli, typed, cause):
    answer = cli("hydra", *typed.split())
    assert (answer.status, answer.out) == (2, "")
    assert cause in answer.err


@pytest.mark.parametrize("typed", ["chain 5", "w*5000", "()"])
def test_figure(cli, tmp_path, typed):
    assert cli("hydra", typed, "--figure", tmp_path / "hydra.svg").status == 0
    assert "A tree of" in (tmp_path / "hydra.svg").read_text(encoding="utf-8")


def test_the_study(stored):
    fights = stored.table("hydra_fights").set_index("ordinal")
    assert len(fights) == len(SMALL)
    assert list(fights.chops[["ω^ω", "ω·2", "ω^ω + 1"]]) == ["20", "7", "21"]
    assert not fights.is_finished["ω^ω^ω"]
    assert fights.has_ordinal_fallen.all()
    chops = stored.table("hydra_chops")
    assert list(chops[chops.tree == "(((())))"].nodes_after) == naive.sizes("(((())))", 99)


def test_every_small_hydra_has_its_exact_length(stored):
    exact = stored.table("hydra_exact").set_index("tree").chops
    assert len(exact) == 1 + 1 + 2 + 4 + 9
    for tree, chops in exact[exact.str.len() <= 3].items():
        assert int(chops) == len(naive.sizes(tree, 999))
    bounds = stored.table("hydra_fights").set_index("tree").loc[exact.index]
    assert exact[bounds.is_finished].equals(bounds.chops[bounds.is_finished])
    assert exact[~bounds.is_finished].map(len).to_dict() == {"((((()))))": 13_597}
