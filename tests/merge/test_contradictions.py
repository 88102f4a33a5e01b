"""Two results that cannot both be right stop a seed, whichever shards they are in."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from cgtatlas.flows.cluster.shard_run import write_array
from cgtatlas.store.address import open_location
from cgtatlas.store.shards import StoredShards
from tests.merge.forging import miscomputed, where
from tests.release.releases import digests, publish_tables


def flip_heap_70(row):
    values = list(row["grundy_values"])
    if row["first_heap"] == 0:
        values[70] += 100
    return row | {"grundy_values": values}


SOLVED = {"positions": ["5 7", "9 10 12"]}
OTHERS = {"positions": ["9 10 12", "4 5 11"]}
GAMES = {"family": "2:3", "criterion_heap": 3}
CASES = {
    "one shard": (
        ("nim", {"boxes": "2:3"}, {"boxes": "2:3 3:2"}),
        ("nim_closure", where(heap_count=2, is_misere=False)(max_heap=987_654)),
        ("heap_count=2 is_misere=False max_heap=3", "max_heap=987654"),
    ),
    "a missing row": (
        ("sylver", {"max_genus": 4}, {"max_genus": 6}),
        ("sylver_lost", lambda row: row["genus"] != 3 and row),
        ("'sylver_lost' of sylver", "the hash"),
    ),
    "one row of several": (
        ("sylver", {"max_genus": 5}, {"max_genus": 6}),
        ("sylver_lost", lambda row: (row["genus"] != 5 or row["gaps_to_64"] % 7 > 2) and row),
        ("genus=5 gaps_to_64=", "no such row"),
    ),
    "totals of other extents": (
        ("sylver", {"max_genus": 4}, {"max_genus": 6}),
        ("sylver_census", where(genus=3)(lost=77)),
        ("genus=3 lost=1", "genus=3 lost=77"),
    ),
    "a longer sequence": (
        ("octal", {"codes": "0.6", "heaps": 100}, {"codes": "0.6", "heaps": 200}),
        ("octal_sequences", flip_heap_70),
        ("first_heap=0 grundy_values[64:]=[", ", 10"),
    ),
    "two periods": (
        ("octal", {"codes": "0.77"}, {"codes": "0.77 0.07", "heaps": 500}),
        ("octal_survey", where(code="0.77")(period=13)),
        ("code='0.77' period=12", "period=13"),
    ),
    "a proof that a longer search lacks": (
        ("subtraction", GAMES | {"heaps": 50}, GAMES | {"heaps": 60}),
        ("subtraction_games", where(game="{1,2}")(status="open", heaps=60)),
        ("game='{1,2}' status='proved'", "status='open'"),
    ),
    "another batch": (
        ("sylver_solve", SOLVED, OTHERS),
        ("sylver_solutions", where(generators="9 10 12")(outcome="P", winning_moves=[])),
        ("generators='9 10 12' outcome='N'", "outcome='P'"),
    ),
    "a move that a whole list lacks": (
        ("sylver_solve", SOLVED, OTHERS),
        ("sylver_solutions", where(generators="9 10 12")(winning_moves=[8], has_all_moves=False)),
        ("winning_moves=[11, 13, 14, 17]", "winning_moves=[8]"),
    ),
    "a bound above the length": (
        ("hydra", {"max_nodes": 3}, {"max_nodes": 3, "max_steps": 9}),
        ("hydra_fights", where(nodes=2)(is_finished=False, chops="5")),
        ("chops='1'", "is_finished=False chops='5'"),
    ),
}


def refusal(cli, source, store):
    before = digests(store)
    answer = cli("seed", source, "--store", store)
    assert answer.status == 1 and digests(store) == before
    message = answer.err[answer.err.index("cgtatlas: ") :]
    assert (
        "contradict each other" in message and f"{store}: " in message and f"{source}: " in message
    )
    return message


@pytest.mark.parametrize("case", CASES)
def test_both_are_shown_and_nothing_is_changed(cli, build, case, tmp_path):
    (study, own, other), (table, change), shown = CASES[case]
    mine, honest = build(study, **own).store, build(study, **other).store
    build("day4", honest, draws=3)
    wrong = miscomputed(honest, tmp_path / "wrong", study, table, change)
    publish_tables(wrong, tmp_path)
    for source, store in ((wrong, mine), (tmp_path / "1", mine), (mine, wrong)):
        message = refusal(cli, source, store)
        assert all(text in message for text in shown), message
    assert cli("seed", wrong, "--store", mine, "--skip", study).status == 0
    assert cli("seed", honest, "--store", mine).status == 0


def test_a_row_that_the_sources_table_hides_is_compared_too(cli, build, tmp_path):
    mine, honest = (build("sylver_solve", **given).store for given in (SOLVED, OTHERS))
    change = where(generators="9 10 12")(outcome="P", winning_moves=[])
    wrong = miscomputed(
        honest,
        tmp_path / "wrong",
        "sylver_solve",
        "sylver_solutions",
        change,
        only_unpublished=True,
    )
    assert "outcome='P'" in refusal(cli, wrong, mine)


def test_working_arrays_are_compared_too(cli, build, tmp_path):
    mine = build("octal", codes="0.6", heaps=100).store
    wrong = open_location(shutil.copytree(mine, tmp_path / "wrong"))
    (shard,) = (s for s in StoredShards(wrong, "octal").manifests().values() if s.arrays)
    file = write_array(wrong, shard.arrays["values"].path, np.zeros(100, np.uint8))
    replace(shard, arrays={"values": file}).write(wrong)
    message = refusal(cli, wrong.root, mine)
    assert file.content in message and shard.arrays["values"].content in message
