"""What `extend` finds out about a position."""

from typing import ClassVar

from attrs import field, frozen

from sudoku_models import Cell, Clash, Move, Position
from sudoku_verify.evidence.result import NOT_IN_JSON, ExitCode, Result

Rows = tuple[tuple[int, ...], ...]


@frozen
class Reason:
    """One step of a checked refutation, in words. `depth` counts the open suppositions."""

    text: str
    depth: int = 0
    cells: tuple[Cell, ...] = field(default=(), metadata=NOT_IN_JSON)
    """The cells that it speaks of."""
    moves: tuple[Move, ...] = ()
    """The moves that it makes."""


@frozen
class Core:
    """Clues with no completion. If `minimal`, it is certified that none of them is spare."""

    clues: Position
    minimal: bool
    reasons: tuple[Reason, ...]


@frozen
class Source:
    """Where a position was read, and `how`."""

    file: str | None
    line: int
    title: str | None = None
    how: str | None = None
    notes: tuple[str, ...] = ()
    among_others: bool = field(default=False, metadata=NOT_IN_JSON)


@frozen(kw_only=True)
class ExtendResult(Result):
    """A field is None where it does not apply, was not asked for, or was not settled.

    Solutions are kept as rows: in a batch, making a position of each takes as long as finding it.
    """

    command: ClassVar[str] = "extend"

    position: Position | None = None
    solution_: Rows | None = None
    core: Position | None = None
    """Clues that alone have no completion: for an illegal position, the two that clash."""
    core_minimal: bool | None = None
    reasons: tuple[Reason, ...] = ()
    clash: Clash | None = field(default=None, metadata=NOT_IN_JSON)
    extendable_turned: bool | None = None
    """True if a completion was found, and certified, with the boxes turned."""
    unique: bool | None = None
    second_solution_: Rows | None = None
    minimal: bool | None = None
    spare: tuple[Move, ...] | None = None
    count: int | None = None
    count_complete: bool | None = None
    """False if there are more solutions than `count`, which is then the limit."""
    source: Source | None = None

    @property
    def solution(self) -> Position | None:
        return self._position_of(self.solution_)

    @property
    def second_solution(self) -> Position | None:
        return self._position_of(self.second_solution_)

    def _position_of(self, rows: Rows | None) -> Position | None:
        return None if rows is None or self.board is None else Position.from_rows(self.board, rows)

    @property
    def unmet(self) -> tuple[str, ...]:
        return tuple(name for name in ("unique", "minimal") if getattr(self, name) is False)

    @property
    def exit_code(self) -> ExitCode:
        code = super().exit_code
        return ExitCode.NO if code is ExitCode.YES and self.unmet else code
