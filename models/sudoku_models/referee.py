"""One game of any strategy against an opponent, held to the rules by the game classes."""

from collections.abc import Callable, Iterable

from attrs import evolve, field, frozen

from sudoku_models import solutions
from sudoku_models.board import Board
from sudoku_models.errors import BadInput
from sudoku_models.expansion import require_fit
from sudoku_models.games import Player, Role, SolverSpoilerGame, SudokuGame, first_role
from sudoku_models.move import Move
from sudoku_models.position import Position
from sudoku_models.python_strategy import PythonStrategy
from sudoku_models.rule_play import Decision, Memory, decide
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_models.strategies import Loss, Strategy, require_strategy

RoleStrategy = RuleStrategy | PythonStrategy
"""A strategy that sees the board, and names its role."""
AnyStrategy = Strategy | RoleStrategy
Extendability = Callable[[Position], bool]

_DIVIDES_BY_ZERO = "the strategy divides by zero"


@frozen(kw_only=True)
class Contest:
    """The game so far, with the opponent to move unless it is over.

    `game` has both players' moves after the start. For a rule file, `rules` has the number of
    the rule behind each of them, or None for the opponent's.
    """

    strategy: AnyStrategy
    role: Player | Role
    state: SudokuGame | SolverSpoilerGame
    is_extendable: Extendability = field(eq=False)
    game: tuple[Move, ...] = ()
    rules: tuple[int | None, ...] = ()
    memory: Memory = field(factory=dict, hash=False)
    winner: Role | None = None
    loss: Loss | None = None

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def is_decided(self) -> bool:
        """A Sudoku game that the strategy has won just leaves the opponent no legal move."""
        return self.loss is not None or self.winner is not None

    def after(self, move: Move) -> "Contest":
        """The opponent's move, which must be legal, and then the strategy's."""
        return self._with(move)._answered()

    def _answered(self) -> "Contest":
        if self.is_decided or self.state.to_move is not self.role:
            return self
        try:
            decision = self._decision()
        except ZeroDivisionError:
            return self._lost(_DIVIDES_BY_ZERO)
        return self._following(decision)

    def _decision(self) -> Decision:
        strategy, last = self.strategy, self.game[-1] if self.game else None
        if isinstance(strategy, RuleStrategy):
            return decide(strategy, self.position, last, self.memory)
        if isinstance(strategy, PythonStrategy):
            move = strategy.reply(self.position, self.game)
        else:
            move = strategy.reply(self.position.board, self.game[-1])
        return Decision(move, None, {}, "the strategy gives no reply" if move is None else None)

    def _following(self, decision: Decision) -> "Contest":
        move = decision.move
        if move is None:
            return self._lost(str(decision.fault), None, decision.rule)
        if reason := self.position.why_not(move):
            return self._lost(reason, move, decision.rule)
        return evolve(self, memory=decision.memory)._with(move, decision.rule)

    def _with(self, move: Move, rule: int | None = None) -> "Contest":
        rules = (*self.rules, rule) if isinstance(self.strategy, RuleStrategy) else ()
        played = evolve(self, state=self.state.play(move), game=(*self.game, move), rules=rules)
        return played._judged()

    def _judged(self) -> "Contest":
        """The Solver-Spoiler game ends as soon as the position is a solution, or unextendable."""
        if isinstance(self.state, SudokuGame):
            return self
        if self.position.is_solution:
            winner, reason = Role.SOLVER, "the board is solved"
        elif not self.is_extendable(self.position):
            winner, reason = Role.SPOILER, "the position is unextendable"
        else:
            return self
        ended = evolve(self, winner=winner)
        return ended if winner is self.role else ended._lost(reason)

    def _lost(self, reason: str, reply: Move | None = None, rule: int | None = None) -> "Contest":
        is_on_board = reply is not None and reply.is_on(self.position.board)
        clash = self.position.clash_with(reply) if reply and is_on_board else None
        return evolve(self, loss=Loss(self.game, reply, reason, clash, self.rules, rule))


def begin(
    strategy: AnyStrategy,
    start: Position,
    first: Role | str | None = None,
    is_extendable: Extendability = solutions.is_extendable,
) -> Contest:
    """A game from a legal start, with the strategy's move made if it is to move.

    `first` begins a Solver-Spoiler game: Solver, unless it is given.
    """
    role = strategy.role if isinstance(strategy, RoleStrategy) else Player.SECOND
    state: SudokuGame | SolverSpoilerGame
    if isinstance(role, Role):
        state = SolverSpoilerGame(start, first_role(first) or Role.SOLVER)
    elif first is None:
        state = SudokuGame(start)
    else:
        raise BadInput("first is for the Solver-Spoiler game, and this strategy plays the other")
    contest = Contest(strategy=strategy, role=role, state=state, is_extendable=is_extendable)
    if isinstance(strategy, RuleStrategy):
        require_fit(strategy, start.board)
        contest = evolve(contest, memory=dict(strategy.memory))
    elif not isinstance(strategy, PythonStrategy):
        return _opened(contest, strategy)
    return contest._judged()._answered()


def _opened(contest: Contest, strategy: Strategy) -> Contest:
    """A strategy with an opening plays first, unless the start holds that move already."""
    require_strategy(strategy)
    first = evolve(contest, role=Player.FIRST)
    try:
        opening = strategy.opening(contest.position.board)
    except ZeroDivisionError:
        return first._lost(_DIVIDES_BY_ZERO)
    if opening is None or any(opening == move for move in contest.position.moves):
        return contest
    return first._following(Decision(opening, None, {}))


def play_against(
    strategy: AnyStrategy,
    board: Board | Position,
    moves: Iterable[Move],
    *,
    first: Role | str | None = None,
    is_extendable: Extendability = solutions.is_extendable,
) -> Position | Loss:
    """Play the opponent's `moves`, which must be legal, until the game is decided or they end.

    Play begins on the empty `board`, or at a position. `first` and `is_extendable` are for the
    Solver-Spoiler game. The usual test of extendability is plain backtracking, for small boards.
    """
    start = board if isinstance(board, Position) else Position(board)
    contest = begin(strategy, start, first, is_extendable)
    for move in moves:
        if contest.is_decided:
            break
        contest = contest.after(move)
    return contest.loss or contest.position
