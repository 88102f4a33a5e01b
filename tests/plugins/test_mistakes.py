"""A mistake gives its file, line and cause, and the other studies finish."""

import pytest

from cgtatlas import read_table

BLOCK = "    return [{"
MISTAKES = {
    "syntax": ("def plan(params):", "def plan(params)", "SyntaxError: expected ':'"),
    "import": ("from cgtatlas import", "from cgtatlass import", "No module named 'cgtatlass'"),
    "name": ("BLOCK = Step(block", "BLOCK = Step(blok", "NameError: name 'blok'"),
    "exit": ("BLOCK = Step(", "raise SystemExit('no'); Step(", "SystemExit: no"),
    "type": ('"heap", "int64"', '"heap", "integer"', "unknown type 'integer'"),
    "lambda": ("Step(block,", "Step(lambda context: [],", "a function at the top level"),
    "no plan": (", plan=plan)", ")", "needs a function as plan="),
    "study's name": ('Study("pairs"', 'Study("../pairs"', "a study's name is small letters"),
    "taken table": ('    "pairs",', '    "nim_closure",', "the table nim_closure belongs to nim"),
    "taken study": ('Study("pairs"', 'Study("welter"', "the name welter is taken"),
    "taken page": ('Study("pairs"', 'Study("claims"', "the site has a page claims already"),
    "input": ("plan(params)", "plan(params, sylver_position)", "did you mean 'sylver_positions'"),
    "option": ('params["blocks"]', 'params["block"]', "KeyError: 'block'"),
    "no step": ("Shard(BLOCK,", "Shard(block,", "a Shard takes a Step first"),
    "shard": (BLOCK, "    return 1 // 0, [{", "ZeroDivisionError"),
    "exit in a shard": (BLOCK, "    raise SystemExit(3); [{", "SystemExit: 3"),
    "kernel": ("lost += heap ^ other == 0", "lost += heap.nope", "Unknown attribute 'nope'"),
    # These arise once the function has returned, so its first line stands for the place.
    "params": ('{"start": start}', '{"start": {start}}', "TypeError", "def plan"),
    "stage": ('yield Stage("count", [', 'yield ("count", [', "yields Stages", "def plan"),
    "argument": ('{"start": start}', '{"first": start}', "argument 'first'", "def block"),
    "no return": (BLOCK, "    [{", "expected the rows of pairs, and got None", "def block"),
    "column": ('"lost": lost_', '"won": lost_', "columns ['lost', 'won']", "def block"),
    "value": ("lost_pairs(heap)}", "2**70}", "pairs.lost is int64", "def block"),
    "float": ("lost_pairs(heap)}", "0.5}", "pairs.lost is int64", "def block"),
    "float in pandas": (
        "    return [{",
        "    import pandas; return pandas.DataFrame({'heap': [start], 'lost': [0.5]}) #",
        "pairs.lost is int64",
        "def block",
    ),
    "key": ('"heap": heap,', '"heap": 1,', "two rows of pairs have the same heap", "def block"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_in_a_study(work, cli, edit, mistake):
    old, new, cause, *place = MISTAKES[mistake]
    line = edit("pairs.py", old, new)
    if place:
        line = edit("pairs.py", place[0], place[0])
    (work / "a.toml").write_text("[pairs]\nblocks = 1\n[nim]\nboxes = '2:3'")
    words = ["pairs", "nim", "--plugin", "pairs.py", "--config", "a.toml", "--blocks", 1]
    answer = cli("run", *words, "--json")
    (failure,) = answer.json["failures"]
    assert f"{work}/pairs.py:{line}: " in failure and cause in failure and "\n" not in failure
    assert (answer.status, "Traceback" in answer.err) == (1, False)
    assert len(read_table("nim_closure")) == 2


def test_in_a_helper_beside_it(work, cli, edit):
    (work / "start.py").write_text("def at():\n    return {}['x']")
    edit("pairs.py", BLOCK, "    from start import at; at()\n" + BLOCK)
    assert f"{work}/start.py:2: KeyError" in cli("run", "pairs", "--plugin", "pairs.py").err


def test_exact_cuts_nothing_for_a_flag_that_went_to_a_broken_plugin(cli, computed, edit):
    computed("nim", "--boxes", "2:300")
    edit("pairs.py", "def plan(params):", "def plan(params)")
    assert cli("run", "nim", "pairs", "--plugin", "pairs.py", "--blocks", 1, "--exact").status == 1
    assert set(read_table("nim_closure").max_heap) == {300}


def test_a_file_without_a_study(work, cli):
    (work / "empty.py").touch()
    answer = cli("studies", "--plugin", "empty.py")
    assert (answer.status, "sylver" in answer.out) == (1, True)
    assert "empty.py:1: it declares no study" in answer.err


def test_other_commands_go_on_but_publish_does_not(work, cli, computed, edit, state):
    computed("pairs", "--plugin", "pairs.py")
    line = edit("pairs.py", 'params["blocks"]', 'params["block"]')
    assert f"pairs.py:{line}: KeyError" in cli("status", "--plugin", "pairs.py").out
    assert cli("gc", "--plugin", "pairs.py", "--yes", "--json").json["files"] == []
    publish = ("publish", "out", "--version", 1, "--plugin", "pairs.py")
    assert f"pairs.py:{line}: KeyError" in cli(*publish).err
    edit("pairs.py", "def plan(params):", "def plan(params)")
    assert state("pairs", "--plugin", "pairs.py") == "unknown"
    assert (cli(*publish).status, (work / "out").exists()) == (1, False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("axes.plot(rows.genus", "axes.plot(rows.genius", "unique_moves.py:{}: AttributeError"),
        ("return rows.won.item()", "return rows.one.item()", "unique_moves.py:{}: AttributeError"),
        ("    return Drawing(", "    Drawing(", "returns a Drawing, not NoneType"),
        ('"unique-moves-at-2"', '"nim-bouton"', "another claim has the id"),
    ],
)
def test_in_a_figure_or_a_claim(work, cli, computed, edit, old, new, cause):
    if "nim-bouton" in new:
        computed("nim", "--boxes", "2:3")
        new = repr(cli("claims", "--json").json[0]["id"])
    line = edit("unique_moves.py", old, new)
    computed("unique_moves", "--plugin", "unique_moves.py", "--max-genus", 3)
    answer = cli("site", "--plugin", "unique_moves.py")
    assert (answer.status, cause.format(line) in answer.err) == (1, True), answer.err
    assert (work / "atlas/site/unique_moves.html").exists()
    assert cli("site").status == 0


def test_what_it_prints_is_no_part_of_the_result(computed, edit):
    edit("pairs.py", "\nPAIRS =", "print('loading')\nPAIRS =")
    edit("pairs.py", "    starts =", "    print('planning')\n    starts =")
    assert computed("pairs", "--plugin", "pairs.py", "--dry-run") == {"pairs": 3}
    assert computed("pairs", "--plugin", "pairs.py") == {"pairs": 3}
