"""Play `row-fill` against every Solver, on the boards that are too small for the theorem."""

from sudoku_models import Board, Loss, Move, Position, Role, SolverSpoilerGame
from sudoku_models.row_fill import OPENING, RowFill
from sudoku_models.solutions import is_extendable
from sudoku_verify.runtime.deadline import Deadline


def shortest_loss(board: Board, first: Role, deadline: Deadline) -> Loss | None:
    """None if every game reaches a fork, a block or some other unextendable position."""
    opening = (OPENING,) if first is Role.SPOILER else ()
    games: list[tuple[tuple[Move, ...], SolverSpoilerGame]]
    games = [(opening, SolverSpoilerGame(Position(board, opening), Role.SOLVER))]
    # The list grows as it is read, so shorter games come first.
    for line, game in games:
        if game.winner is Role.SOLVER:
            return Loss(line[:-1], line[-1], f"its move {line[-1]} completes the board")
        for move in game.position.legal_moves():
            deadline.check()
            played, now = (*line, move), game.play(move)
            strategy = RowFill(played[0])
            reply = strategy.reply(now.position)
            if reply is not None:
                then = now.play(reply)
                if not (strategy.is_blocked(then.position) or strategy.is_forked(then.position)):
                    games.append(((*played, reply), then))
            elif now.winner is Role.SOLVER:
                return Loss(played, None, "Solver has completed the board")
            elif is_extendable(now.position):
                return Loss(played, None, "no rule gives it a move, and the position is extendable")
    return None
