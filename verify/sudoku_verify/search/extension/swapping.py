"""Local search from a position's pencil marks. It finds a solution, or says nothing."""

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.kernel.tabu import Tabu
from sudoku_verify.search.layout import bits

MAX_OPEN_MOVES = 1 << 22
"""The search keeps 16 bytes for each label in each empty cell."""

_LOOKS_A_UNIT_OF_WORK = 250
_UNITS_A_LOOK_AT_THE_CLOCK = 5000


class Swapping:
    """Each turn goes on from where the last one stopped."""

    def __init__(self, pencil: Pencil, seed: int) -> None:
        self._layout = layout = pencil.layout
        self._placed = list(pencil.placed.values())
        self._empty = [cell for cell in range(layout.size) if cell not in pencil.placed]
        number = {cell: i for i, cell in enumerate(self._empty)}
        every = (1 << layout.side) - 1
        rows = layout.partitions[layout.board.dimensions - 1]
        others = [
            ([number[cell] for cell in cells if cell in number], [*bits(every ^ pencil.lacks[g])])
            for g, cells in enumerate(layout.groups)
            if g not in rows
        ]
        lacking = [[*bits(pencil.lacks[row])] for row in rows]
        marks = [[*bits(pencil.marks[cell])] for cell in self._empty]
        self._tabu = Tabu(layout.side, lacking, others, marks, seed % 2**64)

    @staticmethod
    def fits(pencil: Pencil) -> bool:
        layout = pencil.layout
        return 0 < (layout.size - len(pencil.placed)) * layout.side <= MAX_OPEN_MOVES

    def turn(self, units: int, deadline: Deadline) -> list[int] | None:
        """The label of each cell, if so many units of work find a solution."""
        for _ in range(1 + units // _UNITS_A_LOOK_AT_THE_CLOCK):
            deadline.check()
            some = min(units, _UNITS_A_LOOK_AT_THE_CLOCK)
            if (labels := self._tabu.run(some * _LOOKS_A_UNIT_OF_WORK)) is not None:
                pairs = zip(self._empty, labels, strict=True)
                moves = [cell * self._layout.side + label + 1 for cell, label in pairs]
                return self._layout.labels(self._placed + moves)
        return None
