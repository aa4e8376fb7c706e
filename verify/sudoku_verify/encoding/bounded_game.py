"""The Solver-Spoiler game as one quantified formula: there is a move of Spoiler's such that for
every reply, and so on, every way to fill the board breaks a rule. It suits small boards only.
"""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

import z3

from sudoku_models import BadInput, Board, Game, Move, Position, Role
from sudoku_models.games import Side

Term = Any
Played = Sequence[Term]
"""For each move that is legal at the start: whether it has been made since."""

MAX_MOVES = 1000


def require_small(board: Board) -> None:
    if board.cell_count * board.side > MAX_MOVES:
        raise BadInput(f"the {board} is too large for the bounded formula, which stops at 10x10")


def spoiler_wins_within(start: Position, game: Game, moves: int) -> Term:
    """A closed formula: Spoiler can win from this legal start in so many moves of his own."""
    require_small(start.board)
    turns: list[Side] = []
    # Nobody moves once the board is full.
    for side in islice(cycle(game.turns), start.board.cell_count - len(start.moves)):
        if turns.count(Role.SPOILER) < moves:
            turns.append(side)
    rules = _Rules(start)
    return rules.won(rules.start, turns)


class _Rules:
    def __init__(self, start: Position) -> None:
        board = start.board
        groups = map(board.cells_of, board.all_groups())
        slots = [{Move(cell, label) for label in board.labels} for cell in board.cells()]
        slots += [{Move(cell, x) for cell in cells} for cells in groups for x in board.labels]
        barred = {move for slot in slots if slot & start.moves for move in slot}
        free = [slot for slot in slots if not slot & start.moves]
        moves = sorted({move for slot in free for move in slot} - barred)
        self._ways = [[i for i, move in enumerate(moves) if move in slot] for slot in free]
        self._takes = [[i for i, slot in enumerate(free) if move in slot] for move in moves]
        self._is_required = [len(slot) == board.side for slot in free]
        self.start = [z3.BoolVal(False)] * len(moves)

    def won(self, played: Played, turns: Sequence[Side]) -> Term:
        if not turns or not played:
            return self._unextendable(played)
        choice = [z3.Bool(f"turn{len(turns)}_move{move}") for move in range(len(played))]
        legal = self._legal(played)
        is_move = z3.And(_one(choice), *map(z3.Implies, choice, legal))
        rest = self.won(list(map(z3.Or, played, choice)), turns[1:])
        if turns[0] is Role.SOLVER:
            return z3.ForAll(choice, z3.Implies(is_move, rest))
        # An unextendable position stays so, and one with an empty cell but no move is lost too.
        return z3.Or(z3.Not(z3.Or(legal)), z3.Exists(choice, z3.And(is_move, rest)))

    def _legal(self, played: Played) -> list[Term]:
        taken = [z3.Or([played[move] for move in ways]) for ways in self._ways]
        return [z3.Not(z3.Or([taken[slot] for slot in takes])) for takes in self._takes]

    def _unextendable(self, played: Played) -> Term:
        grid = [z3.Bool(f"solution_move{move}") for move in range(len(played))]
        rules = [
            _one([grid[move] for move in ways], or_none=not is_required)
            for ways, is_required in zip(self._ways, self._is_required, strict=True)
            if ways or is_required
        ]
        is_solution = z3.And([*rules, *map(z3.Implies, played, grid)])
        return z3.ForAll(grid, z3.Not(is_solution)) if grid else z3.Not(is_solution)


def _one(terms: Sequence[Term], *, or_none: bool = False) -> Term:
    """Just one is true. It is a ladder, of linear size, which quantifier elimination sees into."""
    some, clashes = z3.BoolVal(False), []
    for term in terms:
        clashes.append(z3.And(some, term))
        some = z3.Or(some, term)
    return z3.And(z3.BoolVal(True) if or_none else some, z3.Not(z3.Or(clashes)))
