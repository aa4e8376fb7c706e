"""That an involution, with an opening or none, is a safe mirror.

Moves conflict in pairs, so it is safe just if, among the moves that the opening leaves legal,

1. the image of each is one of them;
2. none conflicts with its own image;
3. if one conflicts with another, then its image conflicts with the other or the other's image.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import permutations, product

import z3

from sudoku_models import Cell, Move, Symmetry
from sudoku_verify.encoding.mirrors.points import Points, Unknown, all_of, any_of, same
from sudoku_verify.encoding.mirrors.room import Patch, Point, Room

Sort = Callable[[int], str]
"""That a label is of some sort."""


def axis_swaps(room: Room) -> list[tuple[int, ...]]:
    """The involutions of the axes, counted from 0, that keep the shape of the blocks."""
    return [
        swap
        for swap in permutations(range(len(room.blocks)))
        if all(swap[b] == a and room.blocks[a] == room.blocks[b] for a, b in enumerate(swap))
    ]


class MirrorFormulas:
    """The involutions that take coordinates on axis a to coordinates on axis `swap[a]`."""

    def __init__(self, room: Room, swap: tuple[int, ...]) -> None:
        self.room, self.swap = room, swap
        self._points, self._line, self._partners = Points(room), room.line, (*swap, len(swap))
        self._opening = tuple(f"opening_{axis}" for axis in range(len(self._partners)))
        self._none_and_only = cache(self._none_and_only_of)

    @cached_property
    def is_involution(self) -> z3.BoolRef:
        return self._parse(self._involution())

    @cached_property
    def is_safe(self) -> z3.BoolRef:
        """It keeps the blocks and the regions, opens legally if at all, and meets 1 to 3."""
        given = [*self._keeps_blocks(), *self._keeps_regions(), *self._opens_legally()]
        first = [*self._keeps_slots(), *self._keeps_barred(), *self._keeps_counts()]
        return self._parse([*given, *first, *self._never_conflicts(), *self._keeps_ties()])

    def read(self, model: z3.ModelRef) -> tuple[Symmetry, Move | None]:
        """The involution and the opening."""

        def value(name: str) -> int:
            return int(model.eval(self._points.term(name), model_completion=True).as_long())

        *lines, labels = ([value(_image(a, i)) for i in self._line] for a in self._partners)
        symmetry = Symmetry(lines, labels, [axis + 1 for axis in self.swap])
        opens = z3.is_true(model.eval(z3.Bool("opens"), model_completion=True))
        return symmetry, Move.of(*map(value, self._opening)) if opens else None

    def _involution(self) -> Iterator[str]:
        for axis, partner in enumerate(self._partners):
            for i in self._line:
                yield self._points.between(_image(axis, i), 1, self.room.side)
                for j in self._line:
                    if (axis, i) < (partner, j):
                        yield f"(= {self._goes(axis, i, j)} {self._goes(partner, j, i)})"
            if axis == partner:
                # Implied, since moved coordinates come in pairs, but Z3 is poor at counting.
                moved = (f"(not {self._goes(axis, i, i)})" for i in self._line)
                yield f"(xor true {' '.join(moved)})"

    def _keeps_blocks(self) -> Iterator[str]:
        """Each band goes into one band, and so on for each axis."""
        for axis, length in enumerate(self.room.blocks):
            for first in self._line[::length]:
                for i, low in product(range(first + 1, first + length), self._line[::length]):
                    a, b = (
                        self._points.between(_image(axis, line), low, low + length - 1)
                        for line in (first, i)
                    )
                    yield f"(= {a} {b})"

    def _keeps_regions(self) -> Iterator[str]:
        regions = [self.room.groups[number] for number in self.room.regions]
        profiles = [*map(_profile, regions)]
        for cells, profile in zip(regions, profiles, strict=True):
            yield any_of(
                all_of(self._points.in_group(self._image_of(cell), target) for cell in cells)
                for target, other in enumerate(profiles)
                if other == [profile[axis] for axis in self.swap]
            )

    def _opens_legally(self) -> Iterator[str]:
        yield from (self._points.between(name, 1, self.room.side) for name in self._opening)
        yield from (f"(not {self._bars(clue)})" for clue in self.room.clues)

    def _keeps_slots(self) -> Iterator[str]:
        """1, for what a clue or the opening bars in its cell, its lines and its block.

        Such a slot goes to a slot, so no slot of that move's image may have a legal move left.
        """
        points, narrow = self._points, defaultdict[int, list[tuple[Patch, str]]](list)
        for kind, slot, moves in self.room.narrow_slots():
            narrow[kind].append((slot, points.named(all_of(map(self._bars, moves)))))
        images = [("true", self._image_of(clue)) for clue in self.room.clues]
        for is_made, image in [*images, ("opens", self._opening_image)]:
            for kind, shared in points.slots_shared(image, self._opening).items():
                spent = (f"(and {points.inside(image, s)} {barred})" for s, barred in narrow[kind])
                yield f"(=> {is_made} (or (and opens {shared}) {any_of(spent)}))"

    def _keeps_barred(self) -> Iterator[str]:
        """1, for what they bar through the other groups: each such move has an illegal image."""
        for move in self.room.barred_by_groups_alone():
            yield self._is_illegal(self._image_of(move))
        for cell in filter(self.room.labels.get, self.room.groups_of):
            is_barred = f"(and opens {self._points.sees(self._opening[:-1], cell)})"
            image = (*self._image_of(cell), self._opening_image[-1])
            yield f"(=> {is_barred} {self._is_illegal(image)})"

    def _keeps_counts(self) -> Iterator[str]:
        """Implied by 1, but a great help: a line has as many legal moves as its image."""
        counts = [*map(self.room.counts, range(len(self._partners)))]
        for axis, partner in enumerate(self._partners):
            reach = self.room.reach(axis)
            for i, j in product(self._line, repeat=2):
                if (excess := counts[axis][i] - counts[partner][j]) > 0:
                    there = self._points.equals(self._opening[axis], i)
                    mended = f"(and opens {there})" if excess > reach else "opens"
                    yield f"(=> {self._goes(axis, i, j)} {mended})"

    def _never_conflicts(self) -> Iterator[str]:
        """2: a cell that is its own image has no label left, and one that sees it no kept label."""
        for cell, labels in self.room.labels.items():
            if labels:
                image = self._image_of(cell)
                yield f"(=> {self._points.at(image, cell)} {self._lack([cell], labels, _is_any)})"
                lacks_kept = self._lack([cell], labels, self._is_kept)
                yield f"(=> {self._points.sees(image, cell)} {lacks_kept})"

    def _keeps_ties(self) -> Iterator[str]:
        """3, which moves in one cell or in a group that is kept meet in any case."""
        for a, b in self.room.ties():
            if labels := self.room.labels[a] & self.room.labels[b]:
                one, other = self._image_of(a), self._image_of(b)
                crossed = f"(and {self._points.sees(one, b)} {self._points.sees(other, a)})"
                all_kept = self._lack([a, b], labels, self._is_moved)
                excused = f"(or {self._lack([a, b], labels, _is_any)} (and {crossed} {all_kept}))"
                yield f"(or {self._points.are_peers(one, other)} {excused})"

    def _lack(self, cells: list[Cell], labels: frozenset[int], sort: Sort) -> str:
        """Of these labels, the opening leaves none of the sort legal in all of the cells."""
        none, only = self._none_and_only(labels, sort)
        filled = any_of(self._points.at(self._opening[:-1], cell) for cell in cells)
        near = any_of(self._points.sees(self._opening[:-1], cell) for cell in cells)
        return f"(or {none} (and opens (or {filled} (and {only} {near}))))"

    def _none_and_only_of(self, labels: frozenset[int], sort: Sort) -> tuple[str, str]:
        """That none of them is of the sort, and that only the opening's is."""
        if sort is _is_any and len(labels) > 1:
            return "false", "false"
        none = f"(not {any_of(map(sort, labels))})"
        only = all_of(f"(=> {sort(x)} {self._points.equals(self._opening[-1], x)})" for x in labels)
        return self._points.named(none), self._points.named(only)

    def _is_kept(self, label: int) -> str:
        return self._goes(len(self.swap), label, label)

    def _is_moved(self, label: int) -> str:
        return f"(not {self._is_kept(label)})"

    def _is_illegal(self, move: Unknown) -> str:
        points, cell, opened = self._points, move[:-1], self._opening[:-1]
        repeats = f"(and (= {move[-1]} {self._opening[-1]}) {points.are_peers(cell, opened)})"
        by_opening = f"(and opens (or {same(cell, opened)} {repeats}))"
        return any_of([by_opening, *(points.conflicts(move, clue) for clue in self.room.clues)])

    def _bars(self, move: Point) -> str:
        """The opening does."""
        return self._points.named(f"(and opens {self._points.conflicts(self._opening, move)})")

    def _image_of(self, point: Point) -> Unknown:
        return tuple(_image(axis, point[axis]) for axis in self._partners[: len(point)])

    @cached_property
    def _opening_image(self) -> Unknown:
        images = []
        for axis in self._partners:
            image = _image(axis, 1)
            for i in self._line[1:]:
                is_there = self._points.equals(self._opening[axis], i)
                image = f"(ite {is_there} {_image(axis, i)} {image})"
            images.append(self._points.named(image))
        return tuple(images)

    def _goes(self, axis: int, i: int, j: int) -> str:
        return self._points.equals(_image(axis, i), j)

    def _parse(self, formulas: Iterable[str]) -> z3.BoolRef:
        images = (_image(axis, i) for axis in self._partners for i in self._line)
        terms = map(self._points.term, (*images, *self._opening))
        return self._points.parse(formulas, [*terms, z3.Bool("opens")])


def _is_any(_: int) -> str:
    return "true"


def _profile(cells: list[Cell]) -> list[list[int]]:
    """For each axis, how many of the cells share each coordinate. Their image has the same."""
    return [sorted(Counter(coordinates).values()) for coordinates in zip(*cells, strict=True)]


def _image(axis: int, i: int) -> str:
    return f"image_{axis}_{i}"
