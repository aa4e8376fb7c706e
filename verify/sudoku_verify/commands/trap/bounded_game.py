"""The Solver-Spoiler game as one quantified formula: there is a move of Spoiler's such that for
every reply, and so on, every way to fill the board breaks a rule. It suits small boards only.
"""

from collections.abc import Sequence
from typing import Any

import z3

from sudoku_models import BadInput, Board, Position, Role
from sudoku_verify.search.layout import layout_of

Term = Any
Played = Sequence[Term]
"""For each move that is legal at the start: whether it has been made since."""

MAX_MOVES = 1000


def require_small(board: Board) -> None:
    if board.cell_count * board.side > MAX_MOVES:
        raise BadInput(f"the {board} is too large for the bounded formula, which stops at 10x10")


def spoiler_wins_within(start: Position, first: Role, moves: int) -> Term:
    """A closed formula: Spoiler can win from this legal start in so many moves of his own."""
    require_small(start.board)
    game = _Game(start)
    turns = [Role.SOLVER, Role.SPOILER] * min(moves, start.board.cell_count)
    turns = turns[1:] if first is Role.SPOILER else turns
    # Nobody moves once the board is full.
    return game.won(game.start, turns[: start.board.cell_count - len(start.moves)])


class _Game:
    def __init__(self, start: Position) -> None:
        layout = layout_of(start.board)
        taken = {slot for clue in layout.numbers(start) for slot in layout.slots(clue)}
        every_move = map(layout.slots, range(1, layout.move_count + 1))
        self._takes = [slots for slots in every_move if taken.isdisjoint(slots)]
        self._ways = {
            slot: [move for move, takes in enumerate(self._takes) if slot in takes]
            for slot in range(layout.slot_count)
            if slot not in taken
        }
        self._requirements = layout.requirement_count
        self.start = [z3.BoolVal(False)] * len(self._takes)

    def won(self, played: Played, turns: Sequence[Role]) -> Term:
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
        taken = {slot: z3.Or([played[move] for move in ways]) for slot, ways in self._ways.items()}
        return [z3.Not(z3.Or([taken[slot] for slot in takes])) for takes in self._takes]

    def _unextendable(self, played: Played) -> Term:
        grid = [z3.Bool(f"solution_move{move}") for move in range(len(played))]
        rules = [
            _one([grid[move] for move in ways], or_none=slot >= self._requirements)
            for slot, ways in self._ways.items()
            if ways or slot < self._requirements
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
