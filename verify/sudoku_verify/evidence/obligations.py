"""Proof obligations, and the one route from them to a verdict with the evidence `solver`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

import z3
from attrs import evolve, field, frozen

from sudoku_verify.evidence.outcomes import ObligationOutcome, Status
from sudoku_verify.evidence.result import Evidence, Result, Verdict
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName, make_folder, write_text
from sudoku_verify.runtime.work import OutOfWork, Work
from sudoku_verify.solvers import cvc5_solver
from sudoku_verify.solvers.circuits import CircuitSolver, Gates
from sudoku_verify.solvers.z3_solver import BOOLEAN, Z3Solver, smtlib

R = TypeVar("R", bound=Result)
"""A result that has the field `obligations`."""

Answer = tuple[Status, z3.ModelRef | None]

_IF_MET = {True: Status.PROVED, False: Status.VACUOUS, None: Status.UNKNOWN}
"""The status of an implication that holds, by whether anything meets its hypotheses."""
_UNITS_TO_ASK = 5_000
"""What it takes to make an obligation and a solver for it, beside the search."""
_UNITS_BEFORE_CADICAL = 400_000


class Engine(Enum):
    """How Z3 goes about an obligation. That changes its speed, and never the meaning."""

    GENERAL = auto()
    BITS = auto()  # for Boolean formulas alone: its SAT solver for a while, and then CaDiCaL
    HARD_BITS = auto()  # CaDiCaL at once, which takes longer to load and far less to search
    MATCHING = auto()  # quantifiers are instantiated by patterns alone, so it gives up early


def _formulas(formulas: Iterable[z3.BoolRef]) -> tuple[z3.BoolRef, ...]:
    return tuple(formulas)


@frozen(eq=False)
class Obligation:
    """The hypotheses imply the goal.

    `example` only helps Z3 to satisfy the hypotheses, say by fixing a size. The proof ignores it.
    Where they may rightly be unsatisfiable, as when no game gets that far, `if_vacuous` says so
    outright. It then takes the place of this obligation and of those that follow it.
    """

    name: str
    statement: str
    hypotheses: tuple[z3.BoolRef, ...] = field(converter=_formulas)
    goal: z3.BoolRef
    example: tuple[z3.BoolRef, ...] = field(default=(), converter=_formulas)
    if_vacuous: "Obligation | None" = None
    engine: Engine = Engine.GENERAL

    @property
    def key(self) -> tuple[object, ...]:
        """Z3 keeps one copy of each term, so equal obligations have one key while they live."""
        return self.name, *(term.get_id() for term in (*self.hypotheses, self.goal))

    def script(self) -> str:
        """Standalone SMT-LIB, which is `unsat` exactly if the obligation holds."""
        comment = " ".join(f"{self.name}: {self.statement}".split())
        return f"; {comment}\n" + smtlib(*self.hypotheses, z3.Not(self.goal))


@frozen
class Attempt:
    """Obligations and their outcomes, up to the first that is not proved."""

    obligations: tuple[Obligation, ...] = ()
    outcomes: tuple[ObligationOutcome, ...] = ()

    def __add__(self, other: "Attempt") -> "Attempt":
        return Attempt(self.obligations + other.obligations, self.outcomes + other.outcomes)

    @property
    def is_settled(self) -> bool:
        return not self.has(Status.UNKNOWN)

    def without_witness(self) -> "Attempt":
        """For a counter-model that stands for nothing real: it shows no failure."""
        outcomes = (
            evolve(each, status=Status.UNKNOWN) if each.status is Status.FAILED else each
            for each in self.outcomes
        )
        return Attempt(self.obligations, tuple(outcomes))

    def without_repeats(self) -> "Attempt":
        if not self.holds:
            return self
        pairs = {pair[0].key: pair for pair in zip(self.obligations, self.outcomes, strict=True)}
        return Attempt(*zip(*pairs.values(), strict=True))

    @property
    def holds(self) -> bool:
        return all(outcome.status is Status.PROVED for outcome in self.outcomes)

    @property
    def has_failed(self) -> bool:
        return self.has(Status.FAILED)

    def has(self, status: Status) -> bool:
        return any(outcome.status is status for outcome in self.outcomes)

    @property
    def has_guess(self) -> bool:
        """Z3 gave up with a counter-model that meets only the instances that it had made."""
        return self.has(Status.UNKNOWN) and self.outcomes[-1].model is not None

    def value(self, term: z3.ExprRef) -> int:
        """A term's value in the counter-model of an attempt, or in its guess. True is 1."""
        value = self.outcomes[-1].model.eval(term, model_completion=True)
        return int(z3.is_true(value) if z3.is_bool(value) else value.as_long())


