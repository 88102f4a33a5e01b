"""No change of a step goes undeclared."""

import pytest

from cgtatlas.flows.planning.registry import study_names
from cgtatlas.flows.planning.step_codes import is_edited, locked_steps
from tests.steps.golden import declared_steps, golden_hashes
from tests.steps.relock import NotTheSameError, relocked

STEPS = [step for steps in declared_steps().values() for step in steps]
ENTRY = {"id": "old id", "sources": "old sources", "golden": "old results"}


def test_the_lock_matches_the_sources():
    assert sorted(step.name for step in STEPS) == sorted(locked_steps()), "run `make relock`"
    assert [step.name for step in STEPS if is_edited(step)] == [], "run `make relock`"


@pytest.mark.parametrize("study", study_names())
def test_each_step_stores_what_its_id_stands_for(study, client, stored, tmp_path):
    locked = {step.name: locked_steps()[step.name]["golden"] for step in declared_steps()[study]}
    assert golden_hashes(client, study, stored, tmp_path) == locked


def test_a_step_keeps_its_id_only_with_the_same_results():
    assert relocked(ENTRY, "new sources", "old results") == ENTRY | {"sources": "new sources"}
    assert relocked(ENTRY, "new sources", "new results", is_changed=True)["id"] != ENTRY["id"]
    assert relocked(ENTRY, "old sources", "new results", has_new_cases=True)["id"] == ENTRY["id"]
    for sources, has_new_cases in [
        ("new sources", False),
        ("new sources", True),
        ("old sources", False),
    ]:
        with pytest.raises(NotTheSameError):
            relocked(ENTRY, sources, "new results", has_new_cases=has_new_cases)
