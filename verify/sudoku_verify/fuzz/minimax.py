"""The game's definition, run as it stands. It shares nothing with the searches that it tests."""

import math
from collections.abc import Callable
from functools import cache

from sudoku_models import Move, Position, Role
from sudoku_models.move import conflict
from sudoku_models.solutions import solutions

Played = frozenset[Move]


def shortest_win(
    start: Position, first: Role, is_extendable: Callable[[Played], bool] | None = None
) -> float:
    """The moves that Spoiler needs, or infinity if Solver wins.

    `is_extendable` is asked about the moves made since the start. By default, it looks through a
    list of the start's solutions.
    """
    extendable = cache(is_extendable or _by_listing(start))
    offers = sorted(start.legal_moves())
    rivals = {a: {b for b in offers if conflict(start.board, a, b)} for a in offers}
    empty_cells = start.board.cell_count - len(start.moves)

    @cache
    def wins(played: Played, to_move: Role, moves: int) -> bool:
        if not extendable(played):
            return True
        if moves == 0 or len(played) == empty_cells:
            return False
        after = (played | {move} for move in offers if rivals[move].isdisjoint(played))
        if to_move is Role.SPOILER:
            return any(wins(position, Role.SOLVER, moves - 1) for position in after)
        return all(wins(position, Role.SPOILER, moves) for position in after)

    lengths = range((empty_cells + 1) // 2 + 1)
    return next((moves for moves in lengths if wins(frozenset(), first, moves)), math.inf)


def _by_listing(start: Position) -> Callable[[Played], bool]:
    listed = [solution.moves for solution in solutions(start)]
    return lambda played: any(map(played.issubset, listed))
