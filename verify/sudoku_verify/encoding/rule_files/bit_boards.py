"""One board as bits: its groups, any legal position on it, and any solution."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from itertools import product

from attrs import frozen

from sudoku_models import Board, Cell
from sudoku_verify.encoding.rule_files.circuit import (
    FALSE,
    Bit,
    Cases,
    Circuit,
)
from sudoku_verify.encoding.rule_files.states import (
    numbered_regions,
)

Cells = Mapping[Cell, Cases]


@frozen(eq=False)
class BoardBits:
    """With `label_names`, the board stands for its states up to a renaming of the labels.

    The solution's first row then reads 1 to N, which spares the solver N! cases. Renaming changes
    which tuple of a `choose` comes first, so a rule may then take any that fits.
    """

    board: Board
    circuit: Circuit
    label_names: frozenset[str] | None = None

    @cached_property
    def lines(self) -> range:
        return range(1, self.board.n * self.board.k + 1)

    @cached_property
    def box_of(self) -> dict[Cell, int]:
        n, k, regions = self.board.n, self.board.k, self.board.regions
        cells = product(self.lines, repeat=2)
        if regions is None:
            return {(i, j): (i - 1) // n * n + (j - 1) // k + 1 for i, j in cells}
        numbered = numbered_regions(regions)
        return {(i, j): numbered[i - 1][j - 1] for i, j in cells}

    @cached_property
    def groups(self) -> list[tuple[Cell, ...]]:
        lines, groups = self.lines, defaultdict(list)
        for (i, j), box in self.box_of.items():
            for name in (("row", i), ("column", j), ("box", box)):
                groups[name].append((i, j))
        diagonals = [zip(lines, way, strict=True) for way in (lines, lines[::-1])]
        more = [*(diagonals if self.board.diagonals else ()), *self.board.groups]
        return list(dict.fromkeys(map(tuple, (*groups.values(), *more))))

    @cached_property
    def groups_of(self) -> dict[Cell, list[int]]:
        numbers = defaultdict(list)
        for number, group in enumerate(self.groups):
            for cell in group:
                numbers[cell].append(number)
        return numbers

    @cached_property
    def solution(self) -> tuple[Cells, Bit]:
        """Any full grid, and the condition that it is a solution."""
        first_row: dict[Cell, int] = {(1, j): j for j in self.lines if self.label_names}
        cells, is_legal = self.any_cells("solution", first_row, self.lines)
        units = (group for group in self.groups if len(group) == len(self.lines))
        # Implied, but solvers are poor at counting pigeons.
        held = [self.holding(cells, unit, label) for unit in units for label in self.lines]
        return cells, self.circuit.all([is_legal, *held])

    def any_cells(self, name: str, clues: Mapping[Cell, int], labels: range) -> tuple[Cells, Bit]:
        """Any labels around these clues, and the condition that they are legal."""
        circuit, facts = self.circuit, []
        cells: dict[Cell, Cases] = {}
        for i, j in self.box_of:
            values = [clues[i, j]] if (i, j) in clues else labels
            cells[i, j], fact = circuit.one_of(f"{name}_r{i}c{j}", values)
            facts.append(fact)
        for group, label in product(self.groups, self.lines):
            facts.append(circuit.at_most_one(cells[cell].get(label, FALSE) for cell in group))
        return cells, circuit.all(facts)

    def holding(self, cells: Cells, group: tuple[Cell, ...], label: int) -> Bit:
        return self.circuit.any(cells[cell].get(label, FALSE) for cell in group)
