"""Strategies for the Sudoku game that answer each move with a function of that move."""

from typing import Protocol

from attrs import frozen

from sudoku_models.board import Board, Cell
from sudoku_models.errors import BadInput
from sudoku_models.games import Player
from sudoku_models.move import Move
from sudoku_models.position import Clash
from sudoku_models.symmetry import Symmetry


class Strategy(Protocol):
    """`opening` and `reply` may leave the board or divide by zero: either loses the game."""

    @property
    def name(self) -> str: ...

    def opening(self, board: Board) -> Move | None:
        """The first move of the game, or None to play second."""

    def reply(self, board: Board, move: Move) -> Move: ...


def require_strategy(value: object) -> None:
    if isinstance(value, type):
        raise BadInput(f"{value.__name__} is a class: give {value.__name__}()")
    if not all(hasattr(value, part) for part in ("name", "opening", "reply")):
        raise BadInput(f"a strategy is an object with name, opening and reply, not {value!r:.40}")


def opposite(board: Board, cell: Cell) -> Cell:
    """The cell's reflection in the centre of the board."""
    return tuple(board.side + 1 - i for i in cell)


@frozen
class Mirror:
    """Play second, and put the same label in the opposite cell."""

    name = "mirror"

    def opening(self, board: Board) -> Move | None:
        return None

    def reply(self, board: Board, move: Move) -> Move:
        return Move(opposite(board, move.cell), move.label)


@frozen
class Complement:
    """Put label N+1-x in the opposite cell. If N is odd, open with the move that answers itself."""

    name = "complement"

    def opening(self, board: Board) -> Move | None:
        if board.side % 2 == 0:
            return None
        middle = (board.side + 1) // 2
        return Move((middle,) * board.dimensions, middle)

    def reply(self, board: Board, move: Move) -> Move:
        return Move(opposite(board, move.cell), board.side + 1 - move.label)


@frozen
class Conjugate:
    """A strategy in disguise: undo a symmetry, ask the strategy, and apply the symmetry again."""

    strategy: Strategy
    symmetry: Symmetry

    @property
    def name(self) -> str:
        return f"disguised-{self.strategy.name}"

    def opening(self, board: Board) -> Move | None:
        opening = self.strategy.opening(board)
        return None if opening is None else self._disguise(board, opening)

    def reply(self, board: Board, move: Move) -> Move:
        undone = self.symmetry.inverse().of_move(move)
        return self._disguise(board, self.strategy.reply(board, undone))

    def _disguise(self, board: Board, move: Move) -> Move:
        return self.symmetry.of_move(move) if move.is_on(board) else move


def player_of(strategy: Strategy, board: Board) -> Player:
    return Player.SECOND if strategy.opening(board) is None else Player.FIRST


@frozen
class Loss:
    """A game that a strategy loses: every move before its failing reply, and that reply.

    `reply` is None where the strategy gave none, and `clash` where it conflicts with no move.
    For a rule file, `rules` has the number of the rule behind each move of `game`, or None for
    the opponent's, and `reply_rule` that of the rule which failed.
    """

    game: tuple[Move, ...]
    reply: Move | None
    reason: str
    clash: Clash | None = None
    rules: tuple[int | None, ...] = ()
    reply_rule: int | None = None
