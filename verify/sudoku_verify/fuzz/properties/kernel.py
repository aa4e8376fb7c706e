"""The kernel, and the sets of moves around it, against the models."""

from itertools import islice

from hypothesis import strategies as st

from sudoku_models import Board, Move, Position
from sudoku_models.move import conflict
from sudoku_models.solutions import solutions
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.search.completion import candidates, complete, count_solutions, sparse_solution
from sudoku_verify.search.layout import bits, layout_of
from sudoku_verify.search.move_sets import conflicts_among, move_sets_of
from sudoku_verify.search.symmetry import Symmetries, one_of_each, orbit

_SMALL = generators.boards(4, kinds=generators.KINDS)
# On side 4 a set of moves just spills into a second word, and on side 8 its cells fill whole bytes.
_ANY = generators.boards(9, kinds=generators.KINDS)
_seeds = st.integers(0, 2**64)


@st.composite
def _with_a_move(draw: st.DrawFn, boards: generators.Boards, most: int) -> tuple[Position, Move]:
    position = draw(generators.legal_positions(boards, most))
    return position, draw(generators.moves(position.board))


@for_all(_with_a_move(_ANY, 8), premise="the position has an entry")
def sets_of_moves_allow_what_the_models_allow(case: tuple[Position, Move]) -> bool:
    position, move = case
    sets = move_sets_of(position.board)
    legal = sets.legal(sets.set_of(position))
    agree(sets.moves(legal), list(position.legal_moves()), "the legal moves")
    moves = [move, *position]
    rivals = conflicts_among(sets.layout, list(map(sets.layout.number, moves)))[0]
    expected = [i for i, other in enumerate(moves) if conflict(position.board, move, other)]
    agree(list(bits(rivals)), expected, "the conflicts of a move")
    return bool(position.moves)


@for_all(_with_a_move(_SMALL, 6), _seeds, premise="there is a solution")
def the_completer_lists_the_models_solutions(case: tuple[Position, Move], seed: int) -> bool:
    position, barred = case
    layout, expected = layout_of(position.board), list(islice(solutions(position), 40))
    clues = layout.numbers(position)
    agree(count_solutions(layout, clues, most=40).found, len(expected), "the count of solutions")
    if len(expected) < 40:
        found = complete(layout, clues, barred=[layout.number(barred)], most=40, seed=seed)
        listed = sorted(map(layout.numbers_in, found.solutions))
        wanted = sorted(layout.numbers(each) for each in expected if barred not in each.moves)
        agree((listed, found.is_exhaustive), (wanted, True), "the solutions without one move")
    marks = candidates(layout, clues) or [0] * layout.size
    for move in (move for solution in expected for move in solution):
        agree(marks[layout.place(move.cell)] >> move.label - 1 & 1, 1, f"whether {move} is left")
    return bool(expected)


@for_all(_with_a_move(_ANY, 6), _seeds, premise="the completer finds a solution")
def what_the_completer_finds_is_a_solution(case: tuple[Position, Move], seed: int) -> bool:
    position, wanted = case
    layout = layout_of(position.board)
    clues, wishes = layout.numbers(position), [layout.number(wanted)]
    found = complete(layout, clues, wanted=wishes, budget=100, seed=seed)
    agree(found.guesses <= 100, True, "whether the budget held")
    for labels in filter(None, [*found.solutions, sparse_solution(layout, clues, wishes, 0)]):
        solution = layout.position(layout.numbers_in(labels))
        agree((solution.is_solution, position.moves <= solution.moves), (True, True), "a solution")
    return bool(found.solutions)


@for_all(
    generators.legal_positions(_ANY, 4),
    premise="a symmetry fixes the position",
    examples=((Position(Board(2, diagonals=True)),),),
)
def fixing_symmetries_keep_the_board_and_the_position(position: Position) -> bool:
    sets = move_sets_of(position.board)
    fixing = Symmetries(position.board).fixing(sets.set_of(position))
    for symmetry in fixing[:2] + fixing[-position.board.side :: 3]:
        agree(symmetry.as_model().preserves(position.board), True, f"whether {symmetry} is one")
    for symmetry in fixing:
        agree(symmetry.as_model().of_position(position), position, "the position's image")
    legal = sets.legal(sets.set_of(position))
    agree(orbit(one_of_each(legal, fixing), fixing), legal, "the orbits of the legal moves")
    return bool(fixing)


@st.composite
def _alike(draw: st.DrawFn) -> tuple[Position, Position]:
    """A position and its image, or now and then another position."""
    old = draw(generators.legal_positions(_ANY, 6))
    if old.board.dimensions > 2 or draw(st.integers(0, 3)):
        return old, draw(generators.symmetries(old.board)).of_position(old)
    return old, draw(generators.legal_positions(old.board, 2))


@for_all(_alike(), premise="two different positions have one key")
def positions_of_one_key_are_joined_by_a_symmetry(case: tuple[Position, Position]) -> bool:
    board = case[0].board
    sets, symmetries = move_sets_of(board), Symmetries(board)
    old, new = map(sets.set_of, case)
    if symmetries.key(old) != symmetries.key(new) or not (joining := symmetries.between(old, new)):
        return False
    agree(joining.as_model().preserves(board), True, f"whether {joining} is a symmetry")
    agree(joining.as_model().of_position(case[0]), case[1], "the model's image")
    agree((joining(old), joining.inverse()(new)), (new, old), "the images as sets")
    return True
