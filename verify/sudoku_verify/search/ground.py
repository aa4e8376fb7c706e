"""A `cnf.Formula` as SMT-LIB text, which Z3 reads far faster than it builds terms."""

from collections.abc import Iterable, Iterator

from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.search.cnf import Clause, Formula


def smtlib(formula: Formula) -> Iterator[str]:
    """A script in standard SMT-LIB, in small pieces."""
    yield "(set-logic QF_UF)\n"
    yield from _required(formula)
    for variable, rivals in formula.rivals():
        if rivals:
            yield f"(assert (=> m{variable} (not {_any_of(rivals)})))\n"
    yield "(check-sat)\n"


def solve_in_z3(formula: Formula, deadline: Deadline = NEVER, seed: int = 0) -> list[int] | None:
    """The true variables of a model, or None if there is no model."""
    # The standard lacks `at-most`, but it spares Z3 a clause for each pair of rivals.
    limits = (f"(assert ((_ at-most 1) {_terms(each)}))\n" for each in formula.exclusive if each)
    true = _true_names("".join([*_required(formula), *limits]), deadline, seed)
    variables = range(1, formula.variables + 1)
    return None if true is None else [v for v in variables if f"m{v}" in true]


@using_z3()
def _true_names(script: str, deadline: Deadline, seed: int) -> set[str] | None:
    # Z3 takes longer to import than CaDiCaL takes to solve most puzzles.
    import z3

    from sudoku_verify.solvers.z3_solver import Z3Solver

    solver = Z3Solver("QF_FD", seed=seed)
    solver.add_text(script)
    answer = solver.check(deadline=deadline)
    if answer is None:
        raise Stopped("Z3 gave up")
    if not answer:
        return None
    model = solver.model()
    return {name.name() for name in model.decls() if z3.is_true(model[name])}


def _required(formula: Formula) -> Iterator[str]:
    for variable in range(1, formula.variables + 1):
        yield f"(declare-const m{variable} Bool)\n"
    for clause in formula.required:
        yield f"(assert {_any_of(clause)})\n"


def _any_of(clause: Clause) -> str:
    """The standard's `or` takes two arguments or more."""
    return f"(or {_terms(clause)})" if len(clause) > 1 else _terms(clause) or "false"


def _terms(literals: Iterable[int]) -> str:
    return " ".join(f"m{v}" if v > 0 else f"(not m{-v})" for v in literals)
