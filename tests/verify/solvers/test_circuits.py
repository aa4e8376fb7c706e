from itertools import product

import pytest
import z3
from hypothesis import given, strategies as st

from sudoku_verify.evidence.obligations import Engine, Obligation, Prover
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.solvers.circuits import CircuitSolver

INPUTS = a, b, c = z3.Bools("a b c")
TRUTHS = [z3.BoolVal(False), z3.BoolVal(True)]
GATES = {}

formulas = st.recursive(
    st.sampled_from([*INPUTS, *TRUTHS]),
    lambda parts: st.one_of(
        st.builds(z3.Not, parts),
        st.builds(z3.Implies, parts, parts),
        st.builds(z3.And, st.lists(parts, max_size=3)),
        st.builds(z3.Or, st.lists(parts, max_size=3)),
    ),
    max_leaves=12,
)


@given(formulas, formulas)
def test_the_answer_is_that_of_the_truth_table(one, other):
    both = z3.And(one, other)
    rows = (zip(INPUTS, row, strict=True) for row in product(TRUTHS, repeat=3))
    can_hold = any(z3.is_true(z3.simplify(z3.substitute(both, *row))) for row in rows)
    solver = CircuitSolver([one], GATES)
    solver.add(other)
    assert solver.check() == can_hold
    assert not can_hold or z3.is_true(solver.model().eval(both, model_completion=True))


def test_an_obligation_is_proved_broken_or_vacuous():
    def status(hypotheses, goal):
        obligation = Obligation("any", "", hypotheses, goal, engine=Engine.HARD_BITS)
        return Prover().attempt([obligation]).outcomes[0].status

    assert status([a, z3.Implies(a, b)], b) is Status.PROVED
    assert status([b, z3.Implies(a, b)], a) is Status.FAILED
    assert status([a, z3.Not(a)], b) is Status.VACUOUS


@pytest.mark.parametrize("formula", [z3.Xor(a, b), z3.Int("x") > 0])
def test_what_is_no_circuit_is_refused(formula):
    with pytest.raises(TypeError, match="no gate"):
        CircuitSolver([formula], {}).check()


def test_a_deep_circuit_is_read_after_a_time_out():
    chain, gates = a, {}
    for _ in range(3000):
        chain = z3.And(z3.Or(chain, c), b)
    with pytest.raises(OutOfTime):
        CircuitSolver([chain], gates).check(deadline=Deadline(1e-9))
    assert not CircuitSolver([chain, z3.Not(a), z3.Not(c)], gates).check()
