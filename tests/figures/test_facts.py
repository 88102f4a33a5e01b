"""`cgtatlas facts`: the ledger's values by name."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

import cgtatlas
from cgtatlas import AtlasError
from cgtatlas.figures.claims.facts import as_latex, facts_of
from tests.figures.doctor import doctor

NAMES = Path(__file__).with_name("fact_names.txt")
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def typeset(folder, body):
    head = r"\documentclass{article}\input{facts}\begin{document}\raggedright "
    (folder / "essay.tex").write_text(head + body + r"\end{document}")
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "essay"]
    ended = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
    if ended.returncode:
        raise ValueError(ended.stdout)
    return "".join("".join(p.extract_text() for p in PdfReader(folder / "essay.pdf").pages).split())


def test_values_are_exact_and_texts_are_as_an_essay_prints_them(cli, reported):
    facts = cli("facts", "--store", reported).json
    assert facts == cgtatlas.facts(reported)
    origin = {"claim": "census-lost-to-16", "status": "reproduced"}
    assert facts["census-lost-to-16.lost"] == {"value": 1406, "text": "1,406"} | origin
    for name, value, text in [
        ("census-even-rows.greatest-share", "23/296", "7.8%"),
        ("census-odd-rows.counterexample.genus", 19, "19"),
        ("richman-order-survives.counterexample.count", 3197, "3,197"),
        ("richman-five-eighths.values-of-the-sum", ["23/32", "3/4", "25/32"], "23/32, 3/4, 25/32"),
        ("octal-no-description.first.period", 149_459, "149,459"),
        ("wythoff-doubles.first-wrong-n", 102_334_155, "102,334,155"),
    ]:
        assert (facts[name]["value"], facts[name]["text"]) == (value, text)


def test_every_computed_value_is_a_fact_and_no_name_is_lost(reported):
    facts, claims = cgtatlas.facts(reported), cgtatlas.read_table("claims", reported)
    texts = {(fact["claim"], fact["text"]) for fact in facts.values()}
    for claim in claims.itertuples():
        assert all(
            (claim.id, part.split(": ", 1)[1]) in texts for part in claim.computed.split("; ")
        )
    # Essays cite these names. Add new ones to the file, and never change one.
    assert sorted(facts) == NAMES.read_text().split()


@needs_latex
def test_every_fact_compiles_in_text_and_in_mathematics(cli, reported, tmp_path):
    assert cli("facts", "--output", tmp_path / "facts.tex", "--store", reported).status == 0
    assert (tmp_path / "facts.tex").read_text() == cli(
        "facts", "--format", "latex", "--store", reported
    ).out
    uses = (rf"[\cgtfact{{{name}}}] $\cgtfact{{{name}}}$\par" for name in NAMES.read_text().split())
    text = typeset(tmp_path, "\n".join(uses))
    assert "[1,406]1,406" in text and "[22.3%]" in text and "[{1|−1}]" in text
    assert "Missing character" not in (tmp_path / "essay.log").read_text(errors="replace")
    with pytest.raises(ValueError, match="There is no fact census-lost"):
        typeset(tmp_path, r"\cgtfact{census-lost}")


@needs_latex
def test_a_plugins_text_stays_text_in_latex(tmp_path):
    text = "}\\input{absent} 5% & $x_1$ #2 ^^5c ~\n\nend"
    (tmp_path / "facts.tex").write_text(as_latex({"a": {"text": text}, "b}\\stop": {"text": "1"}}))
    typed = typeset(tmp_path, r"\cgtfact{a}")
    assert typed.startswith("}\\input{absent}5%&$x") and "#2" in typed and "end" in typed


def test_two_facts_of_one_name_are_refused():
    facts = [{"name": "a.n", "value": 1, "text": "1"}]
    with pytest.raises(AtlasError, match="A and a both name"):
        facts_of({"id": name, "status": "reproduced", "facts": facts} for name in "Aa")


def test_facts_follow_the_tables_and_a_broken_claim_is_an_error(cli, store):
    doctor(store, "sylver_census", "genus == 10", lost=12)
    shutil.rmtree(store / "tables/hydra_exact")
    (store / "manifests/hydra_exact.json").unlink()
    answer = cli("facts", "--store", store)
    facts = json.loads(answer.out)
    assert (facts["census-genus-10.lost"]["value"], answer.status) == (12, 1)
    assert "hydra-chain-of-four.chops" not in facts
    assert "The facts of 3 claims are missing" in answer.err and "census-genus-10" in answer.err
