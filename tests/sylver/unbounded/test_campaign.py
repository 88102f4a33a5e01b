import shutil
from math import gcd

import pytest

from cgtatlas import InputError, check_proof, prove_sylver
from cgtatlas.store.address import open_location
from cgtatlas.store.shards import StoredShards
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.unbounded.agenda import FIRST_LEVEL, Agenda
from cgtatlas.sylver.unbounded.ledger import Ledger
from tests.stores import contents, interrupt
from tests.sylver.solver import naive
from tests.sylver.unbounded.published import HARD, QUICK, SLOW

LONG = "16 26 36 56 102"
"""201 wins it, after several shards' worth of search."""


def numbers(name):
    return tuple(map(int, name.split()))


def facts_of(built):
    return {row.generators: row for row in built.table("sylver_facts").itertuples()}


def searches(store):
    shards = StoredShards(open_location(store), "sylver_campaign").manifests().values()
    return sorted((s for s in shards if "level" in s.params), key=lambda s: s.params["level"])


@pytest.fixture(scope="module")
def opening(build):
    return build("sylver_campaign", million_steps=400)


def test_the_replies_to_16(opening):
    replies = opening.table("sylver_replies").set_index("reply")
    assert list(replies.index) == [n for n in range(2, replies.index.max() + 1) if n % 16]
    assert set(replies.status[replies.index <= 18]) == {"answered"}
    assert set(replies.status[replies.gcd == 1]) == {"answered"}
    assert replies.answer[[10, 14, 22, 24, 58]].tolist() == [9, 8, 12, 10, 11]
    assert replies.status[[26, 40]].tolist() == ["open", "open"]
    assert facts_of(opening)["16"].outcome == "unknown"


def test_each_fact_follows_from_those_that_it_rests_on(opening):
    facts, published = facts_of(opening), QUICK | SLOW | HARD
    assert sum(numbers(name) in published for name in facts) > 20
    for name, fact in facts.items():
        named = numbers(name)
        if fact.outcome != "unknown" and named in published:
            assert fact.outcome == ("N" if published[named] else "P")
        supports = [facts[other] for other in fact.rests_on]
        if fact.outcome == "N":
            (lost,), below = supports, 2 * max(*named, fact.winning_move)
            assert (lost.outcome, lost.method) == ("P", fact.method)
            if below < 200:
                left = naive.sums([*named, fact.winning_move], below)
                assert naive.sums(numbers(lost.generators), below) == left
        elif fact.outcome == "P" and fact.gcd > 1 and fact.method != "pairing":
            assert {support.outcome for support in supports} == {"N"}
            assert len(supports) == len(naive.gaps_of([n // fact.gcd for n in named]))
        else:
            assert not supports
        assert fact.gcd == gcd(*named)


def test_a_lost_position_settles_its_parents_at_once(opening):
    """No campaign on 16 reaches {12, 22}."""
    fact = facts_of(opening)["12 22"]
    assert (fact.outcome, fact.winning_move, fact.steps) == ("N", 16, 0)
    assert list(fact.rests_on) == ["12 16 22"]


def test_a_fact_has_a_certificate(opening):
    lost = [name for name, fact in facts_of(opening).items() if fact.outcome == "P"]
    for name in sorted(lost, key=lambda name: sum(numbers(name)))[:12]:
        assert check_proof(prove_sylver(name)) == "P"


def test_a_larger_budget_goes_on_and_ends_where_one_run_does(build, client, cli, opening, tmp_path):
    store = tmp_path / "atlas"
    first = build("sylver_campaign", store, million_steps=200)
    assert contents(store) != contents(opening.store)
    assert cli("gc", "--store", store).status == 0
    interrupt(client, "sylver_campaign", store, after="tables", million_steps=300)
    last = build("sylver_campaign", store, million_steps=400)
    assert first.computed + last.computed < opening.computed + 2
    assert contents(store) == contents(opening.store)
    assert sum(shard.facts["steps"] for shard in searches(opening.store)) <= 400 * 10**6
    assert build("sylver_campaign", store).computed == 0


def test_a_search_goes_on_from_its_lost_positions(build, cli):
    built = build("sylver_campaign", position=LONG, million_steps=200)
    before = facts_of(built)[LONG]
    assert before.outcome == "unknown" and 30 < before.coprime_losing_to < 201
    assert cli("gc", "--store", built.store).status == 0
    (kept,) = (s for s in searches(built.store) if s.chunks and s.params["generators"] == LONG)

    after = facts_of(build("sylver_campaign", built.store, million_steps=2000))
    assert (after[LONG].winning_move, after[LONG].coprime_losing_to) == (201, 200)
    own = [s for s in searches(built.store) if s.params["generators"] == LONG and s.chunks]
    assert own[0].key == kept.key and own[1].facts["lost"][2] > 1.5 * kept.facts["lost"][2]

    # A settled campaign keeps no search, and has no more to do.
    assert cli("gc", "--store", built.store).status == 0
    assert searches(built.store) == []
    assert build("sylver_campaign", built.store, million_steps=10**6).computed == 0


def test_more_memory_keeps_the_work_of_an_unfinished_round(build):
    built = build("sylver_campaign", million_steps=150, memory_mb=8)
    before, spent = facts_of(built), sum(s.facts["steps"] for s in searches(built.store))
    after = facts_of(build("sylver_campaign", built.store, million_steps=200, memory_mb=200))
    assert all(after[name].steps >= fact.steps for name, fact in before.items())
    assert all(fact.outcome in ("unknown", after[name].outcome) for name, fact in before.items())
    assert spent < sum(s.facts["steps"] for s in searches(built.store)) <= 200 * 10**6


def test_a_search_that_outgrew_its_memory_waits_for_more():
    ledger = Ledger()
    root = ledger.node(Position.of(numbers(LONG)))
    root.level, root.outgrown_mb = FIRST_LEVEL, 100
    for memory_mb, is_asked in ((100, False), (101, True)):
        asked = [node for node, _ in Agenda(ledger, memory_mb).questions(root)]
        assert (root in asked) == is_asked and asked


def test_campaigns_share_one_table_and_keep_their_budgets(build, opening, tmp_path):
    store = shutil.copytree(opening.store, tmp_path / "atlas")
    built = build(
        "sylver_campaign", store, position=["{8, 10, 22}", [6, 9], "8 12"], million_steps=100
    )
    facts, replies = facts_of(built), built.table("sylver_replies")
    assert facts.keys() >= facts_of(opening).keys()
    assert (facts["8 10 22"].method, facts["6 9"].method) == ("periodicity", "quiet-end")
    assert set(replies.position) == {"16", "8 10 22", "6 9", "8 12"}
    assert set(replies.status[replies.position != "16"]) == {"answered"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("5 7", "needs no campaign"), ("5 7 8", "sylver_solve"), ("10", "needs no"), ("x", "'x'")],
)
def test_a_position_that_suits_no_campaign_is_refused(build, typed, cause):
    with pytest.raises(InputError, match=cause):
        build("sylver_campaign", position=typed)
