"""Symmetries in the form that the searches need: those that fix a position, and those that take
one position to another. Neither list need be complete, since a missed symmetry only costs time.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations

from attrs import frozen

from sudoku_models import Board
from sudoku_models.board import has_only_boxes
from sudoku_verify.commands.trap.table import Table
from sudoku_verify.search.layout import bits

Order = tuple[int, ...]
"""A permutation, counted from 0."""
Entry = tuple[int, int]
"""A cell's number, and its label or `MARK`."""

MARK = -1
"""Stands for a label in a cell that is special, but holds none."""


@frozen(cache_hash=True)
class Turn:
    """A symmetry, as `sudoku_models.Symmetry` has it, but counted from 0."""

    axes: Order
    lines: tuple[Order, ...]
    labels: Order

    def cells(self) -> list[int]:
        """The image of every cell."""
        side, last, images = len(self.labels), len(self.axes) - 1, [0]
        for axis in range(last + 1):
            target = self.axes.index(axis)
            steps = [line * side ** (last - target) for line in self.lines[target]]
            images = [image + step for image in images for step in steps]
        return images

    def __call__(self, moves: int) -> int:
        side, cells, labels = len(self.labels), self.cells(), self.labels
        return sum([1 << cells[move // side] * side + labels[move % side] for move in bits(moves)])

    def undo(self, moves: int) -> int:
        side, cells, labels = len(self.labels), self.cells(), self.labels
        return sum(1 << cells.index(m // side) * side + labels.index(m % side) for m in bits(moves))

    @cached_property
    def slides(self) -> list[tuple[int, int]]:
        """The moves that go the same distance, with that distance. A swap has just a few."""
        side, slides = len(self.labels), defaultdict[int, int](int)
        for cell, image in enumerate(self.cells()):
            for label, new in enumerate(self.labels):
                slides[(image - cell) * side + new - label] |= 1 << cell * side + label
        return [(moves, distance) for distance, moves in slides.items() if distance]


def orbit(moves: int, turns: Sequence[Turn]) -> int:
    """The moves, with all their images."""
    before = 0
    while moves != before:
        before = moves
        for turn in turns:
            for sliding, distance in turn.slides:
                part = moves & sliding
                moves |= part << distance if distance > 0 else part >> -distance
    return moves


def one_of_each(moves: int, turns: Sequence[Turn]) -> int:
    """The first move of each orbit."""
    chosen = 0
    while moves:
        chosen |= moves & -moves
        moves &= ~orbit(moves & -moves, turns)
    return chosen


@frozen
class _Swap:
    """A symmetry of the cells alone. Swaps with the same `joins` each join one line to a set of
    interchangeable lines, so the first that fixes a position makes the others needless."""

    turn: Turn
    cells: list[int]
    joins: Hashable


class Turns:
    def __init__(self, table: Table) -> None:
        self._board = board = table.board
        self._side, self._first_labels = board.side, table.first_labels
        self.moves_lines = has_only_boxes(board)
        self._coordinates = [tuple(i - 1 for i in cell) for cell in board.cells()]
        self._places = [_places(cell, board.box_shape) for cell in self._coordinates]
        self._same = Turn(_still(board.dimensions), (_still(self._side),) * board.dimensions, ())
        self._relabelled = cache(lambda turn, labels: Turn(turn.axes, turn.lines, labels))
        self._swaps = [
            _Swap(turn, turn.cells(), joins)
            for turn, joins in _likely_swaps(board)
            if self.moves_lines or all(map(table.requirements.get, map(turn, table.requirements)))
        ]

    def entries(self, position: int, marks: int = 0) -> list[Entry]:
        """`marks` holds every move in the marked cells."""
        side = self._side
        return [divmod(move, side) for move in bits(position)] + [
            (move // side, MARK) for move in bits(marks & self._first_labels)
        ]

    def fixing(self, entries: list[Entry]) -> list[Turn]:
        """Swaps of lines, with the relabelling that each needs, and swaps of unused labels."""
        label_at, turns, joined = dict(entries), [], set()
        for swap in self._swaps:
            if swap.joins in joined:
                continue
            images = {MARK: MARK}
            for cell, label in entries:
                image = label_at.get(swap.cells[cell])
                if image is None or image == MARK != label:
                    break
                if images.setdefault(label, image) != image:
                    break
            else:
                labels = tuple([images.get(label, label) for label in range(self._side)])
                turns.append(self._relabelled(swap.turn, labels))
                joined.add(swap.joins)
        unused = sorted(set(range(self._side)).difference(label_at.values()))
        swaps = (_swapped(self._side, unused[0], other) for other in unused[1:])
        return turns + [self._relabelled(self._same, labels) for labels in swaps]

    def form(self, entries: list[Entry]) -> tuple[Hashable, list[Entry]]:
        """A key, and the entries in an order. Where keys agree, `between` joins the two orders."""
        entries = self._by_surroundings(entries) if self.moves_lines else sorted(entries)
        # Two lists are alike if their entries share lines, blocks and labels in the same way.
        names: dict[int, int] = {MARK: MARK}
        key = [
            names.setdefault(place, len(names))
            for cell, label in entries
            for place in (*self._places[cell], label)
        ]
        cells = () if self.moves_lines else (cell for cell, _ in entries)
        return (*key, *cells), entries

    def between(self, old: list[Entry], new: list[Entry]) -> Turn | None:
        """The turn that takes each old entry to its new one, or None if they are the same."""
        if set(old) == set(new):
            return None
        pairs = list(zip(old, new, strict=True))
        cells = [(self._coordinates[a], self._coordinates[b]) for (a, _), (b, _) in pairs]
        lines = tuple(
            _whole({a[axis]: b[axis] for a, b in cells}, length, self._side)
            for axis, length in enumerate(self._board.box_shape)
        )
        labels = {a: b for (_, a), (_, b) in pairs if a != MARK}
        return Turn(self._same.axes, lines, _whole(labels, self._side, self._side))

    def _by_surroundings(self, entries: list[Entry]) -> list[Entry]:
        """Sort by what no symmetry changes: what shares a place or a label with each entry."""
        places = [(*self._places[cell], label) for cell, label in entries]
        colours = [1 if label == MARK else 1000 for _, label in entries]
        for _ in range(3):
            totals = defaultdict[int, int](int)
            for colour, shared in zip(colours, places, strict=True):
                for place in shared:
                    totals[place] += colour
            colours = [hash(tuple(map(totals.__getitem__, shared))) >> 16 for shared in places]
        return [entry for _, entry in sorted(zip(colours, entries, strict=True))]


def _places(cell: tuple[int, ...], shape: tuple[int, ...]) -> tuple[int, ...]:
    """Numbers for a cell's line and block on each axis. No two are equal, and none is a label."""
    sorts = [(line, line // length) for line, length in zip(cell, shape, strict=True)]
    return tuple(-2 - 16 * i - sort for sort, i in enumerate(i for pair in sorts for i in pair))


def _still(size: int) -> Order:
    return tuple(range(size))


@cache
def _swapped(size: int, one: int, other: int, length: int = 1) -> Order:
    """Exchange the runs of this length that start at `one` and `other`."""
    order = list(range(size))
    order[one : one + length] = range(other, other + length)
    order[other : other + length] = range(one, one + length)
    return tuple(order)


def _likely_swaps(board: Board) -> Iterator[tuple[Turn, Hashable]]:
    """Symmetries of a board of boxes. Some of them suit diagonals or regions as well."""
    side, shape, axes = board.side, board.box_shape, _still(board.dimensions)
    still = _still(side)
    for axis, length in enumerate(shape):
        lines = [(a, b, 1) for a, b in combinations(still, 2) if a // length == b // length]
        blocks = [(a, b, length) for a, b in combinations(still[::length], 2)]
        for one, other, run in lines + blocks:
            orders = (_swapped(side, one, other, run) if i == axis else still for i in axes)
            yield Turn(axes, tuple(orders), still), (axis, other, run)
    for one, other in combinations(axes, 2):
        if shape[one] == shape[other] or 1 in shape:
            yield Turn(_swapped(len(axes), one, other), (still,) * len(axes), still), other
    if not has_only_boxes(board):
        for flips in ((still, still[::-1]), (still[::-1], still), (still[::-1], still[::-1])):
            yield Turn(axes, flips, still), flips


def _whole(known: dict[int, int], length: int, side: int) -> Order:
    """Extend a map to a permutation that keeps runs of this length together."""
    blocks = range(side // length)
    block_images = _extended({a // length: b // length for a, b in known.items()}, blocks, blocks)
    order: list[int] = []
    for block, image in enumerate(block_images):
        sources = range(block * length, (block + 1) * length)
        order += _extended(known, sources, range(image * length, (image + 1) * length))
    return tuple(order)


def _extended(known: dict[int, int], sources: Iterable[int], targets: Iterable[int]) -> list[int]:
    taken = set(known.values())
    spare = (target for target in targets if target not in taken)
    return [known[source] if source in known else next(spare) for source in sources]
