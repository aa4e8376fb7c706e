"""Boards: cells, labels and groups. Everything counts from 1, and nothing is stored per cell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, product
from typing import Literal

from attrs import field, frozen

from sudoku_models.display import html_of
from sudoku_models.errors import BadInput

Cell = tuple[int, ...]
Regions = tuple[tuple[int, ...], ...]
Groups = tuple[tuple[Cell, ...], ...]

MAX_DIMENSIONS = 8
MAX_GROUPS = 100_000


@frozen(order=True)
class Unit:
    """The name of a group: a set of cells in which no label may repeat.

    A group of N cells is a unit, and must hold every label. Only an extra group can be smaller.

    `index` is one number, except for a line in three or more dimensions: there it is the
    line's cell with 0 for the coordinate that varies.
    """

    kind: Literal["row", "column", "line", "box", "region", "diagonal", "group"]
    index: tuple[int, ...]

    def __str__(self) -> str:
        if self.kind == "diagonal":
            return "the main diagonal" if self.index == (1,) else "the antidiagonal"
        if self.kind == "line":
            return f"line ({','.join(str(i or '*') for i in self.index)})"
        return f"{self.kind} {self.index[0]}"


def _frozen_regions(rows: Iterable[Iterable[int]] | None) -> Regions | None:
    return None if rows is None else tuple(tuple(row) for row in rows)


def frozen_groups(groups: Iterable[Iterable[Iterable[int]]]) -> Groups:
    try:
        return tuple(tuple(map(tuple, group)) for group in islice(groups, MAX_GROUPS + 1))
    except TypeError:
        raise BadInput("groups must be a list of groups, each a list of [row, column]") from None


@frozen(cache_hash=True)
class Board:
    """A board with boxes of `n` rows by `k` columns.

    `diagonals` adds both long diagonals as units. `regions`, the region number of each cell row
    by row, replaces the boxes. With three or more `dimensions`, boxes are cubes of side `n`.
    `groups` are extra groups of cells in which no label may repeat.
    """

    n: int = 3
    k: int = field()
    diagonals: bool = field(default=False, kw_only=True)
    regions: Regions | None = field(default=None, kw_only=True, converter=_frozen_regions)
    dimensions: int = field(default=2, kw_only=True)
    groups: Groups = field(default=(), kw_only=True, converter=frozen_groups)

    @k.default
    def _square(self) -> int:
        return self.n

    def __attrs_post_init__(self) -> None:
        for name, value in (("n", self.n), ("k", self.k)):
            if type(value) is not int or value < 1:
                raise BadInput(f"{name} must be a whole number from 1 up, not {value!r}")
        if type(self.dimensions) is not int or not 2 <= self.dimensions <= MAX_DIMENSIONS:
            raise BadInput(f"dimensions run from 2 to {MAX_DIMENSIONS}, not {self.dimensions!r}")
        if self.dimensions > 2 and self.n != self.k:
            raise BadInput(f"boxes in {self.dimensions} dimensions are cubes, so k must equal n")
        if self.dimensions > 2 and (self.diagonals or self.regions is not None):
            raise BadInput("diagonals and regions need a board of two dimensions")
        if self.regions is not None:
            _check_regions(self.regions, self.side)
        _check_groups(self)

    @classmethod
    def jigsaw(cls, regions: Iterable[Iterable[int]], *, diagonals: bool = False) -> "Board":
        """A Latin square with these regions as further units."""
        rows = [tuple(row) for row in regions]
        return cls(1, len(rows), regions=rows, diagonals=diagonals)

    @property
    def side(self) -> int:
        """N: the number of labels, and of cells in each unit."""
        return self.k * int(self.n ** (self.dimensions - 1))

    @property
    def box_shape(self) -> tuple[int, ...]:
        return (self.n,) * (self.dimensions - 1) + (self.k,)

    @property
    def is_plain(self) -> bool:
        """Whether the groups are just rows, columns and boxes."""
        return self.dimensions == 2 and has_only_boxes(self)

    @property
    def labels(self) -> range:
        return range(1, self.side + 1)

    @property
    def cell_count(self) -> int:
        return int(self.side**self.dimensions)

    def cells(self) -> Iterator[Cell]:
        """Every cell, row by row."""
        return product(self.labels, repeat=self.dimensions)

    def has_cell(self, cell: Cell) -> bool:
        side = self.side
        return len(cell) == self.dimensions and all(1 <= i <= side for i in cell)

    def units(self) -> Iterator[Unit]:
        """Every unit, once."""
        return filter(self.is_unit, self.all_groups())

    def all_groups(self) -> Iterator[Unit]:
        """Every group, once: the units, and any smaller ones."""
        return iter(sorted({group for cell in self.cells() for group in self.groups_of(cell)}))

    def is_unit(self, group: Unit) -> bool:
        return group.kind != "group" or len(self.cells_of(group)) == self.side

    def units_of(self, cell: Cell) -> tuple[Unit, ...]:
        """The units that hold this cell."""
        return tuple(filter(self.is_unit, self.groups_of(cell)))

    def groups_of(self, cell: Cell) -> tuple[Unit, ...]:
        """The groups that hold this cell."""
        return (*self._usual_units_of(cell), *self._extra_groups_of.get(cell, ()))

    @cached_property
    def _extra_groups_of(self) -> dict[Cell, list[Unit]]:
        groups_of: dict[Cell, list[Unit]] = {}
        for number, cells in enumerate(self.groups, 1):
            for cell in cells:
                groups_of.setdefault(cell, []).append(Unit("group", (number,)))
        return groups_of

    def _usual_units_of(self, cell: Cell) -> tuple[Unit, ...]:
        if self.dimensions > 2:
            axes = range(self.dimensions)
            lines = (Unit("line", (*cell[:axis], 0, *cell[axis + 1 :])) for axis in axes)
            return (*lines, self._box_of(cell))
        row, column = cell
        units = [Unit("row", (row,)), Unit("column", (column,))]
        if self.regions is None:
            units.append(self._box_of(cell))
        else:
            units.append(Unit("region", (self.regions[row - 1][column - 1],)))
        if self.diagonals and row == column:
            units.append(Unit("diagonal", (1,)))
        if self.diagonals and row + column == self.side + 1:
            units.append(Unit("diagonal", (2,)))
        return tuple(units)

    def cells_of(self, unit: Unit) -> tuple[Cell, ...]:
        """The cells of this group, row by row."""
        number = unit.index[0]
        match unit.kind:
            case "row":
                return tuple((number, i) for i in self.labels)
            case "column":
                return tuple((i, number) for i in self.labels)
            case "line":
                return tuple(tuple(fixed or i for fixed in unit.index) for i in self.labels)
            case "diagonal":
                return tuple((i, i if number == 1 else self.side + 1 - i) for i in self.labels)
            case "region":
                return tuple(cell for cell in self.cells() if unit in self.units_of(cell))
            case "box":
                return self._cells_of_box(number)
            case "group":
                return tuple(sorted(self.groups[number - 1]))

    def _box_of(self, cell: Cell) -> Unit:
        """Boxes are numbered row by row, as cells are."""
        number = 0
        for i, length in zip(cell, self.box_shape, strict=True):
            number = number * (self.side // length) + (i - 1) // length
        return Unit("box", (number + 1,))

    def _cells_of_box(self, number: int) -> tuple[Cell, ...]:
        spans: list[range] = []
        rest = number - 1
        for length in reversed(self.box_shape):
            rest, block = divmod(rest, self.side // length)
            spans.insert(0, range(block * length + 1, (block + 1) * length + 1))
        return tuple(product(*spans))

    def _repr_html_(self) -> str | None:
        return html_of(self)

    def __str__(self) -> str:
        size = "x".join([str(self.side)] * self.dimensions)
        boxes = "x".join(map(str, self.box_shape)) + " boxes"
        units = boxes if self.regions is None else "jigsaw regions"
        extra = f"{len(self.groups)} extra group" + ("s" if len(self.groups) > 1 else "")
        parts = [units, *["diagonals"] * self.diagonals, *[extra] * bool(self.groups)]
        return f"{size} board with {' and '.join(parts)}"


def has_only_boxes(board: Board) -> bool:
    """If so, bands can be put in any order, and so can the lines of a band, along every axis."""
    return board == Board(board.n, board.k, dimensions=board.dimensions)


def _check_regions(regions: Regions, side: int) -> None:
    if len(regions) != side or any(len(row) != side for row in regions):
        raise BadInput(f"the region map must have {side} rows of {side} cells")
    for region, size in Counter(region for row in regions for region in row).items():
        if type(region) is not int or not 1 <= region <= side:
            raise BadInput(f"regions are numbered from 1 to {side}, not {region!r}")
        if size != side:
            raise BadInput(f"region {region} has {size} cells, but every region needs {side}")


def _check_groups(board: Board) -> None:
    if len(board.groups) > MAX_GROUPS:
        raise BadInput(f"there are more than {MAX_GROUPS:,} extra groups, the limit")
    for number, cells in enumerate(board.groups, 1):
        for cell in cells:
            if set(map(type, cell)) != {int} or not board.has_cell(cell):
                where = f"off the board, whose rows and columns count from 1 to {board.side}"
                raise BadInput(f"group {number} has the cell {list(cell)!r:.40}, which is {where}")
        for cell, count in Counter(cells).items():
            if count > 1:
                raise BadInput(f"group {number} repeats the cell {list(cell)}")
        if not 1 <= len(cells) <= board.side:
            sizes = f"a group has from 1 to {board.side}, the number of labels"
            raise BadInput(f"group {number} has {len(cells)} cells, but {sizes}")
