import random
from collections import Counter
from math import comb, gcd

import numpy as np
import pandas as pd
import pytest

from cgtatlas.flows import sylver_generators
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.studies.sylver import STUDY
from cgtatlas.kernels.sylver.census import dimension_walk
from cgtatlas.kernels.sylver.census.dimension import count_generators
from cgtatlas.store.address import open_location
from cgtatlas.sylver.census.dimension_shards import position_counts
from cgtatlas.sylver.census.generators import with_generators
from tests.sylver.census import naive, published

KEY = ["genus", "generator_count"]


def by_count(counts):
    return {count: found for count, found in enumerate(counts.tolist()) if found}


def counted(positions):
    return Counter(len(naive.generators(gaps)) for gaps in positions)


def random_position(chance, genus):
    """The end of a random path down the tree, or None if that stops short."""
    gaps, eagerness = (1 << chance.randint(2, genus + 1)) - 2, chance.random()
    while gaps.bit_count() < genus:
        children = naive.children(gaps)[gaps & (gaps + 2) == 0 :]
        if not children:
            return None
        gaps = next((child for child in children if chance.random() < eagerness), children[0])
    return gaps


def random_positions(seed, genera, count):
    chance = random.Random(seed)
    found = (random_position(chance, chance.choice(genera)) for _ in range(count))
    return [gaps for gaps in found if gaps]


def test_the_table_follows_the_definition(stored):
    table = stored.table("sylver_by_generators")
    positions = [gaps for genus in range(1, 14) for gaps in naive.positions(genus)]
    cells = Counter((gaps.bit_count(), len(naive.generators(gaps))) for gaps in positions)
    lost = Counter(
        (gaps.bit_count(), len(naive.generators(gaps)))
        for gaps in positions
        if not naive.grundy(gaps)
    )
    expected = [[*cell, count, lost[cell]] for cell, count in sorted(cells.items())]
    assert table[table.genus <= 13].values.tolist() == expected


def test_it_agrees_with_the_full_rows_the_lost_rows_and_the_census(stored):
    table, rows = stored.table("sylver_by_generators"), stored.table("sylver_positions")
    rows = rows.assign(generator_count=rows.generators.map(len), is_lost=rows.outcome == "P")
    cells = rows.groupby(KEY).is_lost.agg(positions="size", lost="sum").reset_index()
    assert cells.values.tolist() == table[table.genus <= 20].values.tolist()

    lost = with_generators(stored.table("sylver_lost").query("genus >= 29"))
    found = table.query("genus >= 29 and lost > 0").set_index(KEY).lost.to_dict()
    assert found == Counter(zip(lost.genus, lost.generators.map(len), strict=True))

    sums = table.groupby("genus")[["positions", "lost"]].sum().reset_index()
    pd.testing.assert_frame_equal(sums, stored.table("sylver_census")[list(sums)])


def test_two_generators_give_the_published_counts(stored):
    pairs = stored.table("sylver_by_generators").query("generator_count == 2")
    assert pairs.positions.tolist() == published.TWO_GENERATORS
    # Hutchings: from genus 2, these are all won.
    assert pairs.lost.tolist() == [1] + [0] * 29


@pytest.mark.parametrize("parts", [2, 7, 100])
def test_the_parts_of_a_walk_add_up(parts):
    whole, shares = position_counts(25), [position_counts(25, n, parts) for n in range(parts)]
    assert whole.sum() == published.POSITIONS[24]
    assert by_count(sum(shares)) == by_count(whole)
    assert max(share.sum() for share in shares) < 0.7 * whole.sum()


