import shutil
import threading
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cgtatlas import read_table
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.flows.release import compact
from cgtatlas.flows.upkeep import census_audit
from cgtatlas.flows.upkeep.census_audit import Sample, audit_census
from cgtatlas.flows.upkeep.lost_rows import LostRows
from cgtatlas.store.address import open_location
from cgtatlas.store.release import open_readable
from cgtatlas.sylver.census.sampling import numbered_positions
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver import batch
from tests.merge.forging import miscomputed, where
from tests.release.releases import publish_tables
from tests.stores import overwrite
from tests.sylver.census import naive, published

GENUS, ALL, LOST_COUNT = 9, 118, 34
LOST = [gaps for gaps in naive.positions(GENUS) if not naive.grundy(gaps)]
WON = [gaps for gaps in naive.positions(GENUS) if naive.grundy(gaps)]
GAPS = ["gaps_to_64", "gaps_from_65"]


@pytest.fixture(scope="module")
def store(build):
    return build("sylver", max_genus=GENUS, rows_genus=1).store


def row_of(gaps):
    return dict(zip(GAPS, naive.stored_words(gaps), strict=True))


def named(gaps):
    return "{" + ", ".join(map(str, naive.generators(gaps))) + "}"


@pytest.mark.parametrize("genus", [1, 2, 7, 12])
def test_each_position_has_one_number_so_the_draw_is_uniform(genus):
    expected = naive.positions(genus)
    found, count = numbered_positions(genus, range(len(expected) + 3))
    assert (count, Counter(found.values())) == (len(expected), Counter(expected))
    some = list(range(0, count, 5))
    assert numbered_positions(genus, some)[0] == {number: found[number] for number in some}


