"""What the methods are asked, and what the symbolic ones answer."""

from attrs import field, frozen

from sudoku_models import Move, Position
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.obligations import Attempt
from sudoku_verify.prover.rules.result import BrokenStep as BrokenStep


@frozen
class Question:
    """Does the strategy win every game from this legal start? If it `opens`, it moves next."""

    strategy: RuleStrategy
    start: Position
    opens: bool


@frozen(kw_only=True)
class Induction:
    """`holds` if every obligation of `attempt` does, and so the strategy wins.

    `invariant` has the formulas that the proof used, and `moves` bounds Spoiler's moves.
    `broken` shows what is wrong with the user's invariant, even if another one made the proof.
    """

    holds: bool
    attempt: Attempt = field(factory=Attempt)
    invariant: tuple[str, ...] = ()
    moves: int | None = None
    broken: BrokenStep | None = None
    assumes: tuple[str, ...] = ()
    reason: str | None = None


@frozen
class Unrolled:
    """No game is lost in which the opponent makes at most `safe_rounds` moves; -1 says nothing.

    `line` has the opponent's moves in a game that the strategy loses. `is_won` says that every
    game has been won by then, by the obligations of `attempt`, and `moves` bounds Spoiler's moves.
    """

    safe_rounds: int
    line: tuple[Move, ...] | None = None
    is_won: bool = False
    attempt: Attempt = field(factory=Attempt)
    moves: int | None = None
    assumes: tuple[str, ...] = ()
