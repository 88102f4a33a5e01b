"""What the essays say of ordering, sieving and proving over the survivors."""

from functools import partial

import pandas as pd

from cgtatlas.figures.claim import Finding, Ledger
from cgtatlas.figures.subjects.sylver.search.ranges import CENSUS_GENUS, further, split
from cgtatlas.figures.subjects.sylver.search.reading import (
    REPLIES_EXAMPLE,
    bracketed,
    chance,
    order_scores,
    survivors_of,
)
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import listing, percent

LEDGER = Ledger()
_RANGE = "Over the paired positions to genus 16."
_OUR_ORDERS = "Our own quantities in sylver_shortlists_orders, each taken from both ends."


def _split(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return split(rows, CENSUS_GENUS, "sylver_shortlists")


def _lists(tables: Tables) -> tuple[pd.DataFrame, pd.DataFrame]:
    return _split(tables.frame("sylver_shortlists_positions"))


def _scores(tables: Tables) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Beside chance: the totals by rule over the essays' range, and the later rows by genus."""
    rows, past = _split(order_scores(tables).merge(chance(tables), on=["genus", "positions"]))
    return rows.groupby("rule").sum(), past


def _far_above_chance(past: pd.DataFrame) -> list[str]:
    good = past[2 * past.winner_first >= 3 * past.expected_winner_first]
    return [
        f"genus {row['genus']}: {row['rule']}, {percent(row['winner_first'] / row['positions'])} "
        f"against {percent(row['expected_winner_first'] / row['positions'])}"
        for row in good.to_dict("records")
    ]


def _no_deeper_than_chance(past: pd.DataFrame) -> list[str]:
    good = past[past.winner_place_sum <= past.expected_winner_place_sum]
    return [f"genus {row.genus}: {row.rule}" for row in good.itertuples()]


@LEDGER.claim(
    "shortlists-length",
    "A paired position has 12.27 moves on average, and 9.58 of them survive the test.",
    published=("12.27", "9.58"),
    definition=_RANGE,
)
def length(tables: Tables) -> Finding:
    rows, _ = _lists(tables)
    return Finding((f"{rows.moves.mean():.2f}", f"{rows.survivors.mean():.2f}"))


@LEDGER.claim(
    "shortlists-chance",
    "A survivor taken at random wins 22.3% of the time.",
    published="22.3%",
    definition=f"{_RANGE} The mean of each position's share of survivors that win.",
)
def by_chance(tables: Tables) -> Finding:
    rows, _ = _split(chance(tables))
    return Finding(percent(rows.expected_winner_first.sum() / int(rows.positions.sum())))


def winner_first(rule: str, tables: Tables) -> Finding:
    totals, past = _scores(tables)
    share = percent(totals.winner_first[rule] / totals.positions[rule])
    return Finding(share, further=further(past, _far_above_chance(past[past.rule == rule])))


for _name, _rule, _choice, _share in (
    ("frobenius", "least frobenius_left", "the smallest largest gap", "24.9%"),
    ("replies", "least surviving_replies", "the fewest surviving replies", "24.7%"),
):
    LEDGER.claim(
        f"shortlists-{_name}-first",
        f"The survivor that leaves {_choice} wins on {_share} of positions, little above chance.",
        published=_share,
        definition=f"{_RANGE} Ties go to the smaller move. Further on, it holds while each genus "
        "stays below 1.5 times chance.",
    )(partial(winner_first, _rule))


@LEDGER.claim(
    "shortlists-best-order",
    "No order by one of seven scan quantities puts a winner first on more than 24.9% of positions.",
    published="24.9%",
    definition=f"{_OUR_ORDERS} Further on, it holds while all stay below 1.5 times chance.",
    expected="definition_unknown",
)
def best_order(tables: Tables) -> Finding:
    totals, past = _scores(tables)
    best = (totals.winner_first / totals.positions).nlargest(2)
    computed = [f"{percent(share)} by {rule}" for rule, share in best.items()]
    return Finding(computed, further=further(past, _far_above_chance(past)))


@LEDGER.claim(
    "shortlists-deeper-than-chance",
    "Each of the seven orders reaches a winner later than a random order does.",
    published="7 of 7",
    definition=f"{_OUR_ORDERS} The mean place of the first winner.",
    expected="definition_unknown",
)
def deeper_than_chance(tables: Tables) -> Finding:
    totals, past = _scores(tables)
    deeper = (totals.winner_place_sum > totals.expected_winner_place_sum).sum()
    return Finding(
        f"{deeper} of {len(totals)}", further=further(past, _no_deeper_than_chance(past))
    )


@LEDGER.claim(
    "shortlists-replies-deeper",
    "Trying the fewest surviving replies first reaches a winner later than a random order does.",
    published="later than chance",
    definition=f"{_RANGE} The mean place of the first winner, with ties to the smaller move.",
)
def replies_deeper(tables: Tables) -> Finding:
    totals, past = _scores(tables)
    rule = "least surviving_replies"
    ours, random = totals.winner_place_sum[rule], totals.expected_winner_place_sum[rule]
    count = totals.positions[rule]
    return Finding(
        f"place {ours / count:.2f} against {float(random) / count:.2f}",
        agrees=bool(int(ours) > random),
        further=further(past, _no_deeper_than_chance(past[past.rule == rule])),
    )


@LEDGER.claim(
    "shortlists-sieves",
    "The gentlest sieve keeps half of the survivors and discards the only winner of 264 positions.",
    published="half kept, 264 discarded",
    definition=f"{_OUR_ORDERS} A sieve keeps the survivors that tie for first place. Shown are "
    "those that keep 45% to 55%. Further on, it holds while each of them discards an only winner "
    "at every genus.",
    expected="definition_unknown",
)
def sieves(tables: Tables) -> Finding:
    totals, past = _scores(tables)
    kept = totals.sieve_kept / _lists(tables)[0].survivors.sum()
    halving = kept.index[kept.between(0.45, 0.55)]
    safe = past[past.rule.isin(halving) & (past.sieve_drops_only_winner == 0)]
    dropped = totals.sieve_drops_only_winner
    return Finding(
        [f"{rule}: {percent(kept[rule], 0)} kept, {dropped[rule]} discarded" for rule in halving],
        further=further(past, (f"genus {row.genus}: {row.rule}" for row in safe.itertuples())),
    )


@LEDGER.claim(
    "shortlists-one-ply-proofs",
    "On 57 paired positions some survivor leaves no surviving reply.",
    published=57,
    definition=_RANGE,
)
def one_ply_proofs(tables: Tables) -> Finding:
    return Finding((_lists(tables)[0].unanswered_survivors > 0).sum())


@LEDGER.claim(
    "shortlists-no-reply-wins",
    "A survivor that leaves no surviving reply is a winning move.",
    published="0 exceptions",
    definition=f"{_RANGE} Winners are found by plain minimax.",
)
def no_reply_wins(tables: Tables) -> Finding:
    _, past = _lists(tables)
    unanswered = tables.frame("sylver_shortlists_moves", where={"surviving_replies": 0})
    losing = unanswered[~unanswered.is_winning]
    later = losing[losing.genus > CENSUS_GENUS]
    named = (f"{row.move} in {bracketed(row.position)}" for row in later.itertuples())
    return Finding(f"{len(losing) - len(later):,} exceptions", further=further(past, named))


@LEDGER.claim(
    "shortlists-proof-depth",
    "Every paired position has a proof over survivors of at most 13 plies.",
    published=13,
    definition=f"{_RANGE} The greatest proof depth; a player with no survivor has lost.",
)
def proof_depth(tables: Tables) -> Finding:
    rows, past = _lists(tables)
    deeper = (
        f"genus {row.genus}: {bracketed(row.position)} takes {row.proof_depth}"
        for row in past[past.proof_depth > rows.proof_depth.max()].itertuples()
    )
    return Finding(rows.proof_depth.max(), further=further(past, deeper))


@LEDGER.claim(
    "shortlists-example",
    "In ⟨5,11,19⟩, 4 wins and leaves no surviving reply. The one other winner leaves as many as "
    "a losing move does.",
    published="4 leaves 0; the other winner ties with a loser",
    definition="The position whose gaps are 1 2 3 4 6 7 8 9 12 13 14 17 18 23 28.",
)
def example(tables: Tables) -> Finding:
    moves = survivors_of(tables, REPLIES_EXAMPLE).set_index("move")
    winners = moves.surviving_replies[moves.is_winning]
    losers = moves.surviving_replies[~moves.is_winning]
    tied = losers.index[losers.isin(winners)]
    return Finding(
        [f"{move} leaves {replies}" for move, replies in winners.items()]
        + [f"losers that tie: {listing(tied)}"],
        agrees=len(winners) == 2 and winners.get(4) == 0 and len(tied) > 0,
    )
