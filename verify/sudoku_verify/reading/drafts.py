"""What a format's reader finds, before symbols become labels and a board is chosen."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from attrs import field, frozen

from sudoku_models import BadInput, Board, Move


class Line(NamedTuple):
    number: int
    text: str


class Fault(BadInput):
    """Bad input at a known line. A reader yields one to carry on, and raises one to stop."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


class Words(NamedTuple):
    """A line that is passed over as a title or as prose. In a sheet it has several `fields`."""

    line: Line
    text: str
    fields: tuple[str, ...] = ()


@frozen
class Cells:
    """Every cell as written, row by row. `spaced` cells stood apart, so may be whole numbers.

    `alphabet` names the labels, as `--alphabet` does, if the input itself says what they are.
    """

    symbols: Sequence[str]
    spaced: bool = False
    row_lines: tuple[int, ...] = ()
    alphabet: str | None = None


class Stance(Enum):
    STATED = auto()
    DENIED = auto()
    UNCLEAR = auto()


class Statement(NamedTuple):
    """What some `words` of the input say about a rule, which is None if it has no known name.

    `detail` is the region map, the groups or the length that the rule needs. `line` is 0 if the
    words are part of the entry itself.
    """

    rule: str | None
    words: str
    stance: Stance = Stance.STATED
    detail: Any = None
    line: int = 0


@frozen
class Draft:
    """One position in the given `form`, with the `board` that the input shows, if it does.

    `end` is the last line of a solution or a region map that follows it.
    """

    line: int
    form: str
    content: Cells | tuple[Move, ...]
    board: Board | None = field(default=None, kw_only=True)
    title: str | None = field(default=None, kw_only=True)
    notes: tuple[str, ...] = field(default=(), kw_only=True)
    solution: Cells | None = field(default=None, kw_only=True)
    rules: tuple[Statement, ...] = field(default=(), kw_only=True)
    end: int = field(default=0, kw_only=True)

    @property
    def symbols(self) -> Sequence[str]:
        """Moves have none."""
        return self.content.symbols if isinstance(self.content, Cells) else ()

    @property
    def last_line(self) -> int:
        rows = self.content.row_lines if isinstance(self.content, Cells) else ()
        return max(self.line, self.end, *rows[-1:])


Found = Draft | Fault | Words


def quoted(text: str) -> str:
    """A piece of the input, short and printable enough for a message."""
    text = text.strip()
    return repr(text if len(text) <= 30 else text[:27] + "...")
