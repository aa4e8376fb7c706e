"""The rules for any number of dimensions, once the axes are listed, against the model's."""

import z3
from hypothesis import strategies as st

from sudoku_models import Board, Mirror, Move
from sudoku_models.board import MAX_DIMENSIONS
from sudoku_models.move import conflict
from sudoku_verify.encoding.finite.any_dimension import (
    AXIS,
    AnyDimension,
    coordinate,
    mirror,
    on_every_axis,
)
from sudoku_verify.encoding.finite.rules import MoveTerms, Term
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.evaluating import Encoded
from sudoku_verify.fuzz.property import agree, for_all


@st.composite
def _near_moves(draw: st.DrawFn) -> tuple[Board, Move, Move]:
    """The second is the first, shifted along an axis or two: in line, in the box, or neither."""
    board = Board(draw(st.integers(1, 4)), dimensions=draw(st.integers(2, MAX_DIMENSIONS)))
    first = draw(generators.moves(board))
    places, shifts = st.integers(0, board.dimensions), st.integers(-board.n, board.n)
    shifted = draw(st.dictionaries(places, shifts, max_size=2))
    numbers = (number + shifted.get(place, 0) for place, number in enumerate(first.as_list()))
    return board, first, Move.of(*numbers)


_SOLID, _CORNER = Board(2, dimensions=3), Move.of(1, 1, 1, 1)
_IN_LINE, _IN_BOX, _APART = Move.of(8, 1, 1, 1), Move.of(2, 2, 2, 1), Move.of(3, 2, 1, 1)


@for_all(
    _near_moves(),
    premise="different cells of the board",
    examples=tuple(((_SOLID, _CORNER, move),) for move in (_IN_LINE, _IN_BOX, _APART)),
)
def z3_any_dimension_matches_the_model(case: tuple[Board, Move, Move]) -> bool:
    board, first, second = case
    terms = AnyDimension(z3.IntVal(board.n), z3.IntVal(board.n ** (board.dimensions - 2)))
    axes = [z3.Const(f"axis_{i}", AXIS) for i in range(board.dimensions)]
    a, b = terms.any_move("a"), terms.any_move("b")

    def stands_for(free: MoveTerms, move: Move) -> Term:
        lines = [coordinate(*free.cell, i) == line for i, line in zip(axes, move.cell, strict=True)]
        return z3.And(free.label == move.label, *lines)

    given = z3.And(
        z3.Distinct(axes),
        on_every_axis(lambda axis: z3.Or([axis == listed for listed in axes])),
        stands_for(a, first),
        stands_for(b, second),
        (a.cell[0] == b.cell[0]) == (first.cell == second.cell),
        terms.reflects(*a.cell),
    )

    def compare(in_model: bool, formula: Term, about: str) -> None:
        follows = [Encoded(board).always(z3.Implies(given, f)) for f in (formula, z3.Not(formula))]
        agree([in_model, not in_model], follows, f"{about}, and its negation")

    compare(True, stands_for(mirror(a), Mirror().reply(board, first)), "the reply")
    compare(second.is_on(board), terms.has_move(b), "is_on")
    if not second.is_on(board):
        return False
    compare(conflict(board, first, second), terms.conflict(a, b), "conflict")
    return first.cell != second.cell
