import copy
import json
import subprocess
import sys

import pytest

from cgtatlas.base.errors import AtlasError
from cgtatlas.sylver.proof.prove import prove_sylver
from cgtatlas.sylver.solver import checker
from cgtatlas.sylver.solver.checker import ProofError, check_proof
from tests.sylver.solver import naive


@pytest.fixture(scope="module")
def proof():
    return prove_sylver([9, 10, 12])


def test_every_position_to_genus_9_has_a_proof():
    for gaps in naive.semigroups(9):
        written = prove_sylver(gaps, gaps=True)
        assert check_proof(written) == ("P" if naive.is_lost(gaps) else "N")
        assert all(naive.is_lost(naive.gaps_of(e["generators"])) for e in written["lost"])


@pytest.mark.parametrize(
    ("named", "outcome"), [([11, 15], "N"), ([2], "N"), ([5001, 5002], "N"), ([4, 55, 137], "P")]
)
def test_larger_proofs(named, outcome):
    assert check_proof(prove_sylver(named)) == outcome


@pytest.mark.parametrize("multiplicity", [17, 18, 33, 35])
def test_wide_positions_satisfy_the_checker(multiplicity):
    """Past one block of lanes, and past the width at which each move gets its own table."""
    written = prove_sylver(range(multiplicity, 2 * multiplicity))
    assert check_proof(written) == written["outcome"]


def test_a_move_with_no_surviving_reply_is_a_whole_proof():
    written = prove_sylver([1, 2, 3, 4, 6, 7, 8, 9, 12, 13, 14, 17, 18, 23, 28], gaps=True)
    assert (written["move"], written["lost"]) == (4, [{"generators": [4, 5, 11], "replies": []}])


@pytest.mark.parametrize("named", [[16], [16, 21, 156], [1]])
def test_no_proof_is_made_up(named):
    with pytest.raises(AtlasError):
        prove_sylver(named, seconds=0.1)


def test_no_position_or_reply_can_be_left_out(proof):
    for place, entry in enumerate(proof["lost"]):
        shorter = [entry | {"replies": entry["replies"][1:]}] if entry["replies"] else None
        for middle in [[], shorter] if shorter else [[]]:
            lost = proof["lost"][:place] + middle + proof["lost"][place + 1 :]
            with pytest.raises(ProofError):
                check_proof(proof | {"lost": lost})


def test_only_a_winning_reply_passes(proof):
    doctored = copy.deepcopy(proof)
    entry = doctored["lost"][0]
    for pair in entry["replies"]:
        move, right = pair
        winners = naive.winning_moves(naive.gaps_of([*entry["generators"], move]))
        for pair[1] in set(range(1, 40)) - set(winners):
            with pytest.raises(ProofError):
                check_proof(doctored)
        pair[1] = right


def test_no_won_position_passes_as_lost():
    """Every truly lost position is listed, with true replies, beside the one that is not."""
    small = list(naive.semigroups(7))

    def entry(gaps):
        options = {move: naive.winning_moves(naive.name(gaps, move)) for move in gaps - {1}}
        replies = [[move, winners[0]] for move, winners in options.items() if winners]
        return {"generators": naive.generators_of(gaps), "replies": replies}

    honest = [entry(gaps) for gaps in small if naive.is_lost(gaps)]
    for gaps in small:
        claim = prove_sylver([2, 3]) | {"generators": naive.generators_of(gaps)}
        claim["lost"] = [*honest, entry(gaps)]
        if naive.is_lost(gaps):
            assert check_proof(claim) == "P"
        else:
            with pytest.raises(ProofError, match="has no reply"):
                check_proof(claim)


@pytest.mark.parametrize(
    "change",
    [
        {"outcome": "P"},
        {"outcome": "P", "move": None},
        {"outcome": ["N"]},
        {"move": 8},
        {"move": 1},
        {"move": "11"},
        {"move": 10**30},
        {"generators": [9, 10, 11, 12]},
        {"generators": [9, 10, 11, 12], "move": None},
        {"generators": [2, 3], "move": None},
        {"generators": []},
        {"generators": [0, 9]},
        {"version": 3},
        {"lost": None},
        {"lost": [[]]},
        {"lost": [{"generators": [9, 10, 11, 12], "replies": [[1]]}]},
    ],
    ids=str,
)
def test_a_doctored_proof_is_rejected(proof, change):
    with pytest.raises(ProofError):
        check_proof(proof | change)


def test_the_checker_runs_with_nothing_installed(proof, tmp_path):
    file = tmp_path / "proof.json"
    for document, status in ((proof, 0), (proof | {"move": 8}, 1)):
        file.write_text(json.dumps(document))
        words = [sys.executable, "-I", "-S", checker.__file__, file]
        result = subprocess.run(words, capture_output=True, text=True)
        assert result.returncode == status
        assert (result.stdout + result.stderr).startswith(("valid", "rejected")[status])
