"""What `prove` returns."""

from typing import ClassVar, Self

from attrs import evolve, field, frozen

from sudoku_models import Loss, Move, Position, Role, Strategy
from sudoku_verify.evidence.outcomes import ObligationOutcome
from sudoku_verify.evidence.result import NOT_IN_JSON, Result, Verdict
from sudoku_verify.evidence.witnesses import replayed


@frozen
class State:
    """A position and a move that break an induction step. No game need reach them."""

    position: Position
    move: Move


@frozen(kw_only=True)
class ProveResult(Result):
    """`board` is the board asked about or, for all sizes, the one on which the strategy failed.

    `assume` is the user's condition on the sizes, and `except_` lists each (n, k) that the proof
    leaves out. A refutation has `game`, every move before the failing `reply`, which is None if
    it could not be computed, and `clash`, the move of the game that the reply conflicts with.
    `first` narrows a claim about `row-fill` to the games that this player begins.
    `dimensions` is None if the claim is about every number of them. `position` is the start, if
    it is not the empty board, and `game` follows it. `file` is the user's strategy file, if any.
    `theorems` are the ids of the Lean theorems that prove the claim with no step left on paper.
    """

    command: ClassVar[str] = "prove"

    strategy: str
    player: str | None
    first: Role | None = None
    all_sizes: bool = False
    assume: str | None = None
    diagonals: bool = False
    dimensions: int | None = 2
    except_: tuple[tuple[int, int], ...] = ()
    obligations: tuple[ObligationOutcome, ...] = ()
    game: tuple[Move, ...] | None = None
    reply: Move | None = None
    clash: Move | None = None
    state: State | None = None
    notes: tuple[str, ...] = ()
    position: Position | None = None
    file: str | None = None
    theorems: tuple[str, ...] = ()
    subject: Strategy | None = field(default=None, eq=False, repr=False, metadata=NOT_IN_JSON)

    # The view's words: "{strategy} {aim} on {boards}", the last being for all sizes.
    aim: str = field(default="is safe", metadata=NOT_IN_JSON)
    boards: str = field(default="boards of every size", metadata=NOT_IN_JSON)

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
        )
