"""A good move in any game, for a person who waits at the keyboard. No verdict rests on it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from sudoku_models import Game, Move, Position, Role
from sudoku_models.games import Ending, require_legal
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.search.games.search import GameSearch
from sudoku_verify.search.move_sets import is_searchable, move_sets_of
from sudoku_verify.search.traps.defences import Reply, mildest_first
from sudoku_verify.search.traps.search import Search
from sudoku_verify.search.traps.solutions import Solutions
from sudoku_verify.search.traps.wins import Trap

_THOROUGH_SIDE = 6


def good_move(position: Position, game: Game, timeout: float | None) -> Move | None:
    """The best found in the time, for the side that opens the game; None if none is legal."""
    require_legal(position)
    best = next(position.legal_moves(), None)
    if best is not None and is_searchable(position.board):
        with suppress(OutOfTime):
            for move in filter(None, _ever_better(position, game, Deadline(timeout))):
                best = move_sets_of(position.board).move(move)
    return best


def _ever_better(position: Position, game: Game, deadline: Deadline) -> Iterator[int]:
    if game.ending is not Ending.SOLVER_SPOILER:
        general = GameSearch(position, game, deadline=deadline)
        yield from islice(general.winning_moves(general.start), 1)
        return
    sets = move_sets_of(position.board)
    start = sets.set_of(position)
    if not (solution := Solutions(sets, deadline).find(start)):
        return
    yield mildest_first(sets, start, solution)[0]
    if not game.alternates:
        yield from _under_any_turns(position, game, deadline)
        return
    with open_stages(deadline) as stages:
        advise = _spoilers if game.mover() is Role.SPOILER else _solvers
        yield from advise(Search(position.board, stages), start)


def _under_any_turns(position: Position, game: Game, deadline: Deadline) -> Iterator[int]:
    empty_cells = position.board.cell_count - len(position.moves)
    for moves in range(1, game.moves_of(Role.SPOILER, empty_cells) + 1):
        search = GameSearch(position, game, moves, deadline=deadline)
        yield from islice(search.winning_moves(search.start), 1)
        if search.winner(search.start) is Role.SPOILER:
            return


def _spoilers(search: Search, start: int) -> Iterator[int]:
    """The starts of ever faster wins."""
    least, most, side = 1.0, math.inf, search.sets.side
    if side > _THOROUGH_SIDE and (found := search.chase(start, Role.SPOILER, side + 1)):
        most = found.moves
        yield found.play
    while least < most:
        proof = search.settle(start, Role.SPOILER, int(least))
        if isinstance(proof, Trap):
            yield proof.play
            return
        least = proof.needs


def _solvers(search: Search, start: int) -> Iterator[int]:
    """Moves that hold out ever longer."""
    least = 1.0
    while least < math.inf and isinstance(outcome := search.reply(start, int(least)), Reply):
        yield outcome.reply
        least = outcome.defence.needs
