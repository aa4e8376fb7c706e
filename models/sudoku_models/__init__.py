"""The rule book: boards, positions, symmetries, games and strategies in plain Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from sudoku_models.board import Board, Cell, Unit
from sudoku_models.errors import BadInput, IllegalMove
from sudoku_models.games import Game, Player, Role, SolverSpoilerGame, SudokuGame
from sudoku_models.move import Move
from sudoku_models.position import Clash, Position
from sudoku_models.strategies import Complement, Conjugate, Loss, Mirror, Strategy
from sudoku_models.symmetry import Symmetry
from sudoku_models.variants import with_variant

if TYPE_CHECKING:
    from sudoku_models.referee import play_against
else:

    def __getattr__(name: str) -> object:
        # The referee knows every kind of strategy, and most commands need none of them.
        if name == "play_against":
            return import_module("sudoku_models.referee").play_against
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "BadInput",
    "Board",
    "Cell",
    "Clash",
    "Complement",
    "Conjugate",
    "Game",
    "IllegalMove",
    "Loss",
    "Mirror",
    "Move",
    "Player",
    "Position",
    "Role",
    "SolverSpoilerGame",
    "Strategy",
    "SudokuGame",
    "Symmetry",
    "Unit",
    "play_against",
    "with_variant",
]
