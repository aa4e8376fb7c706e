"""What `extend` finds out about a position."""

from typing import ClassVar

from attrs import field, frozen

from sudoku_models import Cell, Clash, Move, Position
from sudoku_verify.evidence.result import NOT_IN_JSON, Evidence, ExitCode, Result
from sudoku_verify.reading.values import Labels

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
    pattern: str = field(default="", eq=False, repr=False, metadata=NOT_IN_JSON)
    """The text, with each label that stands outside a move in braces."""


@frozen
class Core:
    """Clues with no completion. If `minimal`, it is certified that none of them is spare."""

    clues: Position
    minimal: bool
    reasons: tuple[Reason, ...]
    evidence: Evidence | None = field(default=None, eq=False, metadata=NOT_IN_JSON)


@frozen
class Source:
    """Where a position was read, and `how`."""

    file: str | None
    line: int
    title: str | None = None
    how: str | None = None
    notes: tuple[str, ...] = ()
    among_others: bool = field(default=False, metadata=NOT_IN_JSON)


@frozen
class Suspect:
    """A clue whose removal alone leaves a solution, and all the labels that its cell then takes."""

    clue: Move
    labels: tuple[int, ...]


def _made(position: Position | Labels | None) -> Position | None:
    return position.position if isinstance(position, Labels) else position


@frozen(kw_only=True)
class ExtendResult(Result):
    """A field is None where it does not apply, was not asked for, or was not settled.

    Positions are made on demand: in a batch, making one takes as long as solving it.
    """

    command: ClassVar[str] = "extend"

    position_: Position | Labels | None = field(default=None, alias="position", eq=_made)
    asked: tuple[str, ...] = field(default=(), metadata=NOT_IN_JSON)
    """Which of `unique`, `minimal`, `count`, `repair` and `moves` were asked for."""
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
    stated_solution_ok: bool | None = None
    """Whether the solution that came with the puzzle is one. If not, the next field says why."""
    stated_solution_fault: str | None = None
    clashes: tuple[Clash, ...] | None = None
    repair: tuple[Move, ...] | None = None
    """Clues whose removal leaves the position extendable."""
    repair_smallest: bool | None = None
    suspects: tuple[Suspect, ...] | None = None
    safe: tuple[Move, ...] | None = None
    """Legal moves that keep the position extendable."""
    forced: tuple[Move, ...] | None = None
    """Safe moves that every solution contains."""
    fatal: tuple[Move, ...] | None = None
    """Legal moves that no solution contains."""
    moves_complete: bool | None = None
    """False if the run was stopped, so that those three lists may lack moves."""

    @property
    def position(self) -> Position | None:
        return _made(self.position_)

    @property
    def clue_count(self) -> int | None:
        if isinstance(given := self.position_, Labels):
            return len(given.labels) - given.labels.count(0)
        return None if given is None else len(given.moves)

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
        required = ("unique", "minimal", "stated_solution_ok")
        return tuple(name for name in required if getattr(self, name) is False)

    @property
    def exit_code(self) -> ExitCode:
        code = super().exit_code
        if code is ExitCode.YES and self.unmet:
            return ExitCode.NO
        return ExitCode.UNKNOWN if code is ExitCode.YES and self.moves_complete is False else code
