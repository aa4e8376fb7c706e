"""What `unextendable` finds."""

from typing import ClassVar

from attrs import field, frozen

from sudoku_models import Position
from sudoku_verify.commands.extend.result import Core, Reason
from sudoku_verify.evidence.result import NOT_IN_JSON, Result


@frozen(kw_only=True)
class UnextendableResult(Result):
    """A legal position that contains `start` and has no completion."""

    command: ClassVar[str] = "unextendable"

    start: Position
    position: Position | None = None
    clues: int | None = None
    """How many clues the position adds to the start."""
    minimal: bool = False
    """True once it is certified that none of those is spare."""
    minimum: bool = False
    """True once it is certified that no fewer would do."""
    reasons: tuple[Reason, ...] = ()
    classes: tuple[int, ...] = ()
    """How many classes of legal positions add 0, 1, ... clues, as far as the search listed them."""
    positions: tuple[Position, ...] | None = None
    """If asked for, one smallest position of each class."""
    at_least: int | None = None
    """Where the search was cut short: it had ruled out fewer clues, with no certificate."""
    notes: tuple[str, ...] = ()
    cores: tuple[Core, ...] = field(default=(), metadata=NOT_IN_JSON)
    """Why each position has no completion."""
