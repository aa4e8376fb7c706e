"""Attempts at a proof. Each has a budget, so that one hard formula cannot starve the next idea."""

from collections.abc import Iterable, Sequence

from attrs import field, frozen

from sudoku_models import BadInput, Board, Loss, Move, Player
from sudoku_verify.commands.prove.induction import Induction
from sudoku_verify.commands.prove.result import State
from sudoku_verify.encoding.finite.rules import MoveTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Obligation, discharge
from sudoku_verify.evidence.outcomes import ObligationOutcome, Status
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement, OutOfTime

MAX_SIDE = 10**30
BUDGET_SECONDS = 15.0
"""For one obligation. A longer `timeout` raises it to a quarter of that."""

BY_INDUCTION = "the principle of induction over the rounds of a game"


@frozen
class Attempt:
    """Obligations and their outcomes, up to the first that does not hold."""

    obligations: tuple[Obligation, ...] = ()
    outcomes: tuple[ObligationOutcome, ...] = ()

    def __add__(self, other: "Attempt") -> "Attempt":
        return Attempt(self.obligations + other.obligations, self.outcomes + other.outcomes)

    @property
    def holds(self) -> bool:
        return all(outcome.holds for outcome in self.outcomes)

    @property
    def has_failed(self) -> bool:
        return self.has(Status.FAILED)

    def has(self, status: Status) -> bool:
        return any(outcome.status is status for outcome in self.outcomes)

    def value(self, term: Term) -> int:
        """A term's value in the counter-model of an attempt that has failed."""
        return int(self.outcomes[-1].model.eval(term, model_completion=True).as_long())

    def move(self, terms: MoveTerms) -> Move:
        return Move.of(*map(self.value, terms.numbers))


@frozen(kw_only=True)
class Finding:
    """Where the attempts led."""

    verdict: Verdict
    attempt: Attempt = field(factory=Attempt)
    player: str | None = None
    evidence: Evidence | None = None
    board: Board | None = None
    loss: Loss | None = None
    state: State | None = None
    reason: str | None = None
    assumes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@frozen
class Prover:
    deadline: Deadline = NEVER
    seed: int = 0

    def budget(self) -> Deadline:
        return self.deadline.within(max(BUDGET_SECONDS, (self.deadline.timeout or 0) / 4))

    def attempt(self, obligations: Iterable[Obligation]) -> Attempt:
        attempt = Attempt()
        for obligation in obligations:
            try:
                [outcome] = discharge([obligation], self.budget(), seed=self.seed)
            except OutOfTime:
                self.deadline.check()
                outcome = ObligationOutcome(obligation.name, obligation.statement, Status.UNKNOWN)
            attempt += Attempt((obligation,), (outcome,))
            if not outcome.holds:
                break
        return attempt

    def induct(self, inductions: Iterable[Induction]) -> Attempt:
        attempt = Attempt()
        for induction in inductions:
            if attempt.holds:
                attempt += not_vacuous(self.attempt(induction.base()))
            if attempt.holds:
                attempt += self._step(induction)
        return attempt

    def _step(self, induction: Induction) -> Attempt:
        step = self.attempt(induction.step())
        if not step.has(Status.VACUOUS):
            return step
        no_move = not_vacuous(self.attempt([induction.no_move()]))
        if no_move.has_failed:
            raise Disagreement("a move can be made, yet nothing meets the induction's hypotheses")
        return no_move


def not_vacuous(attempt: Attempt) -> Attempt:
    if attempt.has(Status.VACUOUS):
        raise Disagreement("what is assumed of the strategy and the sizes contradicts itself")
    return attempt


def require_provable(board: Board) -> None:
    if board.side > MAX_SIDE:
        raise BadInput(f"the side of the board may be at most {MAX_SIDE:.0e}")


def player_of(cases: Sequence[StrategyTerms]) -> str:
    players = [Player.SECOND if case.opening is None else Player.FIRST for case in cases]
    if len(set(players)) == 1:
        return players[0]
    return ", ".join(
        f"{player} if {case.case}" for player, case in zip(players, cases, strict=True)
    )
