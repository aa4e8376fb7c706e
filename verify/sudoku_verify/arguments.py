"""What the public functions ask of their arguments, so that a slip gets `BadInput`."""

from sudoku_models import BadInput, Board, Position
from sudoku_models.games import require_legal


def require_type(name: str, value: object, *types: type) -> None:
    if isinstance(value, types):
        return
    hint = ""
    if Position in types and isinstance(getattr(value, "position", None), Position):
        hint = "; give its `position`"
    elif Position in types and isinstance(value, str):
        hint = "; `read_position` reads text and files"
    wanted = " or ".join(kind.__name__ for kind in types)
    raise BadInput(f"{name} must be of type {wanted}, not {type(value).__name__}{hint}")


def position_of(start: Board | Position) -> Position:
    """A board stands for its empty position."""
    require_type("the position", start, Board, Position)
    return Position(start) if isinstance(start, Board) else start


def start_of(board: Board | Position) -> Position:
    """Where a game begins, which must be legal."""
    if isinstance(board, Position):
        require_legal(board)
        return board
    require_type("the board", board, Board)
    return Position(board)
