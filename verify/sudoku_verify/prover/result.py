"""What `prove` returns."""

from enum import StrEnum
from typing import ClassVar, Self

from attrs import evolve, field, frozen

from sudoku_models import Loss, Move, Position, Role, Strategy
from sudoku_models.games import Side
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.outcomes import ObligationOutcome
from sudoku_verify.evidence.result import NOT_IN_JSON, Result, Verdict
from sudoku_verify.evidence.witnesses import replayed


class Method(StrEnum):
    PAIRING = "pairing"
    INDUCTION = "induction"
    TWO_ROUNDS = "two rounds"
    UNROLLING = "unrolling"
    EVERY_GAME = "every game"
    HOSTILE_PLAY = "hostile play"
    ROW_FILL = "row-fill"


@frozen
class State:
    """A position, and the opponent's move in it."""

    position: Position
    move: Move | None


@frozen(kw_only=True)
class BrokenStep(State):
    """A state that meets the invariant, and a move of the opponent's after which the step fails.

    No game need reach it. `move` is None if the invariant fails at the start, or just after the
    strategy's opening. `reply` and its `rule`, from 1, are None if the rules give no move.
    `broken` is what fails, in words or as the formula of the invariant.
    """

    memory: dict[str, int] = field(factory=dict, hash=False)
    move: Move | None = None
    reply: Move | None = None
    rule: int | None = None
    broken: str


@frozen(kw_only=True)
class ProveResult(Result):
    """`board` is the board asked about or, for all sizes, the one on which the strategy failed.

    `assume` is the user's condition on the sizes, and `except_` lists each (n, k) that the proof
    leaves out. `dimensions` is None if the claim is about every number of them. `position` is the
    start, if it is not the empty board. `turns` is None if either side may begin. `file` is the
    user's strategy file, if any.

    `methods` are those that the verdict came from, and `invariant` has the formulas on which an
    induction went through. A Spoiler who is proved to win makes at most `moves` moves.
    `theorems` are the ids of the Lean theorems that prove the claim with no step left on paper.

    A refutation has `game`, every move before the failing `reply`, which is None if there is
    none, and `clash`, the move that the reply conflicts with. `rules` has the rule behind each
    move of `game`, from 1, or None for the opponent's, and `reply_rule` is the one that failed.

    No game is lost in which the opponent makes at most `safe_rounds` moves. `state` breaks an
    induction, and `dead_rules` apply in no game.
    """

    command: ClassVar[str] = "prove"

    strategy: str
    player: str | None
    first: Role | None = None
    turns: tuple[Side, ...] | None = None
    misere: bool = False
    within: int | None = None
    all_sizes: bool = False
    assume: str | None = None
    diagonals: bool = False
    dimensions: int | None = 2
    except_: tuple[tuple[int, int], ...] = ()
    position: Position | None = None
    file: str | None = None

    methods: tuple[Method, ...] = ()
    obligations: tuple[ObligationOutcome, ...] = ()
    invariant: tuple[str, ...] | None = None
    moves: int | None = None
    theorems: tuple[str, ...] = ()

    game: tuple[Move, ...] | None = None
    reply: Move | None = None
    clash: Move | None = None
    rules: tuple[int | None, ...] | None = None
    reply_rule: int | None = None

    safe_rounds: int | None = None
    state: BrokenStep | None = None
    dead_rules: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()

    # For the view, whose words are "{strategy} {aim} on {boards}", the last being for all sizes.
    subject: Strategy | None = field(default=None, eq=False, repr=False, metadata=NOT_IN_JSON)
    rule_file: RuleStrategy | None = field(default=None, repr=False, metadata=NOT_IN_JSON)
    aim: str = field(default="is safe", metadata=NOT_IN_JSON)
    boards: str = field(default="boards of every size", metadata=NOT_IN_JSON)
    is_shortest: bool = field(default=False, metadata=NOT_IN_JSON)

    def noting(self, note: str) -> Self:
        return evolve(self, notes=(*self.notes, note))

    def refuted_by(self, loss: Loss) -> Self:
        """The loss must be one that the model has played."""
        return evolve(
            self,
            verdict=Verdict.REFUTED,
            evidence=replayed(loss),
            reason=loss.reason,
            game=loss.game,
            reply=loss.reply,
            clash=loss.clash.first if loss.clash else None,
            rules=loss.rules if self.rule_file else None,
            reply_rule=loss.reply_rule,
        )


@frozen(kw_only=True)
class RulesResult(ProveResult):
    """The result for a rule file or a `PythonStrategy`, whose `player` is the role it names."""
