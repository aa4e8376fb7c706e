"""Complete a few clues with no guessing, by permuting the lines of solutions that are known.

This is for a cube, where three clues can stall any solver, and where symmetries are many.
The board must have only boxes. A solution is the label of every cell, row by row.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product
from random import Random

from sudoku_models import Position
from sudoku_verify.search.classes import Classes
from sudoku_verify.search.layout import Layout, bits

_MOST_TRIES = 2000
_VARIATIONS, _SWAPS_A_VARIATION = 16, 30

_Sharing = dict[tuple[int, int], int]
"""For each sort of place and each such place, the cells of a solution that have it."""


class Images:
    """For one thread. It keeps a stock of variations on the solution that it is given."""

    def __init__(self, layout: Layout, solution: bytes) -> None:
        self._layout, self._classes = layout, Classes(Position(layout.board))
        self._stock = [(each, self._sharing(each)) for each in _variations(layout, solution)]

    def containing(self, clues: list[int]) -> bytes | None:
        """A solution that has the clues once its labels are renamed. None proves nothing."""
        layout, wanted = self._layout, list(map(self._places, clues))
        for solution, sharing in self._stock:
            for found in islice(self._tries(wanted, solution, sharing, []), _MOST_TRIES):
                if len(found) == len(clues):
                    # Both are of one class, so the way leads through its canonical form.
                    there, back = (self._classes.canonical(each)[1] for each in (clues, found))
                    lines = ([b.index(i) + 1 for i in a] for a, b in zip(there, back, strict=True))
                    return bytes(solution[layout.place(cell)] for cell in product(*lines))
        return None

    def _tries(
        self, wanted: list[list[int]], solution: bytes, sharing: _Sharing, found: list[int]
    ) -> Iterator[list[int]]:
        """Ever more moves of the solution that share places just as the first clues do."""
        yield found
        cells = (1 << len(solution)) - 1
        for earlier, move in zip(wanted, found, strict=False):
            for sort, place in enumerate(self._places(move)):
                is_shared = wanted[len(found)][sort] == earlier[sort]
                cells &= sharing[sort, place] if is_shared else ~sharing[sort, place]
        for cell in bits(cells):
            move = cell * self._layout.side + solution[cell]
            yield from self._tries(wanted, solution, sharing, [*found, move])

    def _places(self, move: int) -> list[int]:
        """Its label, its lines and their blocks."""
        cell, label = divmod(move - 1, self._layout.side)
        lines, shape = self._layout.cells[cell], self._layout.board.box_shape
        return [label, *lines, *[(i - 1) // length for i, length in zip(lines, shape, strict=True)]]

    def _sharing(self, solution: bytes) -> _Sharing:
        sharing: _Sharing = defaultdict(int)
        for cell, move in enumerate(self._layout.numbers_in(solution)):
            for place in enumerate(self._places(move)):
                sharing[place] |= 1 << cell
        return sharing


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
