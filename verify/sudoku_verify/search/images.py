"""Complete a few clues with no guessing, by permuting the lines of solutions that are known.

This is for a cube, where three clues can stall any solver, and where symmetries are many.
The board must have only boxes. A solution is the label of every cell, row by row.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random

from attrs import evolve

from sudoku_verify.search.layout import Layout, bits
from sudoku_verify.search.symmetry import Symmetry, identity, whole

_MOST_TRIES = 2000
_VARIATIONS, _SWAPS_A_VARIATION = 16, 30

_Sharing = list[list[int]]
"""For each cell of a solution, and each of its places, the cells that have that place too."""


class Images:
    """For one thread. It keeps a stock of variations on the solution that it is given."""

    def __init__(self, layout: Layout, solution: bytes) -> None:
        self._layout = layout
        self._stock = [(each, self._sharing(each)) for each in _variations(layout, solution)]

    def containing(self, clues: list[int]) -> bytes | None:
        """A solution that has the clues once its labels are renamed. None proves nothing."""
        layout, wanted = self._layout, list(map(self._places, clues))
        anywhere = [(1 << layout.size) - 1] * len(clues)
        for solution, sharing in self._stock:
            for cells in islice(_tries(wanted, anywhere, sharing), _MOST_TRIES):
                if len(cells) == len(clues):
                    return bytes(solution[c] for c in _lines_onto(layout, clues, cells).cells())
        return None

    def _places(self, move: int) -> list[int]:
        """Its label, its lines and their blocks."""
        cell, label = divmod(move - 1, self._layout.side)
        lines, shape = self._layout.cells[cell], self._layout.board.box_shape
        return [label, *lines, *[(i - 1) // length for i, length in zip(lines, shape, strict=True)]]

    def _sharing(self, solution: bytes) -> _Sharing:
        places = [list(enumerate(self._places(m))) for m in self._layout.numbers_in(solution)]
        cells = defaultdict[tuple[int, int], int](int)
        for cell, its in enumerate(places):
            for place in its:
                cells[place] |= 1 << cell
        return [[cells[place] for place in its] for its in places]


def _tries(wanted: list[list[int]], fitting: list[int], sharing: _Sharing) -> Iterator[list[int]]:
    """Cells for ever more clues, from those still `fitting`, that share places as the clues do."""
    yield []
    for cell in bits(fitting[0]) if wanted and all(fitting) else ():
        left = fitting[1:]
        for i, later in enumerate(wanted[1:]):
            for one, other, cells in zip(wanted[0], later, sharing[cell], strict=True):
                left[i] &= cells if one == other else ~cells
        yield from ([cell, *rest] for rest in _tries(wanted[1:], left, sharing))


def _lines_onto(layout: Layout, clues: list[int], cells: list[int]) -> Symmetry:
    pairs = [(layout.move(m).cell, layout.cells[c]) for m, c in zip(clues, cells, strict=True)]
    lines = (
        whole({old[axis] - 1: new[axis] - 1 for old, new in pairs}, length, layout.side)
        for axis, length in enumerate(layout.board.box_shape)
    )
    return evolve(identity(layout.board), lines=tuple(lines))


def _variations(layout: Layout, solution: bytes) -> Iterator[bytes]:
    """Solutions less regular than this one, and so with more kinds of position in them.

    Each step swaps two labels throughout a chain: the cells with either label that one such cell
    is linked to by groups. Every group then swaps both of its own or neither.
    """
    random, labels = Random(0), bytearray(solution)
    peers = [{c for group in its for c in layout.groups[group]} for its in layout.groups_of]
    for _ in range(_VARIATIONS):
        for _ in range(_SWAPS_A_VARIATION):
            chain = [random.randrange(layout.size)]
            pair = labels[chain[0]], random.choice(layout.board.labels)
            rest = {cell for cell, label in enumerate(labels) if label in pair} - {*chain}
            for cell in chain:
                chain += rest & peers[cell]
                rest -= peers[cell]
                labels[cell] = sum(pair) - labels[cell]
        yield bytes(labels)
