"""Z3's search for a mirror, against playing out every involution with every opening."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from attrs import evolve
from hypothesis import strategies as st

from sudoku_models import Board, Position, Symmetry
from sudoku_models.move import conflict
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.properties.pairing import is_safe
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.prover.mirror_search import Found
from sudoku_verify.search.mirrors import find_by_z3


def _involutions(board: Board) -> Iterator[Symmetry]:
    """Every way to permute a flat board's lines, axes and labels that is its own inverse."""
    orders = list(permutations(board.labels))
    swaps = [order for order in orders if all(order[i - 1] == j for j, i in enumerate(order, 1))]
    inverses = [tuple(order.index(i) + 1 for i in board.labels) for order in orders]
    layouts = [(lines, (1, 2)) for lines in product(swaps, swaps)]
    layouts += [(lines, (2, 1)) for lines in zip(orders, inverses, strict=True)]
    return (Symmetry(lines, labels, axes) for (lines, axes), labels in product(layouts, swaps))


def _always_replies(start: Position, mirror: Found) -> bool:
    opened = start.play(mirror.opening) if mirror.opening else start
    return is_safe(mirror.strategy(start.board), opened)


def _has_mirror(start: Position) -> bool:
    board, legal = start.board, list(start.legal_moves())
    number = {(move.cell, move.label): i for i, move in enumerate(legal)}
    left = [{i for i, move in enumerate(legal) if not conflict(board, a, move)} for a in legal]
    openings = [(None, set(range(len(legal)))), *zip(legal, left, strict=True)]
    for symmetry in _involutions(board):
        cells = {cell: symmetry.of_cell(cell) for cell in board.cells()}
        replies = [number.get((cells[cell], symmetry.labels[x - 1])) for cell, x in number]
        # Most fail at the first reply, which is quicker to see.
        failing = {i for i, reply in enumerate(replies) if reply not in left[i]}
        for opening, moves in openings:
            may_do = moves.isdisjoint(failing) and all(replies[i] in moves for i in moves)
            if may_do and _always_replies(start, Found(symmetry, opening)):
                return True
    return False


_BOARDS = generators.boards(4, min_side=2, kinds=generators.KINDS)
_STARTS = generators.legal_positions(_BOARDS, 5) | generators.legal_positions(_BOARDS)

_EXAMPLES = (
    (Position.from_rows(Board(2), [[0, 4, 0, 3], [0, 1, 2, 4], [4, 2, 3, 0], [3, 0, 1, 0]]),),
    (Position(Board(2, groups=[[(1, 2), (3, 3)]])),),
    (Position(Board.jigsaw([[1, 1, 1, 2], [1, 3, 2, 2], [3, 3, 4, 4], [3, 2, 4, 4]])),),
)


@for_all(_STARTS, premise="the position has no safe mirror", examples=_EXAMPLES)
def z3_finds_a_mirror_wherever_there_is_one(start: Position) -> bool:
    found = find_by_z3(start)
    agree(found is not None, _has_mirror(start), "is there a mirror")
    if found is not None:
        mirror = Found(*found)
        agree(mirror.symmetry.inverse(), mirror.symmetry, "the mirror's inverse")
        agree(_always_replies(start, mirror), True, f"is {mirror} safe")
    return found is None


@st.composite
def _restated(draw: st.DrawFn) -> tuple[Position, Board]:
    """A start, and its board with extra groups that forbid just what they did."""
    boards = generators.boards(5, min_side=2, kinds=generators.KINDS)
    start = draw(generators.legal_positions(boards, 2) | generators.legal_positions(boards))
    board = start.board
    every = [board.cells_of(group) for group in board.all_groups()]
    parts = [
        draw(st.lists(st.sampled_from(cells), min_size=1, unique=True))
        for cells in draw(st.lists(st.sampled_from(every), min_size=1, max_size=3))
    ]
    pairs = [pair for cells in board.groups for pair in combinations(cells, 2)]
    return start, evolve(board, groups=[*parts, *pairs])


@for_all(_restated(), premise="the position has a safe mirror")
def mirrors_depend_on_conflicts_and_not_on_groups(case: tuple[Position, Board]) -> bool:
    start, restated = case
    found, again = find_by_z3(start), find_by_z3(evolve(start, board=restated))
    agree(found is None, again is None, "is there no mirror")
    return found is not None
