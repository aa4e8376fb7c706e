"""Proof obligations: the only route to the evidence `solver`."""

import re
from collections.abc import Iterable, Sequence

import z3
from attrs import evolve, field, frozen

from sudoku_verify.evidence.outcomes import ObligationOutcome, Status
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName, make_folder, write_text
from sudoku_verify.solvers import cvc5_solver
from sudoku_verify.solvers.z3_solver import Z3Solver, smtlib


def _formulas(formulas: Iterable[z3.BoolRef]) -> tuple[z3.BoolRef, ...]:
    return tuple(formulas)


@frozen(eq=False)
class Obligation:
    """The hypotheses imply the goal.

    `example` only helps Z3 to satisfy the hypotheses, say by fixing a size. The proof ignores it.
    """

    name: str
    statement: str
    hypotheses: tuple[z3.BoolRef, ...] = field(converter=_formulas)
    goal: z3.BoolRef
    example: tuple[z3.BoolRef, ...] = field(default=(), converter=_formulas)

    def script(self) -> str:
        """Standalone SMT-LIB, which is `unsat` exactly if the obligation holds."""
        comment = " ".join(f"{self.name}: {self.statement}".split())
        return f"; {comment}\n" + smtlib(*self.hypotheses, z3.Not(self.goal))


def discharge(
    obligations: Sequence[Obligation],
    deadline: Deadline = NEVER,
    *,
    export: FileName | None = None,
    cross_check: bool = False,
    seed: int = 0,
) -> tuple[ObligationOutcome, ...]:
    """Put each obligation to Z3 and, for a cross-check, those that hold to cvc5 as well."""
    if cross_check:
        cvc5_solver.require_cvc5()
    if export is not None:
        export_obligations(obligations, export)
    outcomes = tuple(_ask_z3(obligation, deadline, seed) for obligation in obligations)
    return ask_cvc5(obligations, outcomes, deadline) if cross_check else outcomes


def ask_cvc5(
    obligations: Sequence[Obligation], outcomes: Sequence[ObligationOutcome], deadline: Deadline
) -> tuple[ObligationOutcome, ...]:
    """Z3's outcomes for these obligations, with cvc5's opinion of each that holds."""
    checked = list(outcomes)
    held = [i for i, outcome in enumerate(outcomes) if outcome.holds]
    answers = cvc5_solver.answers([obligations[i].script() for i in held], deadline)
    for i, answer in zip(held, answers, strict=True):
        checked[i] = _with_second_opinion(outcomes[i], answer)
    return tuple(checked)


def _ask_z3(obligation: Obligation, deadline: Deadline, seed: int) -> ObligationOutcome:
    def outcome(status: Status, model: z3.ModelRef | None = None) -> ObligationOutcome:
        return ObligationOutcome(obligation.name, obligation.statement, status, model=model)

    solver = Z3Solver(seed=seed)
    solver.add(*obligation.hypotheses)
    solver.push()
    solver.add(z3.Not(obligation.goal))
    broken = solver.check(deadline=deadline)
    if broken is None:
        return outcome(Status.UNKNOWN)
    if broken:
        return outcome(Status.FAILED, solver.model())
    solver.pop()
    if obligation.example:
        solver.push()
        solver.add(*obligation.example)
        if solver.check(deadline=deadline):
            return outcome(Status.PROVED)
        solver.pop()
    satisfiable = solver.check(deadline=deadline)
    return outcome({True: Status.PROVED, False: Status.VACUOUS, None: Status.UNKNOWN}[satisfiable])


def _with_second_opinion(outcome: ObligationOutcome, answer: str) -> ObligationOutcome:
    if answer == "sat":
        raise Disagreement(f"Z3 proves the obligation {outcome.name}, but cvc5 refutes it")
    if answer == "unsat":
        return evolve(outcome, cross_checked=True)
    return evolve(outcome, status=Status.UNCONFIRMED)


def export_obligations(obligations: Sequence[Obligation], name: FileName) -> None:
    folder = make_folder(name)
    for number, obligation in enumerate(obligations, 1):
        stem = re.sub(r"[^\w-]+", "-", obligation.name)
        write_text(folder / f"{number:02}-{stem}.smt2", obligation.script())
