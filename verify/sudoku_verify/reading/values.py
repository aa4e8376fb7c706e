"""What goes into a reader, and what comes out."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, islice

from attrs import field, frozen

from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.board import Groups, Regions, frozen_groups
from sudoku_models.move import cell_name

FORMATS = (
    "line",
    "grid",
    "numbers",
    "csv",
    "sdk",
    "dzn",
    "pls",
    "moves",
    "solo",
    "json",
    "regions",
)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(names)


@frozen(kw_only=True)
class ReadOptions:
    """What the user says about the input. None leaves the choice to the input itself.

    `groups` are extra groups, and `variants` names more of them, such as "windoku".
    `group_names` are what an error calls the `groups`, such as "zones.json, group 2".
    `plain` leaves out every rule that the input states, and none that these options give.
    """

    n: int | None = None
    k: int | None = None
    diagonals: bool = False
    regions: Regions | None = None
    dimensions: int | None = None
    format: str | None = field(default=None)
    alphabet: str | None = None
    state: bool = False
    groups: Groups = field(default=(), converter=frozen_groups)
    variants: tuple[str, ...] = field(default=(), converter=_names)
    group_names: tuple[str, ...] = field(default=(), converter=_names, eq=False, repr=False)
    plain: bool = False

    @format.validator
    def _is_known(self, _: object, name: str | None) -> None:
        if name is not None and name not in FORMATS:
            raise BadInput(f"unknown format {name!r}; the formats are {', '.join(FORMATS)}")


@frozen
class Labels:
    """A position as the label of each cell, row by row, with 0 for a blank."""

    board: Board
    labels: Sequence[int]

    @cached_property
    def position(self) -> Position:
        cells = zip(self.board.cells(), self.labels, strict=True)
        return Position(self.board, [Move(cell, label) for cell, label in cells if label])

    def move_lists(self) -> list[list[int]]:
        """The position in JSON."""
        coordinates = zip(*compress(self.board.cells(), self.labels), strict=True)
        return list(map(list, zip(*coordinates, filter(None, self.labels), strict=True)))


def _as_position(given: Position | Labels) -> Position:
    return given.position if isinstance(given, Labels) else given


@frozen(match_args=False)
class Reading:
    """A position, where it came from, and a sentence on `how` it was read.

    `boxes_assumed` is true if neither the input nor the user gave the shape of the boxes.
    `solution` is the one that came with the puzzle, unchecked: its labels row by row, with 0 for
    a symbol that is no label. `symbols` are what the input wrote for the labels 1 to N, in order;
    they are None if it wrote those numbers.
    """

    __match_args__ = ("position", "file", "line", "title", "how", "notes", "boxes_assumed")

    # Making the moves costs more than reading them, and a batch can often do without.
    _position: Position | Labels = field(eq=_as_position)
    file: str | None
    line: int
    title: str | None
    how: str
    notes: tuple[str, ...] = ()
    boxes_assumed: bool = False
    solution: tuple[int, ...] | None = field(default=None, kw_only=True)
    symbols: tuple[str, ...] | None = field(default=None, kw_only=True)

    @property
    def position(self) -> Position:
        return _as_position(self._position)

    @property
    def as_given(self) -> Position | Labels:
        """The position, in whichever form costs nothing."""
        return self._position

    @property
    def board(self) -> Board:
        return self._position.board

    @property
    def labels(self) -> Sequence[int]:
        """The label of each cell, row by row, with 0 for a blank."""
        if isinstance(self._position, Labels):
            return self._position.labels
        return [label for row in self._position.rows() for label in row]

    @property
    def where(self) -> str:
        return _where(self.file, self.line)

    def why_solution_is_wrong(self) -> str | None:
        """Where the stated solution fails. None if it is right, or if there is none."""
        if self.solution is None:
            return None
        board = self.board
        if len(self.solution) != board.cell_count:
            return f"the stated solution has {len(self.solution)} cells, not {board.cell_count}"
        if 0 in self.solution:
            cell = next(islice(board.cells(), self.solution.index(0), None))
            return f"the stated solution has no label in {cell_name(cell)}"
        stated = Labels(board, self.solution).position
        if clash := stated.clash():
            return f"the stated solution repeats a label: {clash}"
        for clue in self.position:
            if (label := stated.label_at(clue.cell)) != clue.label:
                return f"the stated solution has {Move(clue.cell, label or 0)}, but {clue} is given"
        return None


@frozen
class BadLine:
    """A part of the input that is no position, and the reason."""

    file: str | None
    line: int
    reason: str

    @property
    def where(self) -> str:
        return _where(self.file, self.line)

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"


def _where(file: str | None, line: int) -> str:
    return f"{file or 'the input'}, line {line}"
