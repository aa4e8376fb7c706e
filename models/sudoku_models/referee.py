"""One game of any strategy against an opponent, under any rules of play."""

from collections.abc import Callable, Iterable

from attrs import evolve, field, frozen

from sudoku_models import solutions
from sudoku_models.board import Board
from sudoku_models.evaluation import EmptyRange
from sudoku_models.expansion import require_fit
from sudoku_models.games import Ending, Game, Player, Role, Side, Turns, game_for, require_legal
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

_LOST_TO: dict[Side, str] = {
    Role.SOLVER: "the board is solved",
    Role.SPOILER: "the position is unextendable",
    **dict.fromkeys(Player, "the opponent has no legal move, which wins in misère play"),
}


@frozen(kw_only=True)
class Contest:
    """The game so far, with the opponent to move unless it is over.

    `game` has both players' moves after the start, and `last` is the opponent's latest. `rest` is
    the game from here on. For a rule file, `rules` has the number of the rule behind each move,
    or None for the opponent's.
    """

    strategy: AnyStrategy
    role: Side
    position: Position
    rest: Game
    is_extendable: Extendability = field(eq=False)
    game: tuple[Move, ...] = ()
    last: Move | None = None
    rules: tuple[int | None, ...] = ()
    memory: Memory = field(factory=dict, hash=False)
    winner: Side | None = None
    loss: Loss | None = None

    @property
    def is_decided(self) -> bool:
        """A usual Sudoku game that the strategy has won just leaves the opponent no legal move."""
        return self.loss is not None or self.winner is not None

    def after(self, move: Move) -> "Contest":
        """One move of the opponent's, which must be legal, and then any that the strategy has."""
        return evolve(self, last=move)._with(move)._answered()

    def _answered(self) -> "Contest":
        contest = self
        while not contest.is_decided and contest.rest.mover() is self.role:
            try:
                decision = contest._decision()
            except EmptyRange as error:
                return contest._lost(f"the strategy {error}")
            except ZeroDivisionError:
                return contest._lost("the strategy divides by zero")
            contest = contest._following(decision)
        return contest

    def _decision(self) -> Decision:
        strategy, board = self.strategy, self.position.board
        if isinstance(strategy, RuleStrategy):
            return decide(strategy, self.position, self.last, self.memory)
        if isinstance(strategy, PythonStrategy):
            move = strategy.reply(self.position, self.game)
        elif self.last is None:
            move = strategy.opening(board)
        else:
            move = strategy.reply(board, self.last)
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
        position, game = self.position.play(move), (*self.game, move)
        played = evolve(self, position=position, rest=self.rest.after(), game=game, rules=rules)
        return played._judged()

    def _judged(self) -> "Contest":
        # A strategy that has no legal move fails at its turn anyway, and this spares a huge board
        # the search for one.
        if self.rest.ending is Ending.USUAL:
            return self
        winner = self.rest.winner(self.position, is_extendable=self.is_extendable)
        ended = evolve(self, winner=winner)
        return ended._lost(_LOST_TO[winner]) if winner and winner is not self.role else ended

    def _lost(self, reason: str, reply: Move | None = None, rule: int | None = None) -> "Contest":
        is_on_board = reply is not None and reply.is_on(self.position.board)
        clash = self.position.clash_with(reply) if reply and is_on_board else None
        return evolve(self, loss=Loss(self.game, reply, reason, clash, self.rules, rule))


def side_of(strategy: AnyStrategy, start: Position) -> Side:
    """A strategy with an opening is the first player, unless the start holds that move already."""
    if isinstance(strategy, RoleStrategy):
        return strategy.role
    require_strategy(strategy)
    try:
        opening = strategy.opening(start.board)
    except ZeroDivisionError:
        return Player.FIRST
    is_second = opening is None or any(opening == move for move in start.moves)
    return Player.SECOND if is_second else Player.FIRST


def begin(
    strategy: AnyStrategy,
    start: Position,
    first: Role | str | None = None,
    is_extendable: Extendability = solutions.is_extendable,
    *,
    turns: Turns | None = None,
    misere: bool = False,
) -> Contest:
    """A game from a legal start, with the strategy's moves made for as long as it is to move."""
    require_legal(start)
    role = side_of(strategy, start)
    game = game_for(role, turns=turns, misere=misere, first=first)
    contest = Contest(
        strategy=strategy, role=role, position=start, rest=game, is_extendable=is_extendable
    )
    if isinstance(strategy, RuleStrategy):
        require_fit(strategy, start.board)
        contest = evolve(contest, memory=dict(strategy.memory))
    return contest._judged()._answered()


def play_against(
    strategy: AnyStrategy,
    board: Board | Position,
    moves: Iterable[Move],
    *,
    first: Role | str | None = None,
    turns: Turns | None = None,
    misere: bool = False,
    is_extendable: Extendability = solutions.is_extendable,
) -> Position | Loss:
    """Play the opponent's `moves`, which must be legal, until the game is decided or they end.

    Play begins on the empty `board`, or at a position. `first` and `is_extendable` are for the
    Solver-Spoiler game. The usual test of extendability is plain backtracking, for small boards.
    Under other `turns`, the strategy plays every turn of its side.
    """
    start = board if isinstance(board, Position) else Position(board)
    contest = begin(strategy, start, first, is_extendable, turns=turns, misere=misere)
    for move in moves:
        if contest.is_decided:
            break
        contest = contest.after(move)
    return contest.loss or contest.position
