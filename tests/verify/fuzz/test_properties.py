import pytest

from sudoku_verify.fuzz.fuzz import all_properties, run_property


@pytest.mark.parametrize("tested", all_properties(), ids=lambda each: each.name)
def test_property_holds_and_meets_its_premise(tested):
    outcome = run_property(tested)
    assert outcome.failure is None, outcome.failure
    assert outcome.met_premise > 0
