"""The games' definitions, run as they stand. They share nothing with the searches under test."""

import math
from collections.abc import Callable
from functools import cache

from sudoku_models import Game, Move, Position, Role
from sudoku_models.games import Side
from sudoku_models.move import conflict
from sudoku_models.solutions import solutions
from sudoku_verify.encoding.bounded_game import spoiler_wins_within
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.solvers.z3_solver import Z3Solver

Played = frozenset[Move]


def winner(start: Position, game: Game) -> Side:
    """Who wins a Sudoku game with best play."""
    legal = _legal_moves_after(start)

    @cache
    def from_here(played: Played) -> Side:
        mover, after = game.mover(len(played)), [played | {move} for move in legal(played)]
        if not after:
            return mover if game.misere else mover.other
        return mover if mover in map(from_here, after) else mover.other

    return from_here(frozenset())


def shortest_win(
    start: Position, game: Game, is_extendable: Callable[[Played], bool] | None = None
) -> float:
    """The moves that Spoiler needs, or infinity if Solver wins.

    `is_extendable` is asked about the moves made since the start. By default, it looks through a
    list of the start's solutions.
    """
    extendable = cache(is_extendable or _by_listing(start))
    legal = _legal_moves_after(start)
    empty_cells = start.board.cell_count - len(start.moves)

    @cache
    def wins(played: Played, moves: int) -> bool:
        if not extendable(played):
            return True
        if moves == 0 or len(played) == empty_cells:
            return False
        after = (played | {move} for move in legal(played))
        if game.mover(len(played)) is Role.SPOILER:
            return any(wins(position, moves - 1) for position in after)
        return all(wins(position, moves) for position in after)

    return next((moves for moves in range(empty_cells + 1) if wins(frozenset(), moves)), math.inf)


@using_z3()
def wins_in_z3(start: Position, game: Game, moves: int) -> bool | None:
    """Whether Spoiler wins in so many moves, by the bounded formula. None if Z3 gives up."""
    solver = Z3Solver()
    solver.add(spoiler_wins_within(start, game, moves))
    return solver.check()


def _legal_moves_after(start: Position) -> Callable[[Played], list[Move]]:
    offers = sorted(start.legal_moves())
    rivals = {a: {b for b in offers if conflict(start.board, a, b)} for a in offers}
    return lambda played: [move for move in offers if rivals[move].isdisjoint(played)]


def _by_listing(start: Position) -> Callable[[Played], bool]:
    listed = [solution.moves for solution in solutions(start)]
    return lambda played: any(map(played.issubset, listed))
