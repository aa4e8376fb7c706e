"""Positions up to symmetry, with exactly one to stand for each class. Checkpoints store these.

A symmetry here permutes the lines along each axis, and the labels. None turns the board over a
diagonal, and each keeps the clues of the start where they are. Moves go by their numbers.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from sudoku_models import Board, Position
from sudoku_models.board import has_only_boxes
from sudoku_verify.search.kernel.classes import Packer
from sudoku_verify.search.kernel.cover import Cover
from sudoku_verify.search.layout import layout_of
from sudoku_verify.search.move_sets import as_set
from sudoku_verify.search.symmetry import Groups, Order, Symmetry, identity

# Beyond this side there are too many mirrored orders to try each on every position.
_MAX_SIDE_FOR_MIRRORED_ORDERS = 10


class Classes:
    """The classes of the positions that hold `start`, each named by the moves that it adds.

    It is for a board of side 63 at most, and one thread.
    """

    def __init__(self, start: Position) -> None:
        board = start.board
        self.layout = layout = layout_of(board)
        self.start = layout.numbers(start)
        clues = [move.as_list() for move in start]
        pinned = [as_set(clue[axis] - 1 for clue in clues) for axis in range(board.dimensions + 1)]
        frames = [] if has_only_boxes(board) else _frames(start)
        if frames:
            pinned[:-1] = [as_set(range(board.side))] * board.dimensions
        self._lines = [[[i + 1 for i in order] for order in frame.lines] for frame in frames]
        self._packer = Packer([*board.box_shape, board.side], pinned, [f.cells() for f in frames])
        groups = ([layout.groups[group] for group in its] for its in layout.groups_of)
        self._cover = Cover(board.side, [sorted(set().union(*each)) for each in groups])

    def canonical(self, added: list[int]) -> tuple[list[int], Sequence[Sequence[int]]]:
        """The name of this position's class, and the symmetry that leads there, labels aside.

        The symmetry is a permutation for each axis, counted from 1.
        """
        if not self._lines:
            return self._packer.by_packing(added)
        name, frame = self._packer.by_frames(added)
        return name, self._lines[frame]

    def cover(self, added: list[int]) -> Cover:
        """The one `Cover`, with all the solutions that it was given, turned to this position."""
        self._cover.begin(self.start + added, self._packer.stand_ins(added))
        return self._cover

    def moves(self, added: list[int]) -> list[int]:
        """One legal move from each set of alike ones."""
        return self.cover(added).unseen_moves()


@lru_cache(maxsize=1)
def _frames(start: Position) -> list[Symmetry]:
    """Symmetries that leave the start alone, on a board whose lines may not move freely.

    They move all axes in one way, or in its reverse, which suits groups that lie on a slant.
    """
    board, same = start.board, identity(start.board)
    has_boxes, others = board.regions is None, board.dimensions - 1
    if has_boxes and board.side <= _MAX_SIDE_FOR_MIRRORED_ORDERS:
        orders = list(_mirrored_orders(board, {}))
    else:
        orders = [same.labels, same.labels[::-1]]
    lines = {(one, *rest) for one in orders for rest in product([one, one[::-1]], repeat=others)}
    candidates = (Symmetry(same.axes, each, same.labels) for each in sorted(lines))
    cells = [layout_of(board).place(move.cell) for move in start]
    frames = filter(Groups(board).are_kept_by, candidates)
    return [frame for frame in frames if list(map(frame.cells().__getitem__, cells)) == cells]


def _mirrored_orders(board: Board, image: dict[int, int]) -> Iterator[Order]:
    """The permutations that commute with the mirror, and keep both bands and stacks whole."""
    if any(
        (i // length == j // length) != (x // length == y // length)
        for (i, x), (j, y) in product(image.items(), repeat=2)
        for length in board.box_shape
    ):
        return
    if len(image) == board.side:
        yield tuple(image[line] for line in range(board.side))
        return
    line, last = len(image) // 2, board.side - 1
    for target in range(board.side):
        if target not in image.values() and (2 * target == last) == (2 * line == last):
            yield from _mirrored_orders(board, image | {line: target, last - line: last - target})