def test_numbered_positions_with_gaps_in_the_second_word():
    total = published.POSITIONS_OF_GENUS_38
    found, count = numbered_positions(38, range(total - 1, 0, -(total // 2000)))
    assert (count, len(set(found.values()))) == (total, len(found))
    wide = [gaps for gaps in found.values() if naive.frobenius(gaps) > 66]
    assert len(wide) > 20
    assert {Position.from_gaps(naive.numbers(gaps)).genus for gaps in wide} == {38}


def test_a_true_census_is_confirmed_wherever_it_lies(cli, store, tmp_path, s3):
    publish_tables(store, tmp_path)
    bucket = open_location(s3.new_store())
    for path in open_location(tmp_path / "1").list():
        bucket.write(path, (tmp_path / "1" / path).read_bytes())
    answers = [
        cli("verify", at, "--audit", 40, "--json") for at in (store, tmp_path / "1", bucket.url)
    ]
    assert [(answer.status, answer.json["is_whole"]) for answer in answers] == [(0, True)] * 3
    audit, *others = (answer.json["audit"] for answer in answers)
    assert others == [audit] * 2
    assert (audit["genus"], audit["positions"], audit["agreed"]) == (GENUS, 40, 40)
    assert 20 <= audit["stored_as_lost"] < 34
    assert "audit: solving 40/40" in answers[0].err


def test_more_than_the_genus_has_takes_it_all(cli, store, build):
    answer = cli("verify", store, "--audit", "10^30")
    assert f"{ALL} sampled ({LOST_COUNT} stored as lost), {ALL} confirmed, 0 unknown" in answer.out
    none_lost = build("sylver", max_genus=2).store
    assert cli("verify", none_lost, "--audit", 5, "--json").json["audit"]["agreed"] == 2


def test_the_seed_chooses_the_sample(store, monkeypatch):
    def sample(seed):
        monkeypatch.setattr(census_audit, "winning_moves", lambda ps, *_: ((p, None) for p in ps))
        return audit_census(open_readable(store), Sample(11, seed, 1), Watcher()).unknown

    assert sample(1) == sample(1) != sample(2)
    assert len(set(sample(1))) == 11


def forged(store, tmp_path, change, table="sylver_lost"):
    return miscomputed(store, tmp_path / "forged", "sylver", table, change)


def caught(cli, store, size=ALL):
    assert cli("verify", store).status == 0
    answer = cli("verify", store, "--audit", size)
    assert answer.status == 1 and "is whole" not in answer.out
    assert "disagreement" in answer.err
    return answer.out


@pytest.mark.parametrize(("gap", "cause"), [(17, "of genus 10"), (2, "not the gaps")])
def test_a_flipped_bit_is_caught_behind_a_valid_checksum(cli, store, tmp_path, gap, cause):
    victim = next(gaps for gaps in LOST if gaps | 1 << 17 in naive.children(gaps))
    flip = where(**row_of(victim))(**row_of(victim ^ 1 << gap))
    out = caught(cli, forged(store, tmp_path, flip))
    assert "is no position of genus 9" in out and cause in out
    assert f"{named(victim)} has no row in sylver_lost" in out


def test_a_dropped_row_is_caught(cli, store, tmp_path):
    wrong = forged(store, tmp_path, lambda row: row != {"genus": GENUS, **row_of(LOST[7])} and row)
    assert f"{named(LOST[7])} has no row in sylver_lost" in caught(cli, wrong)
    assert "gives 34 lost, and sylver_lost has 33" in caught(cli, wrong, size=1)


def test_an_added_won_row_is_caught_in_a_release(cli, store, tmp_path):
    (spare,) = (gaps for gaps in naive.positions(8) if not naive.grundy(gaps))
    add = where(**row_of(spare))(genus=GENUS, **row_of(WON[40]))
    publish_tables(forged(store, tmp_path, add), tmp_path / "release")
    answer = cli("verify", tmp_path / "release/1", "--audit", ALL, "--json")
    audit = answer.json["audit"]
    assert (answer.status, answer.json["is_whole"], audit["agreed"]) == (1, False, ALL - 1)
    total, row = audit["disagreements"]
    assert (total["generators"], row["generators"]) == (None, naive.generators(WON[40]))
    assert int(row["problem"].split()[-1]) in naive.winning_moves(WON[40])


def test_a_small_sample_finds_a_fault_that_keeps_the_counts(cli, store, tmp_path):
    swaps = {naive.stored_words(a): row_of(b) for a, b in zip(LOST, WON, strict=False)}
    wrong = forged(store, tmp_path, lambda row: row | swaps.get(tuple(map(row.get, GAPS)), {}))
    out = caught(cli, wrong, size=30)
    assert "is stored as lost" in out and "has no row" in out and "sylver_census" not in out


def test_a_wrong_total_is_caught_and_does_not_narrow_the_draw(cli, store, tmp_path):
    wrong = forged(store, tmp_path, where(genus=GENUS)(positions=50), "sylver_census")
    out = caught(cli, wrong)
    assert "gives 50 positions, and there are 118" in out and "118 confirmed" in out


def test_a_position_past_the_budget_is_unknown(stored):
    stored.study("sylver")
    audit = audit_census(open_readable(stored.store), Sample(20, 0, 1), Watcher())
    assert (audit.genus, audit.agreed + len(audit.unknown), audit.disagreements) == (30, 20, [])
    assert len(audit.unknown) >= 10


def test_a_full_shared_table_is_no_reason_to_give_up(monkeypatch):
    solve, used = batch.FiniteSolver.winning_move, []

    def once_for_each_table(solver, position):
        if solver in used:
            raise solver.budget.out_of_memory()
        used.append(solver)
        return solve(solver, position)

    monkeypatch.setattr(batch.FiniteSolver, "winning_move", once_for_each_table)
    positions = [Position.of(naive.generators(gaps)) for gaps in LOST]
    assert [move for _, move in batch.winning_moves(positions, 10**9, lambda: None)] == [0] * 34


@pytest.mark.parametrize("stage", ["drawing", "reading", "solving"])
def test_each_stage_can_be_interrupted(store, stage):
    stop = threading.Event()
    watcher = Watcher(lambda name, *_: name.endswith(stage) and stop.set(), stop=stop)
    with pytest.raises(StoppedError):
        audit_census(open_readable(store), Sample(40, 0, 10**9), watcher)


def test_rows_are_picked_and_found_without_reading_other_parts(stored, tmp_path):
    rows = stored.table("sylver_lost").query("genus == 29")
    keys = list(zip(*(rows[name].tolist() for name in GAPS), strict=True))
    for name in ("manifests", "tables/sylver_lost"):
        shutil.copytree(stored.store / name, tmp_path / name)
    lost = LostRows(open_location(tmp_path), 29)
    places = [*range(0, len(keys), 9973), len(keys) - 1]
    sought = {*keys[5::7919], (keys[3][0], 1), (0, 0)}
    assert lost.count == len(keys)
    picked, found = lost.read(places, sought, lambda *_: None)
    assert (picked, found) == ({place: keys[place] for place in places}, set(keys[5::7919]))

    for part in tmp_path.glob("tables/sylver_lost/*"):
        lows = set(pq.read_table(part)["gaps_to_64"].to_pylist())
        if lows.isdisjoint([keys[0][0], keys[-1][0]]):
            overwrite(part, b"PAR1")
    lost = LostRows(open_location(tmp_path), 29)
    assert lost.read([0], {keys[-1]}, lambda *_: None) == ({0: keys[0]}, {keys[-1]})


def test_a_release_in_many_row_groups_gives_the_same_rows(store, tmp_path, monkeypatch):
    def in_fives(pieces):
        rows = pa.concat_tables(pieces)
        return (rows.slice(start, 5) for start in range(0, rows.num_rows, 5))

    monkeypatch.setattr(compact, "_row_groups", in_fives)
    publish_tables(store, tmp_path)
    lost, keys = LostRows(open_readable(tmp_path / "1"), GENUS), list(map(naive.stored_words, LOST))
    sought = {*keys[::3], *map(naive.stored_words, WON)}
    picked, found = lost.read(range(lost.count), sought, lambda *_: None)
    assert (picked, found) == (dict(enumerate(keys)), set(keys[::3]))


def test_damage_is_named_first_and_a_repair_is_audited(cli, store, tmp_path, shared_cluster):
    copy = shutil.copytree(store, tmp_path / "copy")
    overwrite(min(copy.glob("tables/sylver_census/part-*")), b"PAR1")
    answer = cli("verify", copy, "--audit", 4, "--json")
    assert (answer.status, answer.json["audit"], len(answer.json["problems"])) == (1, None, 1)
    assert cli("verify", copy, "--audit", 4, "--repair", "--json").json["audit"]["agreed"] == 4
    assert len(read_table("sylver_census", copy)) == GENUS


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--audit", 0], "--audit must be 1 or more"),
        (["--audit", -3], "--audit must be 1 or more"),
        (["--audit", "some"], "--audit must be a whole number"),
        (["--audit", 5, "--seed", "x"], "--seed must be a whole number"),
        (["--audit", 5, "--million-steps", 0], "--million-steps must be 1 or more"),
        (["--seed", 5], "go with --audit"),
        (["--audit", "10^7"], "at most 1,000,000 positions of genus 30"),
    ],
)
def test_a_bad_request_is_refused(cli, stored, words, cause):
    answer = cli("verify", stored.study("sylver").store, *words)
    assert (answer.status, answer.out) == (2, "")
    assert cause in answer.err


def test_a_store_without_a_census_is_refused(cli, build):
    answer = cli("verify", build("nim", boxes="2:3").store, "--audit", 5)
    assert (answer.status, answer.out) == (2, "")
    assert "has no census to audit" in answer.err