def test_a_long_walk_pauses_and_goes_on():
    pauses = []
    counts = position_counts(38, pause=lambda: pauses.append(None))
    assert len(pauses) > 2
    assert counts.sum() == published.POSITIONS_OF_GENUS_38
    # Sylvester: the genus of two generators is (a - 1)(b - 1) / 2.
    assert counts[2] == sum(76 % a == 0 and gcd(a + 1, 76 // a + 1) == 1 for a in range(1, 9))


def below(gaps, steps):
    """The kernel's counts for the descendants of a position that is not the ordinary one."""
    frobenius, least, named = (
        naive.frobenius(gaps),
        naive.multiplicity(gaps),
        naive.generators(gaps),
    )
    above = sum(1 << (number - frobenius - 1) for number in named if number > frobenius)
    left = [number for number in range(least, frobenius) if not gaps >> number & 1]
    words = {
        "gaps": gaps >> 1,
        "mirror": sum(1 << (frobenius - number) for number in left),
        "frobenius": frobenius,
        "multiplicity": least,
        "generators": above,
        "kept": len(named) - above.bit_count(),
        "strong": above,
        "offsets": sum(1 << (number - least) for number in left if number <= 64),
    }
    walk = dimension_walk.start_walk(steps)
    for name, word in words.items():
        walk.frames[name][0] = (word + 2**63) % 2**64 - 2**63
    while walk.progress[0]["depth"] >= 0:
        dimension_walk.walk_on(walk)
    return by_count(walk.counts)


def test_subtrees_up_to_the_highest_genus():
    roots = [gaps for gaps in random_positions(1, range(38, 61), 400) if gaps & (gaps + 2)]
    roots += [gaps for gaps in naive.positions(57, 4) if naive.children(gaps)]
    tested = []
    for gaps in roots:
        level, steps = [gaps], 0
        while level and gaps.bit_count() + steps < 63 and len(level) < 40 and steps < 7:
            level, steps = [child for node in level for child in naive.children(node)], steps + 1
        assert below(gaps, steps) == counted(level), naive.generators(gaps)
        tested += level
    assert sum(naive.frobenius(gaps) > 90 for gaps in tested) > 100
    assert sum(gaps.bit_count() == 63 for gaps in tested) > 100


def test_a_subtree_too_large_to_list_is_counted_exactly():
    # The sums of 44 to 66 cover all that 44 more than a generator above 67 can be.
    gaps = (1 << 44) - 2 | 1 << 67
    assert below(gaps, 19) == {43 - 19: comb(20, 19)}
    assert below(gaps, 10) == {43 - 10: comb(20, 10)}


def test_a_stored_position_has_as_many_generators_as_the_definition_gives():
    positions = [gaps for genus in range(1, 11) for gaps in naive.positions(genus)]
    positions += [*naive.positions(63, 4), *naive.positions(45, 5), 2**64 - 2]
    positions += random_positions(2, range(25, 64), 600)
    spans = [naive.frobenius(gaps) - naive.multiplicity(gaps) for gaps in positions]
    assert {63, 64, 65} <= set(spans)
    low, high = np.array(list(map(naive.stored_words, positions))).T.copy()
    low.flags.writeable = high.flags.writeable = False
    counts, tally = np.empty(len(low), np.int16), np.zeros(65, np.int64)
    count_generators(low, high, counts, tally)
    assert counts.tolist() == [len(naive.generators(gaps)) for gaps in positions]
    assert by_count(tally) == counted(positions)


def test_a_genus_in_parts_gives_the_same_rows(stored, build, monkeypatch):
    expected = stored.table("sylver_by_generators").query("genus <= 28")
    # More parts than genus 27 has count shards, and fewer than genus 28 has.
    monkeypatch.setattr(sylver_generators, "_parts", lambda genus: 7)
    table = build("sylver", max_genus=28, rows_genus=1).table("sylver_by_generators")
    pd.testing.assert_frame_equal(table, expected)


def test_each_count_shard_is_read_once_and_the_parts_grow_with_the_genus(tmp_path):
    plan = make_plan(open_location(tmp_path), STUDY, {"max_genus": 50, "rows_genus": 1})
    tallies = [shard for shard in plan.shards if shard.step.name == "sylver.generators"]
    read = [count.key for shard in tallies for count in shard.inputs["counts"]]
    counts = [s.key for s in plan.shards if "sylver_lost" in (t.name for t in s.step.writes)]
    assert sorted(read) == sorted(counts)
    parts = Counter(shard.params["genera"][-1] for shard in tallies)
    assert parts[30] == 1 < parts[40] < parts[45] < 500 < parts[50]
