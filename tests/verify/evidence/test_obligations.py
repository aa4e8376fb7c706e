import pytest
import z3

from sudoku_verify.evidence.obligations import Obligation, discharge
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.solvers import cvc5_solver
from sudoku_verify.solvers.z3_solver import Z3Solver

x = z3.Int("x")
TRUE = Obligation("true", "", [x > 1], x > 0)
FALSE = Obligation("false", "", [x > 1], x > 2)
VACUOUS = Obligation("vacuous", "", [x > 1, x < 0], x == 7)


def test_only_an_implication_with_satisfiable_hypotheses_is_proved():
    true, false, vacuous = discharge([TRUE, FALSE, VACUOUS])
    assert [o.status for o in (true, false, vacuous)] == ["proved", "failed", "vacuous"]
    assert false.model.eval(x).as_long() == 2


def test_an_example_helps_with_the_hypotheses_and_never_with_the_goal():
    narrowed = Obligation("narrowed", "", [x > 1], x > 2, example=[x == 5])
    useless = Obligation("useless", "", [x > 1], x > 0, example=[x == 0])
    assert [o.status for o in discharge([narrowed, useless])] == ["failed", "proved"]


@pytest.mark.parametrize("answers", [[None], [False, None]])
def test_when_z3_gives_up_on_the_goal_or_the_hypotheses_nothing_is_proved(monkeypatch, answers):
    stream = iter(answers)
    monkeypatch.setattr(Z3Solver, "check", lambda *_, **__: next(stream))
    [outcome] = discharge([TRUE])
    assert (outcome.status, outcome.holds) == (Status.UNKNOWN, False)


def test_exported_scripts_stand_alone_in_cvc5(tmp_path):
    pytest.importorskip("cvc5")
    discharge([TRUE, FALSE], export=tmp_path / "smt")
    scripts = [path.read_text() for path in sorted((tmp_path / "smt").iterdir())]
    assert cvc5_solver.answers(scripts) == ["unsat", "sat"]


def test_a_cross_check_fails_unless_cvc5_agrees(monkeypatch):
    pytest.importorskip("cvc5")
    monkeypatch.setattr(cvc5_solver, "answers", lambda *_: ["unknown"])
    assert not discharge([TRUE], cross_check=True)[0].holds
    monkeypatch.setattr(cvc5_solver, "answers", lambda *_: ["sat"])
    with pytest.raises(Disagreement, match="cvc5 refutes"):
        discharge([TRUE], cross_check=True)
