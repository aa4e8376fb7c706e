"""The exact canonical form of a few clues. `search/classes.py` is its door.

Moves have the numbers of the `Layout`. Lines count from 0, and the labels behave as one more axis,
whose lines form a single block. A *pinned* line stays where it is.
"""

from array import array
from itertools import chain

from sudoku_verify.search.kernel.machine import (
    Flag,
    Int,
    Ints,
    Word,
    Words,
    bit,
    cclass,
    cfunc,
    ints,
    words,
)


@cclass
class Packer:
    """For one board of side 63 at most, and one thread."""

    side: Int
    cells: Int
    axes: Int
    lengths: Ints  # of a block, on each axis
    line_of: Ints  # at move * axes + axis
    pinned: Words  # for each axis
    frames: Ints  # at frame * cells + cell, the cell's image
    frame_count: Int

    images: Ints  # at axis * side + line; -1 until it has one
    block_images: Ints  # at a block's first line, the first line of its image
    taken: Words  # for each axis, the lines that are images
    size: Int
    moves: Ints
    ranks: Ints
    order: Ints
    least: list[int]
    least_order: list[int]

    def __init__(self, lengths: list[int], pinned: list[int], frames: list[list[int]]) -> None:
        """With no `frames`, lines and blocks that are not pinned may come in any order."""
        move: Int
        axis: Int
        self.side, self.axes = lengths[len(lengths) - 1], len(lengths)
        self.cells = int(self.side) ** (len(lengths) - 1)
        self.lengths, self.pinned = array("i", lengths), array("Q", pinned)
        self.frames, self.frame_count = array("i", chain(*frames, [0])), len(frames)
        self.images, self.block_images = ints(self.axes * self.side), ints(self.axes * self.side)
        self.taken = words(self.axes)
        self.moves, self.ranks, self.order = ints(self.cells), ints(self.cells), ints(self.cells)
        self.line_of = ints((self.cells * self.side + 1) * self.axes)
        for move in range(1, self.cells * self.side + 1):
            rest: Int = move - 1
            for axis in range(self.axes - 1, -1, -1):
                self.line_of[move * self.axes + axis] = rest % self.side
                rest //= self.side

    def by_packing(self, moves: list[int]) -> tuple[list[int], list[list[int]]]:
        """The least image, and the permutation of each axis that leads there, counted from 1.

        The clues are sorted by traits that no symmetry changes, with ties broken in every way.
        """
        i: Int
        j: Int
        self._load(moves)
        traits = [self._traits(i) for i in range(self.size)]
        for i in range(self.size):
            self.ranks[i] = 0
            for j in range(self.size):
                self.ranks[i] += traits[j] < traits[i]
        self._try_orders(0)
        self._packed(self.least_order)
        return self.least, [
            [self._image(i, j) + 1 for j in range(self.side)] for i in range(self.axes - 1)
        ]

    def by_frames(self, moves: list[int]) -> tuple[list[int], int]:
        """The least image under a frame, and that frame. All lines but labels must be pinned."""
        frame: Int
        best: Int = 0
        self._load(moves)
        for frame in range(self.frame_count):
            image = self._packed(sorted([self._framed(frame, move) for move in moves]))
            if frame == 0 or image < self.least:
                self.least, best = image, frame
        return self.least, best

    def stand_ins(self, moves: list[int]) -> list[int]:
        """For each cell, the first that it can swap with while these moves stay in place."""
        axis: Int
        line: Int
        i: Int
        self._load(moves)
        cells = [0]
        for axis in range(self.axes - 1):
            used: Word = self.pinned[axis]
            for i in range(self.size):
                used |= bit(self.line_of[self.moves[i] * self.axes + axis])
            for line in range(self.side):
                self.images[line] = self._first_alike(axis, line, used)
            starts, cells = cells, []
            for i in starts:
                for line in range(self.side):
                    cells.append(i * self.side + self.images[line])
        return cells

    @cfunc
    def _load(self, moves: list[int]) -> None:
        """Compiled code does not check an index, so whatever comes from outside is checked here."""
        self.size, self.least = 0, []
        for move in moves:
            if not 1 <= move <= self.cells * self.side or self.size == self.cells:
                raise ValueError(f"{moves} is not a position")
            self.moves[self.size] = move
            self.size += 1

    @cfunc
    def _traits(self, clue: Int) -> list[int]:
        return sorted([self._relation(clue, other) for other in range(self.size)])

    @cfunc
    def _relation(self, first: Int, second: Int) -> Int:
        """A digit for each axis: 0 for the same line, 1 for the same block, and otherwise 2."""
        axis: Int
        digits: Int = 0
        for axis in range(self.axes):
            one: Int = self.line_of[self.moves[first] * self.axes + axis]
            other: Int = self.line_of[self.moves[second] * self.axes + axis]
            is_apart: Flag = one // self.lengths[axis] != other // self.lengths[axis]
            digits = 3 * digits + (one != other) + is_apart
        return digits

    @cfunc
    def _try_orders(self, placed: Int) -> None:
        """A clue's rank is how many have lesser traits: the first place that it may take."""
        i: Int
        if placed == self.size:
            order = [self.order[i] for i in range(self.size)]
            image = self._packed(order)
            if not self.least or image < self.least:
                self.least, self.least_order = image, order
        for i in range(self.size):
            rank: Int = self.ranks[i]
            if rank <= placed:
                self.order[placed], self.ranks[i] = self.moves[i], self.size + 1
                self._try_orders(placed + 1)
                self.ranks[i] = rank

    @cfunc
    def _framed(self, frame: Int, move: Int) -> Int:
        cell: Int = (move - 1) // self.side
        return move + (self.frames[frame * self.cells + cell] - cell) * self.side

    @cfunc
    def _packed(self, order: list[int]) -> list[int]:
        """Move the clues, in this order, as near to the first corner as they go."""
        axis: Int
        line: Int
        move: Int
        for axis in range(self.axes):
            self.taken[axis] = self.pinned[axis]
            for line in range(axis * self.side, (axis + 1) * self.side):
                self.images[line] = self.block_images[line] = -1
        packed = []
        for move in order:
            image: Int = 0
            for axis in range(self.axes):
                image = image * self.side + self._image(axis, self.line_of[move * self.axes + axis])
            packed.append(image + 1)
        packed.sort()
        return packed

    @cfunc
    def _image(self, axis: Int, line: Int) -> Int:
        """Blocks, and the lines within a block, are numbered as they first come up."""
        at: Int = axis * self.side
        if self.pinned[axis] & bit(line):
            return line
        if self.images[at + line] < 0:
            block: Int = line - line % self.lengths[axis]
            if self.block_images[at + block] < 0:
                is_pinned: Flag = self._touches(axis, block, self.pinned[axis])
                vacant: Int = block if is_pinned else self._vacant_block(axis, self.taken[axis])
                self.block_images[at + block] = vacant
            image: Int = self._vacant_line(self.block_images[at + block], self.taken[axis])
            self.images[at + line] = image
            self.taken[axis] |= bit(image)
        return self.images[at + line]

    @cfunc
    def _first_alike(self, axis: Int, line: Int, used: Word) -> Int:
        block: Int = line - line % self.lengths[axis]
        if used & bit(line):
            return line
        if self._touches(axis, block, used):
            return self._vacant_line(block, used)
        return self._vacant_block(axis, used)

    @cfunc
    def _touches(self, axis: Int, block: Int, lines: Word) -> Flag:
        return lines >> block & bit(self.lengths[axis]) - 1 != 0

    @cfunc
    def _vacant_block(self, axis: Int, lines: Word) -> Int:
        block: Int = 0
        while self._touches(axis, block, lines):
            block += self.lengths[axis]
        return block

    @cfunc
    def _vacant_line(self, line: Int, lines: Word) -> Int:
        while lines & bit(line):
            line += 1
        return line
