import json

from cgtatlas import read_table, solve_sylver
from tests.stores import shard_files


def test_only_new_lines_are_computed(build, tmp_path):
    file = tmp_path / "positions.txt"

    def run(text):
        file.write_text(text)
        return build("sylver_solve", tmp_path / "atlas", positions=str(file), million_steps=5)

    def searched():
        batches = (json.loads(path.read_text()) for path in shard_files(tmp_path / "atlas"))
        return {
            (name, b["params"]["steps"])
            for b in batches
            for name in b["params"].get("positions", ())
        }

    run("9 10 12\n16\n5001 5002\n")
    first = searched()
    assert run("5002,5001\n16\n12 10 9 19\n16\n").computed == 0
    last = run("5 7 8\n16\n")
    assert searched() - first == {("5 7 8", 300_000)}
    rows = last.table("sylver_solutions")
    assert {
        row.generators: (row.outcome, list(row.winning_moves)) for row in rows.itertuples()
    } == {
        "5 7 8": ("P", []),
        "9 10 12": ("N", [11, 13, 14, 17]),
        "16": ("unknown", []),
        "5001 5002": ("N", []),
    }


def test_names_are_kept_to_join_on(build, cli, shared_cluster, tmp_path):
    file, store = tmp_path / "mine.csv", tmp_path / "atlas"

    def joined():
        names, rows = (read_table(f"sylver_{table}", store) for table in ("names", "solutions"))
        return names.merge(rows)[["name", "generators", "outcome"]].to_numpy().tolist()

    file.write_text('name,generators\nsmall,5 7\n=same,"7, 5, 12"\n,4 6\nlost,4 5 11\n')
    build("sylver_solve", store, positions=str(file))
    assert joined() == [["=same", "5 7", "N"], ["lost", "4 5 11", "P"], ["small", "5 7", "N"]]
    assert "\n'=same," in cli("table", "sylver_names", "--store", store).out.replace('"', "")

    # A new name solves nothing again, and a file without names takes none away.
    assert build("sylver_solve", store, positions={"pair": "6 4"}).computed == 1
    file.write_text("5 7\n")
    assert build("sylver_solve", store, positions=str(file)).computed == 0
    assert cli("forget", "sylver_solve", "--positions", file, "--store", store).status == 0
    build("sylver_solve", store, positions=str(file))
    assert joined() == [["lost", "4 5 11", "P"], ["pair", "4 6", "P"]]


def test_a_larger_budget_redoes_only_what_was_unfinished(build):
    positions = ["5 7", "16 23 36"]
    first = build("sylver_solve", positions=positions, million_steps=3)
    assert list(first.table("sylver_solutions").outcome) == ["N", "unknown"]
    second = build("sylver_solve", first.store, positions=positions, million_steps=100)
    assert (second.computed, second.reused) == (2, 2)
    assert list(second.table("sylver_solutions").outcome) == ["N", "P"]


def test_the_default_run_solves_nothing(build):
    built = build("sylver_solve")
    assert built.computed == 0
    assert built.table("sylver_solutions").empty


def test_a_position_that_was_solved_is_never_searched_again(build):
    store = build("sylver_solve", positions=["16 23 36"], million_steps=70, memory_mb=100).store
    assert build("sylver_solve", store, million_steps=5000, memory_mb=3000).computed == 0


def test_more_memory_or_all_moves_go_on_where_they_can_help(build):
    def row(built):
        (found,) = built.table("sylver_solutions").itertuples()
        return found.outcome, list(found.winning_moves)

    store = build("sylver_solve", positions=["9 10 12"], all_moves=False)
    assert row(store) == ("N", [11])
    assert row(build("sylver_solve", store.store, all_moves=True)) == ("N", [11, 13, 14, 17])
    store = build("sylver_solve", positions=["16 21 156"], memory_mb=8)
    assert "memory budget" in store.table("sylver_solutions").reason[0]
    assert build("sylver_solve", store.store, million_steps=10**6).computed == 0


def test_many_positions_make_few_files_and_one_sorted_part(build):
    triples = [(4, odd, odd + 4 * step + 2) for odd in range(5, 115, 2) for step in range(25)]
    built = build("sylver_solve", positions=[list(triple) for triple in reversed(triples)])
    rows = built.table("sylver_solutions")
    generators = [tuple(map(int, name.split())) for name in rows.generators]
    assert generators == sorted(set(generators)) and len(generators) > 1000
    assert len(shard_files(built.store)) < 20
    assert len(list(built.store.glob("tables/sylver_solutions/part-*"))) == 1
    for row in rows[::50].itertuples():
        alone = solve_sylver(row.generators, all_moves=True)
        assert (row.outcome, tuple(row.winning_moves)) == (alone.outcome, alone.winning_moves)
