"""The rules of Sudoku, restated so that the checker trusts no other code."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, product
from operator import itemgetter
from typing import Any, TypeVar

from sudoku_check.errors import Invalid, Malformed, require

T = TypeVar("T")
Cell = tuple[int, ...]
Move = tuple[int, ...]
"""A cell's coordinates, then a label, all counted from 1."""
Group = tuple[int, ...]
"""Cells in which no label repeats: a family (see `Board.groups_of`), then a member's numbers."""
Slot = tuple[int, ...]
"""(-1, *cell): that cell. (*group, label): that label in that group. One move at most takes it."""
Requirement = Slot
"""A slot that every solution takes: a cell, or a label in a unit, which is a group of N cells."""

BOARD_FIELDS = frozenset({"n", "k", "diagonals", "regions", "dimensions", "groups"})
MAX_CELLS = 1 << 20


def is_number(value: Any, least: int, most: int) -> bool:
    """JSON's `true` and `1.0` both equal 1 in Python, so the type matters."""
    return type(value) is int and least <= value <= most


def listed(value: Any) -> list[Any]:
    """Read a list from JSON. An empty string or object would pass for an empty one."""
    if not isinstance(value, list):
        raise Invalid(f"{value!r:.40} is not a list")
    return value


def cited(items: list[T], number: Any) -> T:
    """The earlier item with this number. Python alone would take -1 and `true` too."""
    require(is_number(number, 0, len(items) - 1), "a number cites no earlier item")
    return items[int(number)]


