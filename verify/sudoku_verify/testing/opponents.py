"""Fuzz a strategy that is a plain Python function."""

from collections.abc import Callable

from attrs import frozen
from hypothesis import strategies as st

from sudoku_models import Board, Loss, Move, Position, Strategy, play_against
from sudoku_verify.commands.fuzz.generators import Boards, draw_board, moves


@frozen
class _Functions:
    name: str
    opening: Callable[[Board], Move | None]
    reply: Callable[[Board, Move], Move]


def as_strategy(
    reply: Callable[[Board, Move], Move],
    opening: Callable[[Board], Move | None] = lambda board: None,
) -> Strategy:
    """The strategy that answers a move with `reply(board, move)`. By default it plays second."""
    return _Functions(getattr(reply, "__name__", "strategy"), opening, reply)


@st.composite
def games_against(
    draw: st.DrawFn, strategy: Strategy, board: Boards, max_moves: int = 40
) -> Position | Loss:
    """Play against the strategy: a `Loss` if it fails, and otherwise the position reached."""
    chosen = draw_board(draw, board)
    line: list[Move] = []
    reached = play_against(strategy, chosen, line)
    for move in draw(st.lists(moves(chosen), min_size=1, max_size=max_moves)):
        if isinstance(reached, Position) and reached.allows(move):
            line.append(move)
            reached = play_against(strategy, chosen, line)
    return reached
