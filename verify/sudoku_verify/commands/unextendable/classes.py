"""Positions up to symmetry: which moves are alike, and one position to stand for each class.

A symmetry here permutes the lines along each axis, and the labels. None turns the board over a
diagonal, and each keeps the clues of the start where they are. The checker trusts none of this:
a fault here can cost time or a rejected certificate, but cannot prove a false minimum.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, permutations, product
from operator import getitem

from sudoku_models import Board, Position, Symmetry
from sudoku_models.board import has_only_boxes
from sudoku_models.symmetry import Permutation
from sudoku_verify.commands.unextendable.grid import Clue, Clues, Grid, clues_of
from sudoku_verify.search.layout import lowest

Lines = tuple[Permutation, ...]
"""One permutation for each axis."""

# Beyond this side a board with diagonals has too many symmetries to try each on every position.
MAX_SIDE_FOR_ALL_DIAGONAL_SYMMETRIES = 10


class Classes:
    """The classes of the positions that hold `start`, each named by the clues that it adds."""

    def __init__(self, start: Position) -> None:
        board = start.board
        self.grid = Grid(board)
        self.start = clues_of(start.moves)
        # The labels behave as one more axis, whose lines form a single block.
        self._blocks = (*board.box_shape, board.side)
        self._pinned = [frozenset(c[axis] for c in self.start) for axis in range(len(self._blocks))]
        self._has_only_boxes = has_only_boxes(board)
        self._listed = [] if self._has_only_boxes else _listed_symmetries(start)

    def alike_cells(self, added: Clues) -> list[int]:
        """For each cell, the cells that it can swap with while every clue stays in place."""
        if not self._has_only_boxes:
            return [1 << i for i in range(len(self.grid.cells))]
        masks = [self.grid.everywhere]
        for axis, slices in enumerate(self.grid.slices):
            used = self._pinned[axis].union(clue[axis] for clue in added)
            roles = _roles(used, self._blocks[axis], len(slices))
            together = dict.fromkeys(roles, 0)
            for role, cells in zip(roles, slices, strict=True):
                together[role] |= cells
            masks = [mask & together[role] for mask in masks for role in roles]
        return masks

    def moves(self, added: Clues) -> Iterator[Clue]:
        """One legal move from each set of alike ones."""
        alike = self.alike_cells(added)
        for label, cells in self.grid.legal_cells(self.start + added).items():
            while cells:
                first = lowest(cells)
                yield (*self.grid.cells[first], label)
                cells &= ~alike[first]

    def canonical(self, added: Clues) -> tuple[Clues, Lines]:
        """The name of this position's class, and the symmetry that leads there, labels aside."""
        if self._has_only_boxes:
            images = (self._packed(order) for order in self._orders(added))
        else:
            images = (self._relabelled(added, lines) for lines in self._listed)
        return min(images)

    def _orders(self, added: Clues) -> Iterator[Clues]:
        """The clues sorted by traits that no symmetry changes, with ties broken in every way."""
        traits = {clue: sorted([self._relation(clue, other) for other in added]) for clue in added}
        ties = groupby(sorted(added, key=traits.__getitem__), traits.__getitem__)
        for parts in product(*(permutations(tie) for _, tie in ties)):
            yield tuple(chain.from_iterable(parts))

    def _relation(self, first: Clue, second: Clue) -> list[int]:
        """Along each axis: 0 for the same line, 1 for the same block, and otherwise 2."""
        return [
            (i != j) + ((i - 1) // block != (j - 1) // block)
            for i, j, block in zip(first, second, self._blocks, strict=True)
        ]

    def _packed(self, order: Clues) -> tuple[Clues, Lines]:
        """Move the clues, in this order, as near to the first corner as they go."""
        side = self.grid.board.side
        tables = [
            packing(tuple([clue[axis] for clue in order]), self._pinned[axis], block, side)
            for axis, block in enumerate(self._blocks)
        ]
        return tuple(sorted(_moved(order, tables))), tuple(tables[:-1])

    def _relabelled(self, added: Clues, lines: Lines) -> tuple[Clues, Lines]:
        side = self.grid.board.side
        image = sorted(_moved(added, (*lines, self.grid.board.labels)))
        labels = packing(tuple([clue[-1] for clue in image]), self._pinned[-1], side, side)
        return tuple([(*clue[:-1], labels[clue[-1] - 1]) for clue in image]), lines


def _moved(clues: Clues, tables: Sequence[Sequence[int]]) -> list[Clue]:
    return [tuple(map(getitem, tables, [i - 1 for i in clue])) for clue in clues]


@lru_cache(maxsize=1 << 12)
def _roles(used: frozenset[int], block: int, side: int) -> list[int]:
    """A number for each line, shared by the unused lines of a used block, and by unused blocks."""
    starts = [i - (i - 1) % block for i in range(1, side + 1)]
    used_starts = {starts[i - 1] for i in used}
    return [
        i if i in used else -start if start in used_starts else 0
        for i, start in enumerate(starts, 1)
    ]


@lru_cache(maxsize=1 << 16)
def packing(order: tuple[int, ...], pinned: frozenset[int], block: int, side: int) -> Permutation:
    """Number blocks, and lines within a block, as they first occur. Pinned lines stay put."""
    lines = range(1, side + 1)
    vacant = [[i for i in lines[b : b + block] if i not in pinned] for b in range(0, side, block)]
    image = {i: i for i in pinned}
    block_image = {(i - 1) // block: (i - 1) // block for i in pinned}
    vacant_blocks = [b for b in range(len(vacant)) if b not in block_image]
    for i in (*order, *lines):
        if i not in image:
            if (i - 1) // block not in block_image:
                block_image[(i - 1) // block] = vacant_blocks.pop(0)
            image[i] = vacant[block_image[(i - 1) // block]].pop(0)
    return tuple(image[i] for i in lines)


def _listed_symmetries(start: Position) -> list[Lines]:
    """Symmetries of a board with diagonals or regions. Such a board has few."""
    board = start.board
    forwards = tuple(board.labels)
    if board.regions is None and board.side <= MAX_SIDE_FOR_ALL_DIAGONAL_SYMMETRIES:
        orders = list(_mirrored_orders(board, {}))
    else:
        orders = [forwards, forwards[::-1]]
    candidates = sorted({(rows, columns) for rows in orders for columns in (rows, rows[::-1])})
    return [
        lines
        for lines in candidates
        if all(Symmetry(lines, forwards).of_move(move) == move for move in start)
        and (board.regions is None or Symmetry(lines, forwards).preserves(board))
    ]


def _mirrored_orders(board: Board, image: dict[int, int]) -> Iterator[Permutation]:
    """The permutations that commute with the mirror, and keep both bands and stacks whole."""
    if any(
        ((i - 1) // block == (j - 1) // block) != ((x - 1) // block == (y - 1) // block)
        for (i, x), (j, y) in product(image.items(), repeat=2)
        for block in board.box_shape
    ):
        return
    if len(image) == board.side:
        yield tuple(image[i] for i in board.labels)
        return
    line, end = len(image) // 2 + 1, board.side + 1
    for target in board.labels:
        if target not in image.values() and (2 * target == end) == (2 * line == end):
            yield from _mirrored_orders(board, image | {line: target, end - line: end - target})
