"""What `prove` returns for a strategy that sees the board."""

from enum import StrEnum

from attrs import field, frozen

from sudoku_models import Move, Position
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.result import NOT_IN_JSON
from sudoku_verify.prover.result import ProveResult


class Method(StrEnum):
    INDUCTION = "induction"
    UNROLLING = "unrolling"
    EVERY_GAME = "every game"
    HOSTILE_PLAY = "hostile play"


@frozen(kw_only=True)
class BrokenStep:
    """A state that meets the invariant, and a move of the opponent's after which the step fails.

    No game need reach it. `move` is None if the invariant fails at the start, or just after the
    strategy's opening. `reply` and its `rule`, from 1, are None if the rules give no move.
    `broken` is what fails, in words or as the formula of the invariant.
    """

    position: Position
    memory: dict[str, int] = field(factory=dict, hash=False)
    move: Move | None = None
    reply: Move | None = None
    rule: int | None = None
    broken: str


@frozen(kw_only=True)
class RulesResult(ProveResult):
    """The verdict on a rule file or a `PythonStrategy`, whose role is `player`.

    `methods` are those that the verdict came from, and `invariant` has the formulas on which an
    induction went through. A Spoiler who is proved to win makes at most `moves` moves.
    `rules` has the rule behind each move of `game`, from 1, or None for the opponent's moves, and
    `reply_rule` is the one that failed. In a lost Solver-Spoiler game, `first` began.
    No game is lost in which the opponent makes at most `safe_rounds` moves.
    `state` breaks the induction, and `dead_rules` apply in no game.
    """

    methods: tuple[Method, ...] = ()
    invariant: tuple[str, ...] | None = None
    moves: int | None = None
    rules: tuple[int | None, ...] | None = None
    reply_rule: int | None = None
    safe_rounds: int | None = None
    state: BrokenStep | None = None  # type: ignore[assignment]
    dead_rules: tuple[int, ...] = ()
    rule_file: RuleStrategy | None = field(default=None, repr=False, metadata=NOT_IN_JSON)
