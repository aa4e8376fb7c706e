"""The steps of `trap` under any order of turns: the general search, a move deeper each time."""

import math
from functools import partial

from sudoku_models import Role
from sudoku_verify.commands.trap import main_line
from sudoku_verify.commands.trap.bounds import Bounds
from sudoku_verify.runtime.stages import Stages
from sudoku_verify.search.games.evidence import certificate_of
from sudoku_verify.search.games.search import GameSearch


def deepen(bounds: Bounds, stages: Stages, depth: float) -> None:
    """So the first win that is found is the shortest."""
    start, game = bounds.result.position, bounds.result.game
    all_his_moves = game.moves_of(Role.SPOILER, start.board.cell_count - len(start.moves))
    searched = partial(
        GameSearch,
        start,
        game,
        deadline=stages.deadline,
        progress=lambda line: stages.progress(f"{bounds}: {line}"),
        checkpoint=stages.checkpoint,
    )
    defence = None
    while bounds.least < bounds.most and bounds.least <= depth:
        moves = int(bounds.least)
        search = searched(moves)
        if search.winner(search.start) is Role.SPOILER:
            bounds.add_win(moves, *certificate_of(search))
            bounds.result = main_line.by_general_search(bounds.result, search, defence)
        elif moves < all_his_moves:
            bounds.add_defence(moves + 1, *certificate_of(search))
            defence = search
        else:
            search = searched(None)
            bounds.add_defence(math.inf, *certificate_of(search))
            bounds.result = main_line.by_general_search(bounds.result, search, search)
