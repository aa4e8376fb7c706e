import pytest
import z3
from attrs import evolve

from sudoku_verify.evidence.obligations import Obligation, Prover
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.prover.result import ProveResult
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.solvers import cvc5_solver
from sudoku_verify.solvers.z3_solver import Z3Solver

x = z3.Int("x")
TRUE = Obligation("true", "", [x > 1], x > 0)
FALSE = Obligation("false", "", [x > 1], x > 2)
VACUOUS = Obligation("vacuous", "", [x > 1, x < 0], x == 7)


QUESTION = ProveResult(verdict=Verdict.UNKNOWN, strategy="any", player=None)


def statuses(*obligations):
    return [Prover().attempt([each]).outcomes[0].status for each in obligations]


def test_only_an_implication_with_satisfiable_hypotheses_is_proved():
    assert statuses(TRUE, FALSE, VACUOUS) == ["proved", "failed", "vacuous"]
    assert Prover().attempt([FALSE]).value(x) == 2


@pytest.mark.parametrize(
    ("last", "verdict", "evidence"),
    [(TRUE, "proved", "solver"), (FALSE, "unknown", None), (VACUOUS, "unknown", None)],
)
def test_a_verdict_takes_every_obligation(last, verdict, evidence):
    result = Prover().decide(QUESTION, [TRUE, last], assumes=("a step",))
    assert (result.verdict, result.evidence) == (verdict, evidence)
    assert bool(result.assumes) == result.ok


def test_no_obligation_proves_nothing():
    with pytest.raises(Disagreement):
        Prover().decide(QUESTION, [])


def test_hypotheses_may_be_vacuous_only_for_a_reason_that_is_proved():
    attempt = Prover().attempt([evolve(VACUOUS, if_vacuous=TRUE), FALSE])
    assert (attempt.holds, attempt.obligations) == (True, (TRUE,))
    with pytest.raises(Disagreement):
        Prover().attempt([evolve(VACUOUS, if_vacuous=FALSE)])


def test_an_example_helps_with_the_hypotheses_and_never_with_the_goal():
    narrowed = Obligation("narrowed", "", [x > 1], x > 2, example=[x == 5])
    useless = Obligation("useless", "", [x > 1], x > 0, example=[x == 0])
    assert statuses(narrowed, useless) == ["failed", "proved"]


@pytest.mark.parametrize("answers", [[None], [False, None]])
def test_when_z3_gives_up_on_the_goal_or_the_hypotheses_nothing_is_proved(monkeypatch, answers):
    stream = iter(answers)
    monkeypatch.setattr(Z3Solver, "check", lambda *_, **__: next(stream))
    [outcome] = Prover().attempt([TRUE]).outcomes
    assert (outcome.status, outcome.holds) == (Status.UNKNOWN, False)


def test_exported_scripts_stand_alone_in_cvc5(tmp_path):
    pytest.importorskip("cvc5")
    Prover(export=tmp_path / "smt").write([TRUE, FALSE])
    scripts = [path.read_text() for path in sorted((tmp_path / "smt").iterdir())]
    assert cvc5_solver.answers(scripts) == ["unsat", "sat"]


def test_a_proof_that_cvc5_cannot_check_in_full_is_no_answer_and_hides_no_other():
    pytest.importorskip("cvc5")
    # This is unsatisfiable, but cvc5 has no proof rules for floating point.
    gap = "(set-logic ALL)(declare-const f Float32)(assert (fp.lt f f))(check-sat)"
    scripts = [TRUE.script(), gap, FALSE.script(), gap]
    assert cvc5_solver.answers(scripts) == ["unsat", "unknown", "sat", "unknown"]


def test_a_cross_check_fails_unless_cvc5_agrees(monkeypatch):
    pytest.importorskip("cvc5")
    monkeypatch.setattr(cvc5_solver, "answers", lambda *_: ["unknown"])
    assert not Prover(cross_check=True).decide(QUESTION, [TRUE]).ok
    monkeypatch.setattr(cvc5_solver, "answers", lambda *_: ["sat"])
    with pytest.raises(Disagreement, match="cvc5 refutes"):
        Prover(cross_check=True).decide(QUESTION, [TRUE])