@dataclass(frozen=True)
class Board:
    n: int
    k: int
    diagonals: bool = False
    regions: tuple[tuple[int, ...], ...] | None = None
    dimensions: int = 2
    extra: tuple[tuple[Cell, ...], ...] = ()

    @cached_property
    def side(self) -> int:
        return self.k * int(self.n ** (self.dimensions - 1))

    @cached_property
    def labels(self) -> range:
        return range(1, self.side + 1)

    def cells(self) -> Iterator[Cell]:
        return product(self.labels, repeat=self.dimensions)

    def groups_of(self, cell: Cell) -> list[Group]:
        """Families 0 to D-1 are the lines along each axis, D the boxes, D+1 the diagonals, and
        D+2 the extra groups. So on a flat board, (0, c) is column c and (1, r) is row r.
        """
        d = self.dimensions
        groups = [(axis, *cell[:axis], *cell[axis + 1 :]) for axis in range(d)]
        if self.regions:
            groups.append((d, self.regions[cell[0] - 1][cell[1] - 1]))
        else:
            groups.append((d, *((i - 1) // self.n for i in cell[:-1]), (cell[-1] - 1) // self.k))
        if self.diagonals and cell[0] == cell[1]:
            groups.append((d + 1, 1))
        if self.diagonals and cell[0] + cell[1] == self.side + 1:
            groups.append((d + 1, 2))
        return groups + self._extra_of.get(cell, [])

    @cached_property
    def _extra_of(self) -> dict[Cell, list[Group]]:
        groups: dict[Cell, list[Group]] = {}
        for number, cells in enumerate(self.extra, 1):
            for cell in cells:
                groups.setdefault(cell, []).append((self.dimensions + 2, number))
        return groups

    @cached_property
    def groups(self) -> dict[Group, list[Cell]]:
        """The cells of every group."""
        groups: dict[Group, list[Cell]] = {}
        for cell in self.cells():
            for group in self.groups_of(cell):
                groups.setdefault(group, []).append(cell)
        return groups

    def is_unit(self, group: Group) -> bool:
        """Only a unit is sure to hold every label."""
        return len(self.groups.get(group, ())) == self.side

    @property
    def has_only_boxes(self) -> bool:
        """Whether the groups are the lines and the boxes, and no others."""
        return self == Board(self.n, self.k, dimensions=self.dimensions)

    def is_kept_by(self, image: Mapping[Cell, Cell]) -> bool:
        """Whether this permutation of the cells takes groups to groups."""
        groups = {frozenset(cells) for cells in self.groups.values()}
        return all(frozenset(map(image.__getitem__, group)) in groups for group in groups)

    @cached_property
    def slots(self) -> Callable[[Move], tuple[Slot, ...]]:
        """What a move takes. Two moves conflict if they share one of these."""

        @lru_cache(maxsize=1 << 15)
        def slots(move: Move) -> tuple[Slot, ...]:
            cell, label = move[:-1], move[-1]
            return ((-1, *cell), *((*group, label) for group in self.groups_of(cell)))

        return slots

    @cached_property
    def place(self) -> dict[Cell, int]:
        """Where each cell stands, row by row, from 0."""
        return {cell: i for i, cell in enumerate(self.cells())}

    @cached_property
    def readers(self) -> list[Callable[[list[int]], tuple[int, ...]]]:
        """For each group of two cells or more, what picks its labels out of a full board's."""
        places = ([self.place[cell] for cell in cells] for cells in self.groups.values())
        return [itemgetter(*group) for group in places if len(group) > 1]

    def is_legal(self, moves: Iterable[Move]) -> bool:
        taken = [slot for move in moves for slot in self.slots(move)]
        return len(taken) == len(set(taken))

    def allows(self, position: Iterable[Move]) -> Callable[[Move], bool]:
        """The test of whether a move conflicts with none of these."""
        taken = {slot for move in position for slot in self.slots(move)}
        return lambda move: taken.isdisjoint(self.slots(move))

    def legal_moves(self, position: list[Move]) -> Iterator[Move]:
        filled = {move[:-1] for move in position}
        empty = (cell for cell in self.cells() if cell not in filled)
        return filter(self.allows(position), ((*cell, x) for cell in empty for x in self.labels))

    def move(self, value: Any) -> Move:
        """Read a move from JSON."""
        if not isinstance(value, list) or len(value) != self.dimensions + 1:
            raise Invalid(f"{value!r:.40} is not a move")
        if not self.are_labels(value):
            raise Invalid(f"the move {value!r:.40} is off the board")
        return tuple(value)

    def moves(self, value: Any) -> list[Move]:
        """Read a list of moves from JSON. With a repeat, "the others" would have two readings."""
        require(isinstance(value, list), "a position must be a list of moves")
        # A batch is mostly this, so all are tested at once. Only a fault is sought move by move.
        shaped = set(map(type, value)) == {list} and set(map(len, value)) == {self.dimensions + 1}
        are_moves = shaped and self.are_labels([*chain(*value)])
        moves: list[Move] = list(map(tuple, value) if are_moves else map(self.move, value))
        require(len(set(moves)) == len(moves), "a position is illegal if it repeats a move")
        return moves

    def are_labels(self, values: list[Any]) -> bool:
        """Whether they are whole numbers from 1 to N, as coordinates are too."""
        return set(map(type, values)) == {int} and self._label_set.issuperset(values)

    @cached_property
    def _label_set(self) -> frozenset[int]:
        return frozenset(self.labels)

    def __str__(self) -> str:
        size = "x".join([str(self.side)] * self.dimensions)
        units = f"{self.n}x" * (self.dimensions - 1) + f"{self.k} boxes"
        if self.regions:
            units = "regions " + " / ".join(" ".join(map(str, row)) for row in self.regions)
        units += " and diagonals" if self.diagonals else ""
        if self.extra:
            groups = (" ".join(map(cell_name, cells)) for cells in self.extra)
            units += f" and the extra groups {' / '.join(groups)}"
        return f"{size} board with {units}"


def cell_name(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}" if len(cell) == 2 else f"({','.join(map(str, cell))})"


def spell(moves: Iterable[Move]) -> str:
    """Moves as people write them."""
    return " ".join(map(_word, moves)) or "(empty)"


@lru_cache(maxsize=1 << 12)
def _word(move: Move) -> str:
    return f"{cell_name(move[:-1])}={move[-1]}"


def board_of(claim: dict[str, Any]) -> Board:
    """The board that a claim speaks of."""
    n, k, regions = claim.get("n"), claim.get("k"), claim.get("regions")
    diagonals, dimensions = claim.get("diagonals", False), claim.get("dimensions", 2)
    if not (is_number(n, 1, MAX_CELLS) and is_number(k, 1, MAX_CELLS)):
        raise Malformed(f"the claim needs whole numbers n and k from 1 to {MAX_CELLS}")
    if not is_number(dimensions, 2, 8) or type(diagonals) is not bool:
        raise Malformed("dimensions must be from 2 to 8, and diagonals true or false")
    if dimensions > 2 and (n != k or diagonals or regions is not None):
        raise Malformed("in more than two dimensions k equals n, with no diagonals or regions")
    boxed = _shared(claim["n"], claim["k"], False, None, dimensions, ())
    side = boxed.side
    if side**dimensions > MAX_CELLS:
        raise Malformed(f"the board has more than {MAX_CELLS} cells, the checker's limit")
    if regions is not None:
        if not _is_region_map(regions, side):
            raise Malformed(f"regions must be {side} rows that use each of 1..{side} {side} times")
        regions = tuple(map(tuple, regions))
    extra = _groups(boxed, claim.get("groups", []))
    return _shared(claim["n"], claim["k"], diagonals, regions, dimensions, extra)


_shared = lru_cache(maxsize=2)(Board)
"""The claims of a batch mostly have one board, which then works its tables out once."""


def _groups(board: Board, groups: Any) -> tuple[tuple[Cell, ...], ...]:
    if not isinstance(groups, list):
        raise Malformed("groups must be a list of groups")
    for number, cells in enumerate(groups, 1):
        fits = isinstance(cells, list) and 1 <= len(cells) <= board.side
        fits = fits and all(_is_cell(board, cell) for cell in cells)
        if not (fits and len(set(map(tuple, cells))) == len(cells)):
            raise Malformed(f"group {number} must list up to {board.side} different cells")
    return tuple(tuple(map(tuple, cells)) for cells in groups)


def _is_cell(board: Board, value: Any) -> bool:
    fits = isinstance(value, list) and len(value) == board.dimensions
    return fits and all(is_number(i, 1, board.side) for i in value)


def _is_region_map(rows: Any, side: int) -> bool:
    if not isinstance(rows, list) or any(not isinstance(r, list) or len(r) != side for r in rows):
        return False
    numbers = [number for row in rows for number in row]
    return all(is_number(number, 1, side) for number in numbers) and sorted(numbers) == [
        region for region in range(1, side + 1) for _ in range(side)
    ]
