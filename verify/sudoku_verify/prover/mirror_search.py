"""Find a safe mirror strategy, from the empty board or from any legal position."""

from attrs import frozen

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_verify.encoding.mirrors.room import Room
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.work import Work

MAX_CELLS = 10_000
MAX_JIGSAW_SIDE = 25
MAX_CLUES = 400
MAX_GROUPED_CELLS = 2_000
"""The formula grows with the square of the clues, and of the cells in regions and groups."""


@frozen
class Found:
    """Answer each move with its image. The opening, if there is one, comes first."""

    symmetry: Symmetry
    opening: Move | None

    def strategy(self, board: Board) -> FormulaStrategy:
        return FormulaStrategy(
            opening=[self.opening.as_list()] if self.opening else [],
            cells=[self.symmetry.of_cell(cell) for cell in board.cells()],
            label=self.symmetry.labels,
        )


def is_searchable(board: Board) -> bool:
    if board.cell_count > MAX_CELLS or (board.regions and board.side > MAX_JIGSAW_SIDE):
        return False
    if sum(map(len, board.groups)) <= MAX_GROUPED_CELLS:
        return True
    # Those that forbid nothing new do not count.
    return sum(map(len, Room(Position(board)).groups)) <= MAX_GROUPED_CELLS


def find_mirror(
    start: Position, deadline: Deadline = NEVER, *, seed: int = 0, work: Work | None = None
) -> Found | None:
    """Search the involutions that permute lines, axes and labels, and every opening.

    Z3 returns a scrambled table, so a half turn comes first. Raises `OutOfWork` if `work` is spent.
    """
    deadline.check()
    if half_turn := safe_half_turn(start):
        return half_turn
    from sudoku_verify.search.mirrors import find_by_z3  # Z3 is slow to load

    found = find_by_z3(start, deadline, seed=seed, work=work)
    return None if found is None else Found(*found)


def safe_half_turn(start: Position) -> Found | None:
    """Mirror or complement, with the opening that would make the start its own image, or none."""
    board = start.board
    centre = Move.of(*[(board.side + 1) // 2] * (board.dimensions + 1))
    for labels in (board.labels, board.labels[::-1]):
        turn = Symmetry([board.labels[::-1]] * board.dimensions, labels)
        needed = {turn.of_move(move) for move in start.moves}
        needed |= {centre} if turn.of_move(centre) == centre else set()
        missing = list(filter(start.allows, needed))
        if len(missing) <= 1:
            found = Found(turn, min(missing, default=None))
            if pairing_of(board, found.strategy(board), start):
                return found
    return None
