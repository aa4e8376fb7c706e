"""The rule book: boards, positions, symmetries, games and strategies in plain Python."""

from sudoku_models.board import Board, Cell, Unit
from sudoku_models.errors import BadInput, IllegalMove
from sudoku_models.games import Player, Role, SolverSpoilerGame, SudokuGame
from sudoku_models.move import Move
from sudoku_models.position import Clash, Position
from sudoku_models.strategies import Complement, Conjugate, Loss, Mirror, Strategy, play_against
from sudoku_models.symmetry import Symmetry
from sudoku_models.variants import with_variant

__all__ = [
    "BadInput",
    "Board",
    "Cell",
    "Clash",
    "Complement",
    "Conjugate",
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
