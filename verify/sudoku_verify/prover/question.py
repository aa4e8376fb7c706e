"""The one question that every method answers."""

from functools import cached_property

from attrs import field, frozen

from sudoku_models import BadInput, Board, Game, Position, Strategy
from sudoku_models.expansion import require_fit
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.referee import AnyStrategy, RoleStrategy, side_of
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.prover.catalogue import Family, Subject, cases_from, cases_of
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.prover.seat import Seat
from sudoku_verify.prover.sizes import EveryDimension, Sizes
from sudoku_verify.prover.spelling import as_reply

Where = Position | Sizes | EveryDimension


@frozen(eq=False)
class Question:
    """Does the subject win every game, under these rules, from this start or on all these boards?

    With `within`, it must have won by then: that counts its own moves. A method reads `start`,
    `sizes`, `strategy` or `rules` only if its needs make sure that there is one.
    """

    subject: Subject
    where: Where
    game: Game = field(factory=Game)
    within: int | None = None
    wants_certificate: bool = False
    is_verified: bool = False

    @property
    def start(self) -> Position:
        assert isinstance(self.where, Position)
        return self.where

    @property
    def sizes(self) -> Sizes:
        assert isinstance(self.where, Sizes)
        return self.where

    @property
    def strategy(self) -> AnyStrategy:
        assert not isinstance(self.subject, Family)
        return self.subject

    @property
    def rules(self) -> RuleStrategy:
        assert isinstance(self.subject, RuleStrategy)
        return self.subject

    @cached_property
    def reply(self) -> Strategy | Family | None:
        """The subject as a function of the last move, if it is one, however it was spelt."""
        if not isinstance(self.subject, RoleStrategy):
            return self.subject
        if not isinstance(self.subject, RuleStrategy) or self.game != Game():
            return None
        reply = as_reply(self.subject, self.where if isinstance(self.where, Position) else None)
        if reply is None or not self.wants_certificate:
            return reply
        # Any certificate but a pairing states the rules as written, and so must a verified one.
        is_pairing = not self.is_verified and pairing_of(self.start.board, reply, self.start)
        return reply if is_pairing else None

    @cached_property
    def seat(self) -> Seat:
        """Whether a reply opens can depend on the board, so it has a seat only at a `start`."""
        if isinstance(self.subject, RoleStrategy):
            return Seat(self.game, self.subject.role, self.within)
        return Seat(self.game, side_of(self.strategy, self.start))

    @property
    def has_a_seat(self) -> bool:
        is_one_reply = isinstance(self.where, Position) and not isinstance(self.subject, Family)
        return is_one_reply or isinstance(self.subject, RoleStrategy)

    def fits(self, board: Board) -> bool:
        """Whether the model can play the subject there. The user named no such board."""
        try:
            if isinstance(self.subject, RuleStrategy):
                require_fit(self.subject, board)
            elif isinstance(self.subject, FormulaStrategy):
                self.subject.require_fit(board)
        except BadInput:
            return False
        return True

    @cached_property
    def terms(self) -> BoardTerms:
        return BoardTerms.of(self.start.board)

    @cached_property
    def cases(self) -> list[StrategyTerms]:
        """The reply as terms, at the start. That may take a table of all its answers."""
        assert self.reply is not None
        return cases_from(self.start, self.reply)

    def cases_on(self, sizes: BoardTerms) -> list[StrategyTerms]:
        assert self.reply is not None
        return cases_of(self.reply, sizes)
