"""A budget counts a solver's own steps, so the same search always stops at the same place."""

from itertools import combinations

import pytest
import z3

from sudoku_verify.runtime.work import OutOfWork, Work
from sudoku_verify.solvers.circuits import CircuitSolver
from sudoku_verify.solvers.z3_solver import Z3Solver

SOLVERS = {"z3": Z3Solver, "cadical": lambda: CircuitSolver([], {})}


def pigeons_in(solver, holes):
    sits = [z3.BoolVector(f"pigeon{number}", holes) for number in range(holes + 1)]
    pairs = [pair for hole in zip(*sits, strict=True) for pair in combinations(hole, 2)]
    solver.add(*map(z3.Or, sits), *(z3.Not(z3.And(pair)) for pair in pairs))
    return solver


@pytest.mark.parametrize("name", SOLVERS)
def test_a_search_that_is_out_of_work_says_so_and_can_go_on(name):
    solver = pigeons_in(SOLVERS[name](), 7)
    with pytest.raises(OutOfWork):
        solver.check(work=Work(2_000))
    assert solver.check() is False


@pytest.mark.parametrize("name", SOLVERS)
def test_the_same_search_is_charged_the_same(name):
    budgets = [Work.worth(60), Work.worth(60)]
    for work in budgets:
        assert pigeons_in(SOLVERS[name](), 7).check(work=work) is False
    assert budgets[0].left == budgets[1].left < Work.worth(60).left
