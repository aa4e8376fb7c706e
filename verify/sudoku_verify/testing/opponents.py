"""Play a strategy under Hypothesis, which shrinks any game that it loses."""

import os
from collections.abc import Callable
from typing import Any

from attrs import frozen
from hypothesis import strategies as st

from sudoku_models import Board, Loss, Move, Position, Role, Strategy
from sudoku_models.games import Turns
from sudoku_models.referee import AnyStrategy, begin, side_of
from sudoku_verify.arguments import position_of
from sudoku_verify.fuzz.generators import Boards, moves
from sudoku_verify.prover.extendability import Extendability
from sudoku_verify.reading.strategy_file import read_strategy
from sudoku_verify.runtime.files import FileName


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
    draw: st.DrawFn,
    strategy: AnyStrategy | FileName,
    board: Boards | Position | st.SearchStrategy[Position],
    max_moves: int = 40,
    *,
    first: Role | str | None = None,
    turns: Turns | None = None,
    misere: bool = False,
) -> Position | Loss:
    """Play against a strategy or a strategy file: a `Loss`, or else the position reached.

    Play begins on a board or at a position. Without `first` or `turns`, either side begins the
    Solver-Spoiler game.
    """
    chosen: Any = draw(board) if isinstance(board, st.SearchStrategy) else board
    start = position_of(chosen)
    if isinstance(strategy, str | os.PathLike):
        strategy = read_strategy(strategy, start.board)
    if first is None and turns is None and isinstance(side_of(strategy, start), Role):
        first = draw(st.sampled_from(Role))
    contest = begin(
        strategy, start, first, Extendability().is_extendable, turns=turns, misere=misere
    )
    # Hypothesis favours short lists, so ask for a length. That shrinks too.
    least = draw(st.integers(0, max_moves))
    for offer in draw(st.lists(moves(start.board), min_size=least, max_size=max_moves)):
        if contest.is_decided:
            break
        if contest.position.allows(offer):
            contest = contest.after(offer)
        elif contest.role is Role.SPOILER or misere:
            # The opponent wins only at the very end, which offers at random would never reach.
            contest = contest.after(next(contest.position.legal_moves()))
    return contest.loss or contest.position
