"""What the methods have shown about one question."""

from attrs import define, field, frozen

from sudoku_models import Loss
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.obligations import Attempt
from sudoku_verify.prover.pairing import Pairing
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import BrokenStep, Method
from sudoku_verify.runtime.errors import Disagreement


@frozen(kw_only=True)
class Proof:
    """It rests on a `pairing`, or else on the obligations of `attempt` and on any games played.

    The strategy makes at most `moves` moves, and the opponent at most `rounds`.
    """

    method: Method
    pairing: Pairing | None = None
    attempt: Attempt = field(factory=Attempt)
    has_played: bool = False
    assumes: tuple[str, ...] = ()
    invariant: tuple[str, ...] | None = None
    moves: int | None = None
    rounds: int | None = None


@frozen(kw_only=True)
class Refutation:
    """A game that the model has lost. Its `question` is about one board."""

    method: Method
    question: Question
    loss: Loss
    attempt: Attempt = field(factory=Attempt)
    is_shortest: bool = False


@frozen
class Setback:
    """Where an induction stopped, and a state that shows why, if there is one."""

    attempt: Attempt
    state: BrokenStep | None = None


@define(eq=False)
class Knowledge:
    """No game is lost in which the opponent makes at most `safe_rounds` moves; -1 says nothing.

    `proofs` has first the one that settled the question. `broken_hint` is what became of the
    file's own invariant, if it does not serve, and `setback` of any other induction. An
    `obstacle` says why no method is worth trying, and `no_proof` that none could prove it.
    Of all sizes, the smallest `safe_boards` are
    proved, and that is None until their search has ended.
    """

    question: Question
    proofs: list[Proof] = field(factory=list)
    refutation: Refutation | None = None
    safe_rounds: int = -1
    safe_boards: int | None = None
    broken_hint: Setback | None = None
    setback: Setback | None = None
    obstacle: str | None = None
    no_proof: str | None = None
    player: str | None = None
    rules_used: set[int] = field(factory=set)
    dead_rules: frozenset[int] = frozenset()
    notes: list[str] = field(factory=list)

    @property
    def is_open(self) -> bool:
        return not (self.proofs or self.refutation or self.obstacle)

    @property
    def unused_rules(self) -> frozenset[int]:
        """Those that have applied in none of the games played so far. They count from 1."""
        subject = self.question.subject
        count = len(subject.rules) if isinstance(subject, RuleStrategy) else 0
        return frozenset(range(1, count + 1)) - self.rules_used

    def prove(self, proof: Proof) -> None:
        if self.refutation:
            raise Disagreement(f"{proof.method} proves a strategy that loses a game in the model")
        self.proofs.append(proof)

    def refute(self, refutation: Refutation) -> None:
        question, method = refutation.question, refutation.method
        if self.proofs:
            raise Disagreement(f"{method} finds a lost game that {self.proofs[0].method} rules out")
        if question.seat.rounds_in(len(refutation.loss.game)) <= self.safe_rounds:
            raise Disagreement(f"{method} finds a lost game within the rounds proved safe")
        self.refutation = refutation

    def forget(self, obstacle: str) -> None:
        """Not even the safe rounds stand."""
        self.proofs, self.refutation, self.safe_rounds, self.obstacle = [], None, -1, obstacle

    def note_safe(self, rounds: int) -> None:
        self.safe_rounds = max(self.safe_rounds, rounds)
