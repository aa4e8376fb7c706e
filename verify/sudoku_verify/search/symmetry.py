"""A board's symmetries, as the searches need them: those that fix a position, and those that take
one position to another. Each is a true symmetry of the board, whatever its groups. Neither list
need be complete, since a missed symmetry only costs time.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, groupby, islice, permutations, product

from attrs import evolve, frozen

import sudoku_models
from sudoku_models import Board
from sudoku_models.board import has_only_boxes
from sudoku_verify.search.kernel.forms import Forms
from sudoku_verify.search.layout import bits, layout_of

Order = tuple[int, ...]
"""A permutation, counted from 0."""

_MOST_FRAMES = 24


@frozen(cache_hash=True)
class Symmetry:
    """As the models have it, but counted from 0, and acting on sets of moves."""

    axes: Order
    lines: tuple[Order, ...]
    labels: Order

    def __call__(self, moves: int) -> int:
        side, cells, labels = len(self.labels), self.cells(), self.labels
        images = (cells[move // side] * side + labels[move % side] for move in bits(moves >> 1))
        return sum([2 << image for image in images])

    def cells(self) -> list[int]:
        """The image of every cell."""
        side, last, images = len(self.labels), len(self.axes) - 1, [0]
        for axis in range(last + 1):
            target = self.axes.index(axis)
            steps = [line * side ** (last - target) for line in self.lines[target]]
            images = [image + step for image in images for step in steps]
        return images

    def inverse(self) -> "Symmetry":
        axes = _inverse(self.axes)
        return Symmetry(axes, tuple([_inverse(self.lines[a]) for a in axes]), _inverse(self.labels))

    def then(self, second: "Symmetry") -> "Symmetry":
        pairs = zip(second.axes, second.lines, strict=True)
        lines = tuple([_then(self.lines[axis], line) for axis, line in pairs])
        return Symmetry(_then(second.axes, self.axes), lines, _then(self.labels, second.labels))

    def as_model(self) -> sudoku_models.Symmetry:
        axes, labels, *lines = ([i + 1 for i in o] for o in (self.axes, self.labels, *self.lines))
        return sudoku_models.Symmetry(lines, labels, axes)

    @cached_property
    def images(self) -> list[int]:
        """The image of every move, by its number."""
        side = len(self.labels)
        return [0, *(cell * side + label + 1 for cell in self.cells() for label in self.labels)]

    @cached_property
    def slides(self) -> list[tuple[int, int]]:
        """The moves that go the same distance, with that distance. A swap has just a few."""
        side, slides = len(self.labels), defaultdict[int, int](int)
        by_step = defaultdict[int, int](int)
        for label, new in enumerate(self.labels):
            by_step[new - label] |= 2 << label
        for cell, image in enumerate(self.cells()):
            for step, moves in by_step.items():
                slides[(image - cell) * side + step] |= moves << cell * side
        return [(moves, distance) for distance, moves in slides.items() if distance]

    @cached_property
    def lowered(self) -> int:
        """The moves that it takes to smaller numbers."""
        return sum(moves for moves, distance in self.slides if distance < 0)


def orbit(moves: int, symmetries: Sequence[Symmetry]) -> int:
    """The moves, with all their images."""
    slides, before = [slide for symmetry in symmetries for slide in symmetry.slides], 0
    while moves != before:
        before = moves
        for sliding, distance in slides:
            if part := moves & sliding:
                moves |= part << distance if distance > 0 else part >> -distance
        slides.reverse()  # a chain of swaps carries a move to one end, and then back along it all
    return moves


def one_of_each(moves: int, symmetries: Iterable[Symmetry]) -> int:
    """Of a set that the symmetries keep, the first move of each orbit, and seldom any other."""
    for symmetry in symmetries:
        moves &= ~symmetry.lowered
    return moves


class Symmetries:
    """For one board of side 255 at most, and one thread. Positions are sets of moves.

    `marks` is a set of moves too. Its cells are special but hold no label, and go to marked cells.
    """

    def __init__(self, board: Board) -> None:
        self._board, self._cells = board, layout_of(board).cells
        self.moves_lines = has_only_boxes(board)
        """Whether blocks may come in any order, and so may the lines within each."""
        keeps = (lambda _: True) if self.moves_lines else Groups(board).are_kept_by
        swaps = [(swap, joins) for swap, joins in _likely_swaps(board) if keeps(swap)]
        self._swaps = [swap for swap, _ in swaps] + [identity(board)]
        self.frames = list(islice(filter(keeps, _likely_frames(board)), _MOST_FRAMES))
        """The identity, and whichever other turns and flips of the whole board `key` allows for."""
        runs = enumerate(groupby(joins for _, joins in swaps))
        self._forms = Forms(
            board.side,
            [_places(cell, board.box_shape) for cell in self._cells],
            [swap.cells() for swap, _ in swaps],
            [number for number, (_, run) in runs for _ in run],
            [frame.cells() for frame in self.frames],
            self.moves_lines,
        )
        self._relabelled = lru_cache(1 << 14)(self._with_labels)

    def fixing(self, position: int, marks: int = 0) -> list[Symmetry]:
        """Swaps of lines, with the relabelling that each needs, and swaps of unused labels.

        Interchangeable lines form a chain of swaps, so the others stay joined without the first.
        """
        return list(map(self._relabelled, self._forms.fixing(position, marks)))

    def key(self, position: int, marks: int = 0) -> bytes:
        """For a table of positions. Where two keys agree, `between` joins their positions."""
        return self._forms.key(position, marks)

    def between(self, old: int, new: int, old_marks: int = 0, marks: int = 0) -> Symmetry | None:
        """What takes the old position to the new one of the same key; None if they are the same."""
        if (old, old_marks) == (new, marks):
            return None
        side = self._board.side
        there, before = self._forms.ordered(old, old_marks)
        back, after = self._forms.ordered(new, marks)
        pairs = list(zip(before, after, strict=True))
        cells = [(self._cells[a], self._cells[b]) for (a, _), (b, _) in pairs]
        lines = tuple(
            whole({a[axis] - 1: b[axis] - 1 for a, b in cells}, length, side)
            if self.moves_lines
            else _still(side)
            for axis, length in enumerate(self._board.box_shape)
        )
        labels = whole({a: b for (_, a), (_, b) in pairs if a < side}, side, side)
        symmetry = Symmetry(self.frames[0].axes, lines, labels)
        if there:
            symmetry = self.frames[there].then(symmetry)
        return symmetry.then(self.frames[back].inverse()) if back else symmetry

    def _with_labels(self, found: tuple[int, bytes]) -> Symmetry:
        return evolve(self._swaps[found[0]], labels=tuple(found[1]))


def identity(board: Board) -> Symmetry:
    still = _still(board.side)
    return Symmetry(_still(board.dimensions), (still,) * board.dimensions, still)


def whole(known: dict[int, int], length: int, side: int) -> Order:
    """Extend a map to a permutation that keeps runs of this length together."""
    blocks = range(side // length)
    block_images = _extended({a // length: b // length for a, b in known.items()}, blocks, blocks)
    order: list[int] = []
    for block, image in enumerate(block_images):
        sources = range(block * length, (block + 1) * length)
        order += _extended(known, sources, range(image * length, (image + 1) * length))
    return tuple(order)


class Groups:
    def __init__(self, board: Board) -> None:
        self._groups = set(map(frozenset, layout_of(board).groups))

    def are_kept_by(self, symmetry: Symmetry) -> bool:
        image = symmetry.cells().__getitem__
        return all(frozenset(map(image, group)) in self._groups for group in self._groups)


def _likely_swaps(board: Board) -> Iterator[tuple[Symmetry, Hashable]]:
    """Symmetries of a board of boxes, each its own inverse. Some suit other boards as well.

    Those that join one line to an earlier one come together, the nearest first.
    """
    side, shape, same = board.side, board.box_shape, identity(board)
    for axis, length in enumerate(shape):
        lines = [(a, b, 1) for b in range(side) for a in range(b - 1, b - b % length - 1, -1)]
        starts = range(0, side, length)
        blocks = [(a, b, length) for b in starts for a in range(b - length, -1, -length)]
        for one, other, run in lines + blocks:
            swapped = _swapped(side, one, other, run)
            orders = tuple(swapped if i == axis else same.labels for i in same.axes)
            yield evolve(same, lines=orders), (axis, other, run)
    for one, other in combinations(same.axes, 2):
        if shape[one] == shape[other] or 1 in shape or not has_only_boxes(board):
            yield evolve(same, axes=_swapped(len(shape), one, other)), other
    if not has_only_boxes(board):
        for flips in list(_flips(board))[1:]:
            yield evolve(same, lines=flips), flips


def _likely_frames(board: Board) -> Iterator[Symmetry]:
    """Where lines may move, flips add nothing, and only axes with like blocks may change places."""
    same, shape = identity(board), board.box_shape
    if has_only_boxes(board):
        orders = permutations(same.axes) if len(set(shape)) == 1 else [same.axes]
        return (evolve(same, axes=axes) for axes in orders)
    turned = islice(product(permutations(same.axes), _flips(board)), 2 * _MOST_FRAMES)
    return (Symmetry(axes, flips, same.labels) for axes, flips in turned)


def _flips(board: Board) -> Iterator[tuple[Order, ...]]:
    still = _still(board.side)
    return product([still, still[::-1]], repeat=board.dimensions)


def _places(cell: tuple[int, ...], shape: tuple[int, ...]) -> tuple[int, ...]:
    """A cell's line and block on each axis."""
    pairs = ((line - 1, (line - 1) // length) for line, length in zip(cell, shape, strict=True))
    return tuple(place for pair in pairs for place in pair)


def _still(size: int) -> Order:
    return tuple(range(size))


def _inverse(order: Order) -> Order:
    return tuple(sorted(order, key=order.__getitem__))


def _then(first: Order, second: Order) -> Order:
    return tuple([second[image] for image in first])


def _swapped(size: int, one: int, other: int, length: int = 1) -> Order:
    """Exchange the runs of this length that start at `one` and `other`."""
    order = list(range(size))
    order[one : one + length] = range(other, other + length)
    order[other : other + length] = range(one, one + length)
    return tuple(order)


def _extended(known: dict[int, int], sources: Iterable[int], targets: Iterable[int]) -> list[int]:
    taken = set(known.values())
    spare = (target for target in targets if target not in taken)
    return [known[source] if source in known else next(spare) for source in sources]
