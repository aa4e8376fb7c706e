"""What goes into a reader, and what comes out."""

from typing import Literal, get_args

from attrs import field, frozen

from sudoku_models import BadInput, Position
from sudoku_models.board import Groups, Regions, frozen_groups

FormatName = Literal[
    "line", "grid", "numbers", "csv", "sdk", "dzn", "moves", "solo", "json", "regions"
]
FORMATS: tuple[str, ...] = get_args(FormatName)


@frozen(kw_only=True)
class ReadOptions:
    """What the user says about the input. None leaves the choice to the input itself.

    `groups` are extra groups, and `variants` names more of them, such as "windoku".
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
    variants: tuple[str, ...] = field(default=(), converter=tuple)

    @format.validator
    def _is_known(self, _: object, name: str | None) -> None:
        if name is not None and name not in FORMATS:
            raise BadInput(f"unknown format {name!r}; the formats are {', '.join(FORMATS)}")


@frozen
class Reading:
    """A position, where it came from, and a sentence on `how` it was read.

    `boxes_assumed` is true if neither the input nor the user gave the shape of the boxes.
    """

    position: Position
    file: str | None
    line: int
    title: str | None
    how: str
    notes: tuple[str, ...] = ()
    boxes_assumed: bool = False

    @property
    def where(self) -> str:
        return _where(self.file, self.line)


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
