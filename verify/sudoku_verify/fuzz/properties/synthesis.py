"""Z3's search for a mirror, against trying every involution in the models."""

from collections.abc import Iterator
from itertools import permutations, product

from hypothesis import strategies as st

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_models.move import conflict
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.prover.mirror_search import find_mirror


def _involutions(board: Board) -> Iterator[Symmetry]:
    """Every symmetry of a flat board that is its own inverse."""
    orders = list(permutations(board.labels))
    swaps = [order for order in orders if all(order[i - 1] == j for j, i in enumerate(order, 1))]
    inverses = [tuple(order.index(i) + 1 for i in board.labels) for order in orders]
    layouts = [(lines, (1, 2)) for lines in product(swaps, swaps)]
    layouts += [(lines, (2, 1)) for lines in zip(orders, inverses, strict=True)]
    for lines, axes in layouts:
        if Symmetry(lines, board.labels, axes).preserves(board):
            yield from (Symmetry(lines, labels, axes) for labels in swaps)


def _is_safe(start: Position, symmetry: Symmetry, opening: Move | None) -> bool:
    moves = start.moves | {opening} if opening else start.moves
    if any(symmetry.of_move(move) not in moves for move in moves):
        return False
    legal = (start.play(opening) if opening else start).legal_moves()
    return not any(conflict(start.board, move, symmetry.of_move(move)) for move in legal)


def _has_mirror(start: Position) -> bool:
    legal = list(start.legal_moves())
    for symmetry in _involutions(start.board):
        # An opening supplies the one image that the start lacks, or else is its own image.
        lacking = {symmetry.of_move(move) for move in start.moves} - start.moves
        openings = [
            m for m in legal if lacking == {m} or (not lacking and symmetry.of_move(m) == m)
        ]
        if any(_is_safe(start, symmetry, opening) for opening in [None, *openings]):
            return True
    return False


_BOARDS = generators.boards(4, min_side=2, kinds=generators.KINDS)


@for_all(
    st.one_of(generators.legal_positions(_BOARDS, 5), generators.legal_positions(_BOARDS)),
    premise="the position has no safe mirror",
)
def z3_finds_a_mirror_wherever_there_is_one(start: Position) -> bool:
    found = find_mirror(start)
    agree(found is not None, _has_mirror(start), "is there a mirror")
    if found is not None:
        symmetry = found.symmetry
        is_mirror = symmetry.preserves(start.board) and symmetry.inverse() == symmetry
        agree(is_mirror and _is_safe(start, symmetry, found.opening), True, f"is {found} safe")
    return found is None
