"""Solutions found so far, indexed so that one position's completions are found at once."""

from itertools import combinations

from sudoku_verify.commands.unextendable.grid import Clues, Grid, Labels


class Pool:
    """A solution completes a position if it contains it once its labels are renamed."""

    def __init__(self, grid: Grid) -> None:
        self.solutions: list[Labels] = []
        self.grid = grid
        # By solution and label, a mask of cells; by cell and label, a mask of solutions.
        self._cells: list[list[int]] = []
        self._holders = [[0] * (grid.board.side + 1) for _ in grid.cells]

    def add(self, solution: Labels) -> int:
        index = len(self.solutions)
        cells, bit = [0] * (self.grid.board.side + 1), 1 << index
        for cell, label in enumerate(solution):
            cells[label] |= 1 << cell
            self._holders[cell][label] |= bit
        self.solutions.append(solution)
        self._cells.append(cells)
        return index

    def completing(self, clues: Clues) -> int:
        """A mask of the solutions that repeat labels just where the clues do."""
        mask = (1 << len(self.solutions)) - 1
        first: dict[int, int] = {}
        for clue in clues:
            cell = self.grid.number[clue[:-1]]
            mask &= self._agreeing(first.setdefault(clue[-1], cell), cell)
        for one, other in combinations(first.values(), 2):
            mask &= ~self._agreeing(one, other)
        return mask

    def cells_like(self, index: int, cell: int) -> int:
        """A mask of the cells that have this cell's label in that solution."""
        return self._cells[index][self.solutions[index][cell]]

    def _agreeing(self, one: int, other: int) -> int:
        # A solution has one label in a cell, so these masks are disjoint.
        return sum(map(int.__and__, self._holders[one], self._holders[other]))