@frozen
class Prover:
    """How one run puts obligations to Z3, writes them out, and has cvc5 confirm them.

    Each search is charged to `work`. A copy with other `work` remembers all that this one has
    learnt, so a method that was out of work can begin again and repeat no search.
    """

    deadline: Deadline = NEVER
    seed: int = 0
    export: FileName | None = None
    cross_check: bool = False
    work: Work = field(factory=Work, eq=False)
    _answered: dict[object, Attempt] = field(factory=dict, eq=False, repr=False)
    _circuits: dict[object, list[CircuitSolver]] = field(factory=dict, eq=False, repr=False)
    _gates: Gates = field(factory=dict, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.cross_check:
            cvc5_solver.require_cvc5()
        if self.export is not None:
            make_folder(self.export)

    def attempt(self, obligations: Iterable[Obligation], limit: float | None = None) -> Attempt:
        """Raises `OutOfWork` if the prover's work does not suffice.

        With a `limit`, each obligation has that much instead, even if it overdraws, and is
        `unknown` past it. So no outcome depends on how much work was left.
        """
        attempt = Attempt()
        for obligation in obligations:
            answer = self._answer(obligation, limit)
            if answer.has(Status.VACUOUS) and obligation.if_vacuous is not None:
                instead = self.attempt([obligation.if_vacuous], limit)
                if instead.has_failed:
                    raise Disagreement(f"nothing meets the hypotheses of {obligation.name}")
                return attempt + instead
            attempt += answer
            if not attempt.holds:
                break
        return attempt

    def conclude(
        self, question: R, attempt: Attempt, verdict: Verdict = Verdict.PROVED, **more: Any
    ) -> R:
        """The `verdict`, with `more` fields, if every obligation is proved. Otherwise `unknown`."""
        attempt = attempt.without_repeats()
        self.write(attempt.obligations)
        return self._judged(question, attempt, verdict, more)

    def decide(
        self,
        question: R,
        obligations: Sequence[Obligation],
        verdict: Verdict = Verdict.PROVED,
        **more: Any,
    ) -> R:
        """`conclude`, for a proof that has no rival: it is written first, and tried to its end."""
        self.write(obligations)
        attempts = (self.attempt([each]) for each in obligations)
        return self._judged(question, sum(attempts, Attempt()), verdict, more)

    def record(self, result: R, attempt: Attempt) -> R:
        """List an attempt in a result whose verdict does not rest on it."""
        self.write(attempt.obligations)
        return _with(result, obligations=self._confirmed(attempt))

    def write(self, obligations: Sequence[Obligation]) -> None:
        """Export these, if the run asks for that."""
        if self.export is not None:
            folder = make_folder(self.export)
            for number, obligation in enumerate(obligations, 1):
                self.deadline.check()
                stem = re.sub(r"[^\w-]+", "-", obligation.name)
                write_text(folder / f"{number:02}-{stem}.smt2", obligation.script())

    def _judged(self, question: R, attempt: Attempt, verdict: Verdict, more: dict[str, Any]) -> R:
        outcomes = self._confirmed(attempt)
        if not outcomes:
            raise Disagreement("a verdict needs at least one obligation")
        result = _with(question, obligations=outcomes)
        for outcome in outcomes:
            if outcome.status is not Status.PROVED:
                reason = f"the obligation {outcome.name} is not proved"
                if outcome.status is Status.UNCONFIRMED:
                    reason = "Z3 has a proof, but cvc5 could not confirm it"
                return _with(result, verdict=Verdict.UNKNOWN, evidence=None, reason=reason)
        return _with(result, verdict=verdict, evidence=Evidence.SOLVER, **{"reason": None} | more)

    def _answer(self, obligation: Obligation, limit: float | None) -> Attempt:
        key = obligation.key, obligation.engine, limit
        if key not in self._answered:
            self.work.check()
            try:
                status, model = self._ask(obligation, limit)
            finally:
                self.work.charge(_UNITS_TO_ASK)
            outcome = ObligationOutcome(obligation.name, obligation.statement, status, model=model)
            self._answered[key] = Attempt((obligation,), (outcome,))
        return self._answered[key]

    def _ask(self, obligation: Obligation, limit: float | None) -> Answer:
        if limit is not None:
            with suppress(OutOfWork), self.work.portion(limit) as work:
                return evolve(self, work=work)._ask(obligation, None)
            return Status.UNKNOWN, None
        if obligation.engine is Engine.BITS and obligation.key not in self._circuits:
            with suppress(OutOfWork), self.work.portion(_UNITS_BEFORE_CADICAL) as work:
                return _ask_z3(obligation, self.seed, self.deadline, work)
        if obligation.engine in (Engine.BITS, Engine.HARD_BITS):
            return self._ask_cadical(obligation)
        return _ask_z3(obligation, self.seed, self.deadline, self.work)

    def _ask_cadical(self, obligation: Obligation) -> Answer:
        """Its searches outlive an `OutOfWork`, and so go on where they stopped."""
        goals = [z3.Not(obligation.goal)], obligation.example, ()
        breaking, with_example, meeting = self._circuits.setdefault(
            obligation.key,
            [
                CircuitSolver([*obligation.hypotheses, *more], self._gates, seed=self.seed)
                for more in goals
            ],
        )
        self.work.check()
        check = partial(CircuitSolver.check, deadline=self.deadline, work=self.work)
        answer: Answer
        if check(breaking):
            answer = Status.FAILED, breaking.model()
        else:
            answer = _IF_MET[check(with_example) or check(meeting)], None
        del self._circuits[obligation.key]
        return answer

    def _confirmed(self, attempt: Attempt) -> tuple[ObligationOutcome, ...]:
        """The outcomes, with cvc5's opinion of a whole proof if the run asks for that."""
        if not (self.cross_check and attempt.holds):
            return attempt.outcomes
        scripts = [obligation.script() for obligation in attempt.obligations]
        answers = cvc5_solver.answers(scripts, self.deadline)
        return tuple(map(_with_second_opinion, attempt.outcomes, answers))


def _with(result: R, **fields: Any) -> R:
    return evolve(result, **fields)


def _ask_z3(obligation: Obligation, seed: int, deadline: Deadline, work: Work) -> Answer:
    def solver_for(*more: z3.BoolRef, **options: bool) -> Z3Solver:
        is_boolean = obligation.engine is Engine.BITS
        solver = (
            Z3Solver(BOOLEAN, seed=seed) if is_boolean else Z3Solver(None, seed=seed, **options)
        )
        solver.add(*obligation.hypotheses, *more)
        if not is_boolean:
            solver.push()  # which selects the incremental solver, the steadier one
        return solver

    def check(solver: Z3Solver) -> bool | None:
        return solver.check(deadline=deadline, work=work)

    solver = solver_for(mbqi=obligation.engine is not Engine.MATCHING)
    solver.add(z3.Not(obligation.goal))
    broken = check(solver)
    if broken is None:
        guess = None
        if obligation.engine is Engine.MATCHING:
            with suppress(z3.Z3Exception):
                guess = solver.model()
        return Status.UNKNOWN, guess
    if broken:
        return Status.FAILED, solver.model()
    if obligation.example and check(solver_for(*obligation.example, macro_finder=True)):
        return Status.PROVED, None
    if obligation.engine is Engine.GENERAL:
        solver.pop()
    else:
        solver = solver_for()
    return _IF_MET[check(solver)], None


def _with_second_opinion(outcome: ObligationOutcome, answer: str) -> ObligationOutcome:
    if answer == "sat":
        raise Disagreement(f"Z3 proves the obligation {outcome.name}, but cvc5 refutes it")
    if answer == "unsat":
        return evolve(outcome, cross_checked=True)
    return evolve(outcome, status=Status.UNCONFIRMED)
