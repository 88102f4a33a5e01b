"""Each kind of certificate is accepted as written, and rejected once it is doctored."""

import copy
import json
import random
from functools import cache

import pytest

from cgtatlas import check_proof, prove_sylver
from cgtatlas.sylver.solver.checker import ProofError

PERIODIC, FAR_WINNER, SHORT = (8, 10, 22), (12, 16, 20, 22, 26, 30), (8, 14)


@cache
def _written(named):
    return json.dumps(prove_sylver(named))


def proof_of(named):
    return json.loads(_written(tuple(named)))


def rejected(proof, fault=None):
    with pytest.raises(ProofError, match=fault):
        check_proof(proof)


def claimed_lost(proof, named, **entry):
    """The proof's own claims, and one more, which is then its conclusion."""
    lost = [*proof["lost"], {"generators": list(named), **entry}]
    return proof | {"generators": list(named), "outcome": "P", "move": None, "lost": lost}


@pytest.mark.parametrize(
    ("named", "outcome", "methods", "has_sweep"),
    [
        ((), "N", {"prime"}, False),
        ((25,), "N", {"prime"}, False),
        ((12,), "N", {"pairing"}, False),
        ((8, 12, 18, 22), "P", {"pairing"}, False),
        ((9,), "N", {"quiet-end"}, False),
        (SHORT, "P", {"quiet-end", "pairing"}, False),
        (PERIODIC, "P", {"periodicity", "quiet-end", "pairing"}, True),
        ((16, 24), "N", {"periodicity", "quiet-end", "pairing"}, True),
        (FAR_WINNER, "N", set(), True),
        ((8, 30, 34), "N", set(), True),
        ((16, 22, 24, 26, 28, 30, 34), "P", {"periodicity", "quiet-end"}, True),
    ],
)
def test_each_kind_is_accepted(named, outcome, methods, has_sweep):
    proof = proof_of(named)
    assert check_proof(proof) == outcome
    assert {entry["method"] for entry in proof["lost"] if "method" in entry} == methods
    assert bool(proof.get("sweeps")) == has_sweep


@pytest.mark.parametrize("named", [[2], [3], [4], [25], [35], [5, 10, 7], [10, 15]])
def test_only_a_prime_from_five_up_passes_as_one(named):
    rejected(claimed_lost(proof_of([5]), named, method="prime"))


@pytest.mark.parametrize(
    "named", [[8], [12], [2], [8, 12, 10], [8, 12, 18, 14], [8, 12, 18, 30], [8, 20, 26, 30]]
)
def test_only_whole_pairs_pass_by_pairing(named):
    rejected(claimed_lost(proof_of([12]), named, method="pairing"), "no whole pairs")


@pytest.mark.parametrize("named", [[10, 16, 24, 28], list(PERIODIC), [8, 12], [2], [3]])
def test_quiet_end_says_nothing_of_other_positions(named):
    rejected(claimed_lost(proof_of(PERIODIC), named, method="quiet-end"), "does not apply")


@pytest.mark.parametrize("method", [None, "search", "periodicity"])
def test_a_loss_needs_a_method_that_holds(method):
    proof = proof_of(SHORT)
    proof["lost"][0]["method"] = method
    rejected(proof, "no method|no sweep")


@pytest.mark.parametrize("named", [SHORT, PERIODIC, (12, 15, 18)])
def test_no_reply_to_a_move_of_the_position_can_be_dropped_or_changed(named):
    proof = proof_of(named)
    replies = proof["lost"][0]["replies"]
    for place, (move, reply) in enumerate(list(replies)):
        del replies[place]
        rejected(proof, f"the move {move} has no reply")
        replies.insert(place, [move, move])
        rejected(proof, "is not legal")
        replies[place] = [move, 1001]
        rejected(proof, "is not legal|reaches no listed")
        replies[place] = [move, reply]
    assert check_proof(proof) == "P"


def test_far_moves_must_be_answered_for_their_even_part():
    proof = proof_of(SHORT)
    rejected(proof | {"odd_moves": []}, "has no reply")
    entry = next(entry for entry in proof["odd_moves"] if len(entry["replies"]) > 2)
    entry["replies"].pop()
    rejected(proof, "has no reply")


