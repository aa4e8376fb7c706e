"""Complete a very sparse position by fitting its clues into a permuted pattern solution."""

from collections import Counter
from itertools import islice, product
from math import prod
from random import Random

from sudoku_models import Board, Move
from sudoku_models.board import has_only_boxes
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.layout import Layout

_ATTEMPTS = 50


def fit_pattern(
    layout: Layout, clues: list[int], random: Random, deadline: Deadline
) -> list[int] | None:
    """A solution's labels, with luck. It needs all the symmetries of a board with only boxes."""
    board = layout.board
    if not has_only_boxes(board) or 2 * len(clues) > board.dimensions * board.side:
        return None
    moves = list(map(layout.move, clues))
    uses = Counter(part for move in moves for part in enumerate(move.as_list()))
    # Clues that share lines or labels go first, while there is most freedom.
    moves.sort(key=lambda move: -sum(uses[part] for part in enumerate(move.as_list())))
    for _ in range(_ATTEMPTS):
        deadline.check()
        fit = _Fit(board, random)
        misfit = next((move for move in moves if not fit.add(move)), None)
        if misfit is None:
            return fit.labels()
        moves.remove(misfit)
        moves.insert(0, misfit)
    return None


class _Axis:
    """A partial permutation of the lines along one axis, which keeps each band together."""

    def __init__(self, side: int, length: int, weight: int) -> None:
        self.side, self.length, self.weight = side, length, weight
        self.images: dict[int, int] = {}
        self.bands: dict[int, int] = {}

    def options(self, line: int) -> list[int]:
        if line in self.images:
            return [self.images[line]]
        if (band := self.bands.get(line // self.length)) is not None:
            lines = range(band * self.length, (band + 1) * self.length)
            return sorted(set(lines).difference(self.images.values()))
        taken = set(self.bands.values())
        return [image for image in range(self.side) if image // self.length not in taken]

    def send(self, line: int, image: int) -> None:
        self.images[line] = image
        self.bands[line // self.length] = image // self.length

    def shift(self, image: int) -> int:
        """The pattern's label is the sum of its lines' shifts, modulo the side.

        A line's place in its band becomes one digit of the shift, a different digit on each axis.
        So a box meets every sum once, and so does a line.
        """
        band, place = divmod(image, self.length)
        high, low = divmod(band, self.weight)
        return (high * self.length + place) * self.weight + low


class _Fit:
    """A symmetry under construction, from the position's lines and labels to the pattern's."""

    def __init__(self, board: Board, random: Random) -> None:
        shape = board.box_shape
        self.side, self.random = board.side, random
        self.axes = [_Axis(self.side, size, prod(shape[i + 1 :])) for i, size in enumerate(shape)]
        self.names: dict[int, int] = {}
        """Our label for each of the pattern's."""

    def add(self, move: Move) -> bool:
        lines = [coordinate - 1 for coordinate in move.cell]
        options = list(map(_Axis.options, self.axes, lines))
        for images in options:
            self.random.shuffle(images)
        wanted = move.label if move.label in self.names.values() else None
        for choice in islice(product(*options), 4 * self.side):
            label = sum(map(_Axis.shift, self.axes, choice)) % self.side
            if self.names.get(label) == wanted:
                self.names[label] = move.label
                for axis, line, image in zip(self.axes, lines, choice, strict=True):
                    axis.send(line, image)
                return True
        return False

    def labels(self) -> list[int]:
        """Finish the symmetry anyhow, and read the pattern through it."""
        lines = range(self.side)
        for axis, line in product(self.axes, lines):
            axis.send(line, axis.options(line)[0])
        unused = iter(sorted(set(range(1, self.side + 1)).difference(self.names.values())))
        names = [self.names.get(label) or next(unused) for label in lines]
        shifts = ([axis.shift(axis.images[line]) for line in lines] for axis in self.axes)
        return [names[sum(parts) % self.side] for parts in product(*shifts)]
