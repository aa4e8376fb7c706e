"""A good move for either player, for a game at the keyboard."""

import math
from contextlib import suppress

from sudoku_models import Move, Position, Role
from sudoku_models.games import require_legal
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.search.traps.defences import Reply, mildest_first
from sudoku_verify.search.traps.search import Search, is_searchable
from sudoku_verify.search.traps.wins import Trap

_THOROUGH_SIDE = 6


def spoiler_move(position: Position, *, timeout: float | None = 2.0) -> Move | None:
    """The start of the fastest win found in the time, else any legal move; None if none is."""
    require_legal(position)
    move = next(position.legal_moves(), None)
    if move is None or not is_searchable(position.board):
        return move
    with suppress(OutOfTime), open_stages(Deadline(timeout)) as stages:
        search = Search(position.board, stages)
        sets, least, most = search.sets, 0.0, math.inf
        start = sets.set_of(position)
        if sets.side > _THOROUGH_SIDE:
            found = search.chase(start, Role.SPOILER, sets.side + 1)
            if found and found.play:
                move, most = sets.move(found.play), found.moves
        while least < most:
            proof = search.settle(start, Role.SPOILER, int(least))
            if isinstance(proof, Trap):
                return sets.move(proof.play) if proof.play else move
            least = proof.needs
    return move


def solver_move(position: Position, *, timeout: float | None = 2.0) -> Move | None:
    """The move that holds out longest, of those found in the time; None if none is legal."""
    require_legal(position)
    move = next(position.legal_moves(), None)
    if move is None or not is_searchable(position.board):
        return move
    with suppress(OutOfTime), open_stages(Deadline(timeout)) as stages:
        search = Search(position.board, stages)
        sets, least = search.sets, 1.0
        start = sets.set_of(position)
        solution = search.solutions.complete(start)
        if isinstance(solution, Trap):
            return move
        move = sets.move(mildest_first(sets, start, solution)[0])
        while least < math.inf:
            outcome = search.reply(start, int(least))
            if not isinstance(outcome, Reply):
                break
            move, least = sets.move(outcome.reply), outcome.defence.needs
    return move
