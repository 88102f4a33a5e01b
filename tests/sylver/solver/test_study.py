import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.sylver.position_file import read_positions


@pytest.mark.parametrize(
    "text",
    [
        "5 7\n6 9 20",
        "# mine\r\n\r\n{5, 7}  # won\r\n⟨6,9,20⟩\r\n",
        "5,7,\n,,\n6,9,20\n",
        '"5 7"\n"6, 9, 20"\n',
        "\ufeffGenerators\n5,7\n6,9,20\n",
        'genus,generators,outcome\n12,5 7,N\n,,\n22,"6, 9, 20",N\n',
        "My positions;\n\nname;position\na;5, 7\nb;6 9 20\n",
        "#\tgenerators\n#1\t5 7\n# a remark\n#2\t6 9 20\n",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    file = tmp_path / "positions.csv"
    file.write_bytes(text.encode())
    assert [position.generators for position in read_positions(file)] == [(5, 7), (6, 9, 20)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5 7\n\n5 x\n0 3\n", "line 3: 'x' is not .*; line 4: '0' is not"),
        ("generators,outcome\n5 7,N\n5,7,N\n", "line 3: it has more cells"),
        ("generators,outcome\n,N\n", "line 2: no position"),
        ("5 7,12,23\n", "line 1: .* is ambiguous"),
        ("gaps\n1 2 3\n1 4\n", "line 3: these are not the gaps"),
        ("# nothing\n", "no positions"),
    ],
)
def test_a_bad_line_is_reported_by_number(tmp_path, text, cause):
    file = tmp_path / "positions.csv"
    file.write_text(text)
    with pytest.raises(InputError, match=cause):
        read_positions(file)


def test_only_new_lines_are_computed(build, tmp_path):
    file = tmp_path / "positions.txt"

    def run(text):
        file.write_text(text)
        return build("sylver_solve", tmp_path / "atlas", positions=str(file))

    assert run("9 10 12\n16\n5001 5002\n").computed == 3
    assert run("5002,5001\n16\n12 10 9 19\n16\n").computed == 0
    last = run("5 7 8\n16\n")
    assert last.computed == 1
    rows = last.table("sylver_solutions")
    assert {
        row.generators: (row.outcome, list(row.winning_moves)) for row in rows.itertuples()
    } == {
        "5 7 8": ("P", []),
        "9 10 12": ("N", [11, 13, 14, 17]),
        "16": ("unknown", []),
        "5001 5002": ("N", []),
    }


def test_a_larger_budget_redoes_only_what_was_unfinished(build):
    positions = ["5 7", "16 23 36"]
    first = build("sylver_solve", positions=positions, million_steps=30)
    assert list(first.table("sylver_solutions").outcome) == ["N", "unknown"]
    second = build("sylver_solve", first.store, positions=positions, million_steps=100)
    assert second.computed == 1
    assert list(second.table("sylver_solutions").outcome) == ["N", "P"]


def test_the_default_run_solves_nothing(build):
    built = build("sylver_solve")
    assert built.computed == 0
    assert built.table("sylver_solutions").empty
