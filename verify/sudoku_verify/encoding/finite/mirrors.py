"""Every mirror strategy of a board at once: the symmetry and the opening are Z3's unknowns.

A move is a point whose last axis is the label. The formulas are built as SMT-LIB text, which
is far faster than term by term.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import permutations, product
from math import prod

import z3
from attrs import frozen

from sudoku_models import Board, Cell, Move, Position, Symmetry

Patch = tuple[tuple[int, int], ...]
"""The cells between a least and a greatest coordinate on each axis."""
Shape = tuple[Patch, ...]
"""A unit, as a union of patches."""


def axis_swaps(board: Board) -> list[tuple[int, ...]]:
    """The involutions of the axes, counted from 0, that keep the shape of the boxes."""
    lengths = _block_lengths(board)
    return [
        swap
        for swap in permutations(range(board.dimensions))
        if all(swap[b] == a and lengths[a] == lengths[b] for a, b in enumerate(swap))
    ]


@frozen(eq=False)
class MirrorFormulas:
    """The involutions that take coordinates on axis a to coordinates on axis `swap[a]`."""

    start: Position
    swap: tuple[int, ...]

    @cached_property
    def is_involution(self) -> z3.BoolRef:
        return self._parse(self._involution())

    @cached_property
    def is_safe(self) -> z3.BoolRef:
        """It takes units to units, and is a pairing from the start, with the opening if any."""
        keeps_units = [*self._keeps_boxes(), *self._keeps_irregular_units()]
        keeps_start = [*self._keeps_start(), *self._keeps_counts()]
        return self._parse([*keeps_units, *keeps_start, *self._never_conflicts()])

    def sends(self, axis: int, images: Iterable[int]) -> z3.BoolRef:
        """The coordinates 1, 2, ... on this axis go to these."""
        return z3.And([self._term(_image(axis, i)) == j for i, j in enumerate(images, 1)])

    def read(self, model: z3.ModelRef) -> tuple[Symmetry, Move | None]:
        """The symmetry and the opening."""

        def value(name: str) -> int:
            return int(model.eval(self._term(name), model_completion=True).as_long())

        *lines, labels = ([value(_image(a, i)) for i in self._line] for a in self._partners)
        symmetry = Symmetry(lines, labels, [axis + 1 for axis in self.swap])
        opens = z3.is_true(model.eval(z3.Bool("opens"), model_completion=True))
        return symmetry, Move.of(*map(value, self._opening)) if opens else None

    def _involution(self) -> Iterator[str]:
        for axis, partner in enumerate(self._partners):
            for i in self._line:
                yield self._between(_image(axis, i), 1, self._board.side)
                for j in self._line:
                    if (axis, i) < (partner, j):
                        yield f"(= {self._goes(axis, i, j)} {self._goes(partner, j, i)})"
            if axis == partner:
                # Implied, since moved coordinates come in pairs, but Z3 is poor at counting.
                moved = (f"(not {self._goes(axis, i, i)})" for i in self._line)
                yield f"(xor true {' '.join(moved)})"

    def _keeps_boxes(self) -> Iterator[str]:
        """Each band goes into one band, and so on for each axis."""
        for axis, length in enumerate(_block_lengths(self._board)):
            for first in self._line[::length] if length > 1 else ():
                for i, low in product(range(first + 1, first + length), self._line[::length]):
                    a, b = (
                        self._between(_image(axis, line), low, low + length - 1)
                        for line in (first, i)
                    )
                    yield f"(= {a} {b})"

    def _keeps_irregular_units(self) -> Iterator[str]:
        """Lines go to lines and boxes to boxes, so each other group goes to another such."""
        units = [cells for cells in self._irregular if not self._is_line_or_box(cells)]
        profiles, shapes = [*map(_profile, units)], [*map(_shape, units)]
        for cells, profile in zip(units, profiles, strict=True):
            yield _any(
                _all(self._inside(self._image_of(cell), target) for cell in cells)
                for target, other in zip(shapes, profiles, strict=True)
                if other == [profile[axis] for axis in self.swap]
            )

    def _is_line_or_box(self, cells: frozenset[Cell]) -> bool:
        """Whether they fill the patch of such a unit."""
        span = tuple((min(line), max(line)) for line in zip(*cells, strict=True))
        is_full = len(cells) == self._board.side == prod(high - low + 1 for low, high in span)
        return is_full and (span,) in self._lines_and_box(min(cells))

    def _keeps_start(self) -> Iterator[str]:
        """The opening is legal, and the start with the opening is its own image."""
        clues = sorted(move.as_list() for move in self.start.moves)
        *cell, label = opening = self._opening
        answers_a_clue = []
        for clue in clues:
            image = self._image_of(clue)
            answers_a_clue.append(_same(image, opening))
            is_clue = (self._at(image, other) for other in clues)
            yield _any([f"(and opens {answers_a_clue[-1]})", *is_clue])
            repeats = _all([self._is(label, clue[-1]), self._shares_unit(cell, tuple(clue[:-1]))])
            yield f"(not (and opens (or {self._at(cell, clue[:-1])} {repeats})))"
        answers_itself = _all(
            f"(=> {self._is(opening[axis], i)} (= {_image(axis, i)} {opening[partner]}))"
            for axis, partner in enumerate(self._partners)
            for i in self._line
        )
        yield f"(=> opens {_any([answers_itself, *answers_a_clue])})"
        yield from (self._between(name, 1, self._board.side) for name in opening)

    def _keeps_counts(self) -> Iterator[str]:
        """Implied, but a great help: a line has as many moves as its image, the opening counted."""
        clues = [move.as_list() for move in self.start.moves]
        counts = [Counter(coordinates) for coordinates in zip(*clues, strict=True)]
        for axis, partner in enumerate(self._partners if clues else ()):
            for i, j in product(self._line, repeat=2):
                if (lack := counts[partner][j] - counts[axis][i]) > 0:
                    mended = f"(and opens {self._is(self._opening[axis], i)})"
                    yield f"(=> {self._goes(axis, i, j)} {mended if lack == 1 else 'false'})"

    def _never_conflicts(self) -> Iterator[str]:
        """No move that is legal after the opening conflicts with its own image."""
        *opened, label = self._opening
        for labels, cells in self._cells_by_legal_labels().items():
            kept = [self._goes(self._board.dimensions, x, x) for x in labels]
            is_opened = [self._is(label, x) for x in labels]
            conditions = []
            for cell in cells:
                image = self._image_of(cell)
                near = f"(and opens {self._shares_unit(opened, cell)})"
                dead = f"(and {near} {is_opened[0]})" if len(labels) == 1 else "false"
                apart = f"(or (not {self._shares_unit(image, cell)}) none (and {near} only))"
                moves = f"(or (not {self._at(image, cell)}) {dead})"
                conditions.append(
                    f"(or (and opens {self._at(opened, cell)}) (and {moves} {apart}))"
                )
            # Of these labels, none is kept, or only the opening's.
            only = _all(f"(=> {a} {b})" for a, b in zip(kept, is_opened, strict=True))
            yield f"(let ((none (not {_any(kept)})) (only {only})) {_all(conditions)})"

    def _cells_by_legal_labels(self) -> dict[tuple[int, ...], list[Cell]]:
        used: dict[Shape, set[int]] = defaultdict(set)
        for move in self.start.moves:
            for unit in self._units_of(move.cell):
                used[unit].add(move.label)
        filled = {move.cell for move in self.start.moves}
        groups = defaultdict(list)
        for cell in product(self._line, repeat=self._board.dimensions):
            seen = set().union(*(used.get(unit, ()) for unit in self._units_of(cell)))
            if cell not in filled and len(seen) < self._board.side:
                groups[tuple(x for x in self._line if x not in seen)].append(cell)
        return groups

    def _units_of(self, cell: Cell) -> list[Shape]:
        return [*self._lines_and_box(cell), *(_shape(g) for g in self._irregular if cell in g)]

    def _lines_and_box(self, cell: Cell) -> list[Shape]:
        point = tuple((i, i) for i in cell)
        whole = (1, self._board.side)
        units = [((*point[:axis], whole, *point[axis + 1 :]),) for axis in range(len(cell))]
        blocks = zip(cell, _block_lengths(self._board), strict=True)
        box = tuple(
            (i - (i - 1) % length, i - (i - 1) % length + length - 1) for i, length in blocks
        )
        return [*units, (box,)]

    @cached_property
    def _irregular(self) -> list[frozenset[Cell]]:
        """The regions, the diagonals and the extra groups."""
        units = defaultdict(list)
        for r, row in enumerate(self._board.regions or (), 1):
            for c, region in enumerate(row, 1):
                units[region].append((r, c))
        if self._board.diagonals:
            units[-1] = [(i, i) for i in self._line]
            units[-2] = [(i, self._board.side + 1 - i) for i in self._line]
        return [frozenset(cells) for cells in (*units.values(), *self._board.groups)]

    def _image_of(self, point: Sequence[int]) -> list[str]:
        return [_image(axis, point[axis]) for axis in self._partners[: len(point)]]

    def _shares_unit(self, terms: Sequence[str], cell: Cell) -> str:
        return _any(self._inside(terms, unit) for unit in self._units_of(cell))

    def _inside(self, terms: Sequence[str], unit: Shape) -> str:
        return _any(
            _all(self._between(term, *span) for term, span in zip(terms, patch, strict=True))
            for patch in unit
        )

    def _at(self, terms: Sequence[str], point: Sequence[int]) -> str:
        return _same(terms, [self._numerals[i] for i in point])

    def _goes(self, axis: int, i: int, j: int) -> str:
        return self._is(_image(axis, i), j)

    def _is(self, term: str, number: int) -> str:
        return f"(= {term} {self._numerals[number]})"

    def _between(self, term: str, low: int, high: int) -> str:
        if low == high:
            return self._is(term, low)
        return f"(and (bvule {self._numerals[low]} {term}) (bvule {term} {self._numerals[high]}))"

    def _parse(self, formulas: Iterable[str]) -> z3.BoolRef:
        images = (_image(axis, i) for axis in self._partners for i in self._line)
        names = {name: self._term(name) for name in (*images, *self._opening)}
        script = f"(assert {_all(formulas)})"
        return z3.parse_smt2_string(script, decls={**names, "opens": z3.Bool("opens")})[0]

    def _term(self, name: str) -> z3.BitVecRef:
        return z3.BitVec(name, self._board.side.bit_length())

    @cached_property
    def _numerals(self) -> list[str]:
        side = self._board.side
        return [f"#b{number:0{side.bit_length()}b}" for number in range(side + 1)]

    @property
    def _board(self) -> Board:
        return self.start.board

    @property
    def _line(self) -> range:
        return range(1, self._board.side + 1)

    @property
    def _partners(self) -> tuple[int, ...]:
        return (*self.swap, len(self.swap))

    @property
    def _opening(self) -> list[str]:
        return [f"opening_{axis}" for axis in range(len(self._partners))]


def _block_lengths(board: Board) -> tuple[int, ...]:
    """A box's extent on each axis. Single cells stand in for boxes that are lines, or absent."""
    if board.regions is not None or 1 in (board.n, board.k):
        return (1,) * board.dimensions
    return (board.n,) * (board.dimensions - 1) + (board.k,)


def _profile(cells: frozenset[Cell]) -> list[list[int]]:
    """For each axis, how many of the cells share each coordinate. A symmetry keeps this."""
    return [sorted(Counter(coordinates).values()) for coordinates in zip(*cells, strict=True)]


def _shape(cells: frozenset[Cell]) -> Shape:
    return tuple(tuple((i, i) for i in cell) for cell in sorted(cells))


def _image(axis: int, i: int) -> str:
    return f"image_{axis}_{i}"


def _same(first: Sequence[str], second: Sequence[str]) -> str:
    return _all(f"(= {a} {b})" for a, b in zip(first, second, strict=True))


def _all(formulas: Iterable[str]) -> str:
    return f"(and true {' '.join(formulas) or 'true'})"


def _any(formulas: Iterable[str]) -> str:
    return f"(or false {' '.join(formulas) or 'false'})"
