"""An evidence is granted by the route that earns it, and all the routes are in one folder."""

import re

import pytest

from sudoku_verify.evidence.result import Evidence, weakest
from sudoku_verify.evidence.witnesses import replayed
from sudoku_verify.runtime.errors import Disagreement

NAMES = "|".join(Evidence)
NAMING = re.compile(rf"""\bEvidence(\.[A-Z]|\[|\(["'])|evidence["']?\s*[=:]+\s*["']({NAMES})""")


@pytest.mark.parametrize(
    "line", ["Evidence.FORMAL", 'Evidence("solver")', 'evidence="tested"', '"evidence": "solver"']
)
def test_each_way_of_naming_one_is_seen(line):
    assert NAMING.search(line)


def test_only_the_evidence_folder_names_an_evidence(root):
    package = root / "verify" / "sudoku_verify"
    naming = [path for path in package.rglob("*.py") if NAMING.search(path.read_text())]
    assert {path.parent for path in naming} == {package / "evidence"}, naming


def test_an_answer_is_as_weak_as_its_weakest_part():
    assert weakest([Evidence.VERIFIED, Evidence.EXHAUSTIVE, Evidence.SOLVER]) == "exhaustive"


def test_a_witness_that_the_model_does_not_confirm_is_no_evidence():
    with pytest.raises(Disagreement):
        replayed(None)
