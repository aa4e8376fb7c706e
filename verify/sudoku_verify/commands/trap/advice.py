"""A good move for either player, for a game at the keyboard."""

import math
from contextlib import suppress

from sudoku_models import Move, Position, Role
from sudoku_models.games import require_legal
from sudoku_verify.commands.trap.defences import Reply
from sudoku_verify.commands.trap.search import Search, is_searchable
from sudoku_verify.commands.trap.wins import Trap
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime

_THOROUGH_SIDE = 6


def spoiler_move(position: Position, *, timeout: float | None = 2.0) -> Move | None:
    """The start of the fastest win found in the time, else any legal move; None if none is."""
    require_legal(position)
    move = next(position.legal_moves(), None)
    if move is None or not is_searchable(position.board):
        return move
    search = Search(position.board, Deadline(timeout))
    table, least, most = search.table, 0.0, math.inf
    start = table.set_of(position)
    with suppress(OutOfTime):
        if table.side > _THOROUGH_SIDE:
            found = search.chase(start, Role.SPOILER, table.side + 1)
            if found and found.play:
                move, most = table.move(found.play), found.moves
        while least < most:
            proof = search.settle(start, Role.SPOILER, int(least))
            if isinstance(proof, Trap):
                return table.move(proof.play) if proof.play else move
            least = proof.needs
    return move


def solver_move(position: Position, *, timeout: float | None = 2.0) -> Move | None:
    """The move that holds out longest, of those found in the time; None if none is legal."""
    require_legal(position)
    move = next(position.legal_moves(), None)
    if move is None or not is_searchable(position.board):
        return move
    search = Search(position.board, Deadline(timeout))
    table, least = search.table, 1.0
    start = table.set_of(position)
    with suppress(OutOfTime):
        solution = search.completions.complete(start)
        if isinstance(solution, Trap):
            return move
        move = table.move(table.mildest_first(start, solution)[0])
        while least < math.inf:
            outcome = search.exact.solver(start, int(least), [])
            if not isinstance(outcome, Reply):
                break
            move, least = table.move(outcome.reply), outcome.defence.needs
    return move
