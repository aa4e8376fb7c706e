"""Plant a fault, and see the property that guards that part catch it."""

from itertools import islice

from sudoku_check import refute
from sudoku_check.kinds import repair
from sudoku_verify.fuzz.fuzz import run_property
from sudoku_verify.fuzz.properties import diagnosis, extension
from sudoku_verify.search import cnf
from sudoku_verify.search.extension.steps import Hall
from sudoku_verify.search.layout import Layout, layout_of


def catches(tested):
    return "Disagreement" in (run_property(tested, 200, shrink=False).failure or "")


def test_a_layout_without_boxes_is_caught(monkeypatch):
    families = Layout._families
    monkeypatch.setattr(Layout, "_families", lambda layout: islice(families(layout), 2))
    layout_of.cache_clear()
    try:
        assert catches(extension.layout_has_the_models_units)
    finally:
        layout_of.cache_clear()


def test_a_formula_that_lets_rivals_stand_together_is_caught(monkeypatch):
    monkeypatch.setattr(cnf.Formula, "clauses", lambda formula: formula.required)
    assert catches(extension.formulas_agree_with_backtracking)


def test_a_hall_step_that_bars_too_much_is_caught(monkeypatch):
    monkeypatch.setattr(Hall, "bars", lambda step, layout: set(layout.ways(step.covers[0])))
    assert catches(extension.deduction_loses_no_solution)


def test_a_checker_that_takes_a_stuck_requirement_on_trust_is_caught(monkeypatch):
    monkeypatch.setattr(refute, "require", lambda *_: None)
    assert catches(extension.altered_certificates_stay_sound)


def test_a_checker_that_takes_a_diagnosis_on_trust_is_caught(monkeypatch):
    monkeypatch.setattr(repair, "solution_of", lambda board, rows, moves: [])
    assert catches(diagnosis.altered_diagnoses_stay_sound)
