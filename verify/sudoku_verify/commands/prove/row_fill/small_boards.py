"""Play `row-fill` against every Solver, on the boards that are too small for the theorem."""

from sudoku_models import Board, Loss, Move, Position, Role
from sudoku_models.row_fill import OPENING, RowFill
from sudoku_models.solutions import is_extendable
from sudoku_verify.runtime.deadline import Deadline


def shortest_loss(board: Board, first: Role, deadline: Deadline) -> Loss | None:
    """None if every game reaches a fork, a block or some other unextendable position."""
    start = (OPENING,) if first is Role.SPOILER else ()
    games: list[tuple[Move, ...]] = [start]
    # The list grows as it is read, so shorter games come first.
    for game in games:
        position = Position(board, game)
        if position.is_solution:
            return Loss(game[:-1], game[-1], f"its move {game[-1]} completes the board")
        for move in position.legal_moves():
            deadline.check()
            played, now = (*game, move), position.play(move)
            strategy = RowFill(played[0])
            reply = strategy.reply(now)
            if reply is not None:
                then = now.play(reply)
                if not (strategy.is_blocked(then) or strategy.is_forked(then)):
                    games.append((*played, reply))
            elif now.is_solution:
                return Loss(played, None, "Solver has completed the board")
            elif is_extendable(now):
                return Loss(played, None, "no rule gives it a move, and the position is extendable")
    return None
