"""The moves that a start leaves legal, as far as that is known before the opening.

A move is a point whose last axis is the label. A set of cells is an integer, with a bit for each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import combinations, product
from math import prod
from operator import or_

from sudoku_models import Cell, Position

MAX_CELLS_FOR_TORN_BOXES = 81
"""With more empty cells than this, Z3 could not rule out all that tear a box or a region."""

CELL = -1
"""The kind of a slot that is a cell. Any other's is its place in `Room.patches`."""

Point = tuple[int, ...]
Patch = tuple[tuple[int, int], ...]
"""The points between a least and a greatest coordinate on each axis."""


class Room:
    """A mirror takes lines, `blocks` and `regions` to their like. It may tear any other group."""

    def __init__(self, start: Position) -> None:
        board = start.board
        self.side, self.line = board.side, range(1, board.side + 1)
        self.cells: list[Cell] = list(product(self.line, repeat=board.dimensions))
        self.clues = sorted((*move.cell, move.label) for move in start.moves)
        self._place = {cell: place for place, cell in enumerate(self.cells)}

        shape, boxes = (board.n,) * (board.dimensions - 1) + (board.k,), defaultdict(list)
        for cell in self.cells:
            box = tuple((i - 1) // length for i, length in zip(cell, shape, strict=True))
            boxes[board.regions[cell[0] - 1][cell[1] - 1] if board.regions else box].append(cell)
        keeps_boxes = len(self.cells) - len(self.clues) > MAX_CELLS_FOR_TORN_BOXES
        has_blocks = keeps_boxes and board.regions is None and 1 not in shape
        self.blocks = shape if has_blocks else (1,) * board.dimensions
        """The extent on each axis of the boxes that are kept, or else of single cells."""

        self._inside: dict[Patch, int] = defaultdict(int)
        for cell in self.cells:
            for patch in self.patches(cell):
                self._inside[patch] |= self._as_set([cell])
        self._peers = {cell: self._in_patches(cell) for cell in self.cells}

        self.groups: list[list[Cell]] = []
        """All groups that are no patches, less those that forbid nothing new."""
        self.groups_of: dict[Cell, list[int]] = defaultdict(list)
        self._add(boxes.values())
        self.regions = range(len(self.groups) if keeps_boxes else 0)
        """The numbers of the groups that must go to one another."""
        if board.diagonals:
            self._add([[(i, i) for i in self.line], [(i, self.side + 1 - i) for i in self.line]])
        self._add(sorted(map(sorted, board.groups), key=len, reverse=True))

    def patches(self, cell: Cell) -> list[Patch]:
        """Its line along each axis, and its block."""
        point, whole = tuple((i, i) for i in cell), (1, self.side)
        lines = [(*point[:axis], whole, *point[axis + 1 :]) for axis in range(len(cell))]
        firsts = (i - (i - 1) % length for i, length in zip(cell, self.blocks, strict=True))
        block = tuple((i, i + length - 1) for i, length in zip(firsts, self.blocks, strict=True))
        return lines if block == point else [*lines, block]

    @cached_property
    def labels(self) -> dict[Cell, frozenset[int]]:
        """The legal labels of each cell."""
        barred = defaultdict[Cell, set[int]](set)
        for clue in self.clues:
            barred[clue[:-1]].update(self.line)
            for peer in self._members(self._peers[clue[:-1]]):
                barred[peer].add(clue[-1])
        every = frozenset(self.line)
        return {cell: every - barred[cell] if cell in barred else every for cell in self.cells}

    def ties(self) -> Iterator[tuple[Cell, Cell]]:
        """The pairs of cells that share a group, but none that is kept."""
        pairs = [set(combinations(group, 2)) for group in self.groups]
        kept = len(self.regions)
        for one, other in sorted(set().union(*pairs[kept:]).difference(*pairs[:kept])):
            if not self._in_patches(one) & self._as_set([other]):
                yield one, other

    def barred_by_groups_alone(self) -> Iterator[Point]:
        """The illegal moves that share no cell or patch with a clue that bars them."""
        for label, legal in self._legal.items():
            seen = (self._in_patches(clue[:-1]) for clue in self.clues if clue[-1] == label)
            rest = self._empty & ~reduce(or_, seen, legal)
            yield from ((*cell, label) for cell in self._members(rest))

    def narrow_slots(self) -> Iterator[tuple[int, Patch, list[Point]]]:
        """The kind, the slot and its legal moves, wherever an opening elsewhere might bar all."""
        for cell, labels in self.labels.items():
            if len(labels) <= 1:
                slot = (*((i, i) for i in cell), (1, self.side))
                yield CELL, slot, [(*cell, label) for label in labels]
        for patch, inside in self._inside.items():
            kind = self.patches(self._first(inside)).index(patch)
            for label, legal in self._legal.items():
                if self._is_narrow(legal & inside, legal & ~inside):
                    moves = [(*cell, label) for cell in self._members(legal & inside)]
                    yield kind, (*patch, (label, label)), moves

    def counts(self, axis: int) -> dict[int, int]:
        """How many legal moves have each coordinate on this axis."""
        if axis == len(self.blocks):
            return {label: legal.bit_count() for label, legal in self._legal.items()}
        counts = dict.fromkeys(self.line, 0)
        for cell, labels in self.labels.items():
            counts[cell[axis]] += len(labels)
        return counts

    def reach(self, axis: int) -> int:
        """The most that one move can take from any of those counts but its own."""
        if axis == len(self.blocks):
            return 1
        tied = (self._peers[cell] & ~self._in_patches(cell) for cell in self.groups_of)
        return prod(self.blocks) // self.blocks[axis] + max(map(int.bit_count, tied), default=0)

    def _add(self, groups: Iterable[list[Cell]]) -> None:
        for group in groups:
            members = self._as_set(group)
            if any(members & ~self._peers[cell] for cell in group):
                for cell in group:
                    self._peers[cell] |= members
                    self.groups_of[cell].append(len(self.groups))
                self.groups.append(group)

    @cached_property
    def _empty(self) -> int:
        return self._as_set(self.cells) - self._as_set(clue[:-1] for clue in self.clues)

    @cached_property
    def _legal(self) -> dict[int, int]:
        """The cells in which each label is legal."""
        legal = dict.fromkeys(self.line, self._empty)
        for clue in self.clues:
            legal[clue[-1]] &= ~self._peers[clue[:-1]]
        return legal

    def _is_narrow(self, cells: int, openings: int) -> bool:
        """Whether there is one at most, or one of the openings sees the first and the last."""
        if cells.bit_count() <= 1:
            return True
        first, last = self._first(cells), self.cells[cells.bit_length() - 1]
        return bool(openings & self._peers[first] & self._peers[last])

    def _in_patches(self, cell: Cell) -> int:
        return reduce(or_, (self._inside[patch] for patch in self.patches(cell)))

    def _as_set(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self._place[cell] for cell in cells)

    def _first(self, cells: int) -> Cell:
        return self.cells[(cells & -cells).bit_length() - 1]

    def _members(self, cells: int) -> Iterator[Cell]:
        while cells:
            yield self._first(cells)
            cells &= cells - 1