def test_odd_moves_cannot_be_said_to_lose_past_a_winner():
    proof = proof_of(FAR_WINNER)
    entry = next(e for e in proof["odd_moves"] if e.get("winner", 0) == e["up_to"] + 2 > 5)
    entry["up_to"] += 2
    rejected(proof, "has no reply")


@pytest.mark.parametrize("change", [2, 1, -2])
def test_a_false_odd_winner_is_rejected(change):
    proof = proof_of(FAR_WINNER)
    entry = next(entry for entry in proof["odd_moves"] if entry.get("winner", 0) > 30)
    entry["winner"] += change
    rejected(proof, "no odd move to a listed")


@pytest.mark.parametrize("named", [PERIODIC, FAR_WINNER])
def test_no_won_row_of_a_shape_passes_as_lost(named):
    proof, chance = proof_of(named), random.Random(0)
    (sweep,) = proof["sweeps"]
    cells = [(shape, row) for shape in sweep["shapes"] for row in range(sweep["rows"])]
    won = [(shape, row) for shape, row in cells if not int(shape["lost"], 16) >> row & 1]
    for shape, row in chance.sample(won, 25):
        honest, shape["lost"] = shape["lost"], f"{int(shape['lost'], 16) | 1 << row:x}"
        rejected(proof, "in the sweep")
        shape["lost"] = honest


def test_the_claims_that_refute_the_odd_moves_cannot_be_dropped():
    proof = proof_of(PERIODIC)
    (sweep,) = proof["sweeps"]
    rejected(proof | {"sweeps": []}, "no sweep")
    rejected(proof | {"sweeps": [sweep | {"shapes": []}]}, "no sweep")
    last = 1 << sweep["rows"] - sweep["period"]
    early = [shape | {"lost": f"{int(shape['lost'], 16) % last:x}"} for shape in sweep["shapes"]]
    rejected(proof | {"sweeps": [sweep | {"shapes": early}]})


@pytest.mark.parametrize(
    "change",
    [
        {"period": None},
        {"period": 1},
        {"period": 3},
        {"period": 10**6},
        {"period": 0},
        {"rows": 10**30},
        {"rows": 1},
        {"first": 5},
        {"first": 26},
        {"first": 27},
        {"generators": [4, 6]},
        {"generators": [8, 10, 21]},
        {"shapes": [{"generators": [4, 6], "offsets": [1], "lost": "1"}]},
        {"shapes": [{"generators": [4, 6], "offsets": [], "lost": "-1"}]},
        {"shapes": None},
    ],
    ids=str,
)
def test_a_doctored_sweep_is_rejected(change):
    proof = proof_of(PERIODIC)
    rejected(proof | {"sweeps": [proof["sweeps"][0] | change]})


def test_a_long_run_of_wins_proves_no_period():
    """No odd move below 49,337 wins {8, 30, 34}, and none of these rows repeat."""
    proof = proof_of([8, 30, 34])
    (sweep,) = proof["sweeps"]
    rows = 20_000
    shapes = [s | {"lost": f"{int(s['lost'], 16) % 2**rows:x}"} for s in sweep["shapes"]]
    proof["odd_moves"] = [
        {name: value for name, value in entry.items() if name != "winner" or value < 2 * rows}
        for entry in proof["odd_moves"]
    ]
    for period in (None, 4, 5040):
        cut = copy.copy(proof) | {
            "sweeps": [sweep | {"rows": rows, "period": period, "shapes": shapes}]
        }
        rejected(claimed_lost(cut, [8, 30, 34], method="periodicity", replies=[]), "sweep")


def test_a_certificate_goes_out_and_comes_back(cli, tmp_path):
    file = tmp_path / "proof.json"
    assert "periodicity" in cli("sylver", *PERIODIC, "--proof", file).out
    assert json.loads(file.read_text()) == proof_of(PERIODIC)
    assert cli("sylver", "--check-proof", file, "--json").json["outcome"] == "P"
