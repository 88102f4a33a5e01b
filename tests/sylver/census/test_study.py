import os
import subprocess
import sys
from collections import Counter

import pandas as pd
import pytest

from cgtatlas.flows.planning.goal import profile_params
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.studies.sylver import STUDY
from cgtatlas.store.address import open_location
from tests.stores import contents
from tests.sylver.census import naive, published

NAIVE_GENUS = 13
GAPS = ["gaps_to_64", "gaps_from_65"]


def all_positions():
    return [gaps for genus in range(1, NAIVE_GENUS + 1) for gaps in naive.positions(genus)]


def small(table):
    return table[table.genus <= NAIVE_GENUS]


def test_the_census_is_the_published_one(stored):
    census = stored.table("sylver_census")
    assert census.genus.tolist() == list(range(1, 31))
    assert census.positions.tolist() == published.POSITIONS[:30]
    assert census.lost.tolist() == published.LOST[:30]
    assert census.winning_moves.tolist() == published.WINNING_MOVES[:30]


def test_symmetry_and_moves_follow_their_definitions(stored):
    def unpaired(gaps):
        largest = naive.frobenius(gaps)
        return [2 * n - largest for n in naive.numbers(gaps) if gaps >> (largest - n) & 1]

    for row in small(stored.table("sylver_census")).itertuples():
        positions = naive.positions(row.genus)
        assert row.symmetric == sum(unpaired(gaps) == [] for gaps in positions)
        assert row.pseudo_symmetric == sum(unpaired(gaps) == [0] for gaps in positions)
        assert row.moves == sum(len(naive.options(gaps)) for gaps in positions)


def test_full_rows_follow_their_definitions(stored):
    rows = small(stored.table("sylver_positions")).to_dict("records")
    for row, gaps in zip(rows, all_positions(), strict=True):
        lists = {name: row[name].tolist() for name in ("generators", "winning_moves")}
        assert row | lists == {
            "genus": gaps.bit_count(),
            "generators": naive.generators(gaps),
            "multiplicity": naive.multiplicity(gaps),
            "frobenius": naive.frobenius(gaps),
            "outcome": "N" if naive.grundy(gaps) else "P",
            "winning_moves": naive.winning_moves(gaps),
            "grundy": naive.grundy(gaps),
            **dict(zip(GAPS, naive.stored_words(gaps), strict=True)),
        }


@pytest.fixture(scope="module")
def rows_in_parts(build):
    return build("sylver", max_genus=24, rows_genus=28)


def test_full_rows_and_the_census_agree(rows_in_parts):
    """The two come from different kernels."""
    rows, census = rows_in_parts.table("sylver_positions"), rows_in_parts.table("sylver_census")
    rows["is_lost"] = rows.outcome == "P"
    assert rows.genus.max() == 24
    wins = rows.winning_moves.map(len).groupby(rows.genus).sum()
    assert wins.tolist() == census.winning_moves.tolist()
    lost = rows.loc[rows.is_lost, ["genus", *GAPS]].reset_index(drop=True)
    pd.testing.assert_frame_equal(lost, rows_in_parts.table("sylver_lost"))
    for quantity in ("multiplicity", "frobenius"):
        cells = rows.groupby(["genus", quantity]).is_lost.agg(positions="size", lost="sum")
        table = rows_in_parts.table(f"sylver_by_{quantity}")
        pd.testing.assert_frame_equal(cells.reset_index(), table)
    values = rows_in_parts.table("sylver_grundy").set_index(["genus", "grundy"]).positions
    assert values.to_dict() == Counter(zip(rows.genus, rows.grundy, strict=True))


def test_lost_positions_are_distinct_and_small_on_disk(stored):
    lost = stored.table("sylver_lost")
    assert lost.groupby("genus").size().to_dict() == {
        genus: count for genus, count in enumerate(published.LOST[:30], 1) if count
    }
    assert not lost.duplicated(GAPS).any()
    files = (stored.store / "tables" / "sylver_lost").glob("*.parquet")
    assert sum(file.stat().st_size for file in files) <= 4 * len(lost)


def missing(store, **options):
    return make_plan(
        open_location(store), STUDY, {**profile_params(STUDY, "essays"), **options}
    ).missing


def test_one_more_genus_plans_only_that_genus(stored):
    stored.study("sylver")
    *parts, totals, generators = missing(stored.store, max_genus=31)
    assert generators.params["genera"] == [31]
    assert {shard.params["genus"] for shard in parts} == {31}
    assert totals.name == "census of genus 31"
    assert [shard.name for shard in missing(stored.store, rows_genus=21)] == [
        "rows, part 1 of 1",
        "Grundy values",
    ]


def test_going_further_gives_what_going_at_once_does(build):
    first = build("sylver", max_genus=1)
    assert first.table("sylver_census").values.tolist() == [[1, 1, 1, 1, 0, 0, 0]]
    build("sylver", first.store, max_genus=6, rows_genus=4)
    further = build("sylver", first.store, max_genus=7)
    assert further.reused == 6 + 6
    assert contents(first.store) == contents(build("sylver", max_genus=7).store)
    assert build("sylver", first.store, max_genus=3).computed == 0
    assert len(further.table("sylver_census")) == 7


def test_the_estimate_grows_from_what_the_store_measured(stored):
    stored.study("sylver")

    def estimate(shards, **options):
        return STUDY.estimate({**profile_params(STUDY, "essays"), **options}, shards, 2)

    shards = make_plan(open_location(stored.store), STUDY, profile_params(STUDY, "essays")).stored
    assert estimate(shards).cpu_seconds == estimate(shards).disk_bytes == 0
    measured, typical = estimate(shards, max_genus=33), estimate([], max_genus=33)
    assert "genus 29 and 30" in measured.basis
    assert "typical" in typical.basis
    # Genus 31 to 33 store 20 MB.
    assert measured.disk_bytes == pytest.approx(20e6, rel=0.15)
    assert estimate(shards, max_genus=63).memory_bytes < 2.5e9
    assert estimate(shards, max_genus=36, rows_genus=36).disk_bytes > 2e9


@pytest.mark.parametrize(("genus", "cause"), [(63, "the disk has"), (64, "from 1 to 63")])
def test_a_genus_out_of_reach_is_refused(cli, tmp_path, genus, cause):
    answer = cli("run", "sylver", "--max-genus", genus, "--store", tmp_path / "atlas")
    assert answer.status == 2
    assert cause in answer.err


OTHER_WIDTH = """
from cgtatlas.kernels import intrinsics
real = intrinsics.has_feature
intrinsics.has_feature = lambda name: real(name) != (name == "avx512f")
"""


@pytest.mark.parametrize("cpu", ["without vector instructions", "with the other width of lanes"])
def test_another_cpu_gets_the_same_counts(cpu, tmp_path):
    program = (
        "from cgtatlas.sylver.census.sweep import whole_sweep; list(sweep := whole_sweep(25));"
        "print(sweep.counts[:2].sum(axis=1), sweep.winning_moves)"
    )
    settings = {"NUMBA_CPU_NAME": "generic"}
    if "width" in cpu:
        # The cache of compiled kernels cannot tell that these differ.
        program, settings = OTHER_WIDTH + program, {"CGTATLAS_CACHE": str(tmp_path)}
    words = [sys.executable, "-c", program]
    printed = subprocess.check_output(words, env=os.environ | settings, text=True)
    counts = [published.POSITIONS[24], published.LOST[24], published.WINNING_MOVES[24]]
    assert printed.replace("[", "").replace("]", "").split() == list(map(str, counts))
