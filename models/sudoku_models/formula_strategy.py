"""A strategy given by formulas and tables: what a strategy file holds."""

import re
from collections.abc import Sequence

from attrs import frozen

from sudoku_models.board import Board, Cell
from sudoku_models.errors import BadInput
from sudoku_models.expressions import MAX_DIGITS, Expression
from sudoku_models.formulas import Aggregate, walk
from sudoku_models.move import Move
from sudoku_models.spans import Span, require_few

SIZE_NAMES = ("n", "k", "N")
LONGEST_SIDE_LISTED = 1024
"""A condition on the sizes may be tested on every shape of box up to here."""
_BOARDS_LISTED = sum(LONGEST_SIDE_LISTED // n for n in range(1, LONGEST_SIDE_LISTED + 1))

Formula = str | int

# Python calls these unprintable: fixed spaces, joiners, the tags of flags, and any recent emoji.
_SPACES_AND_JOINERS = re.compile("[\xa0\u202f\u3000\u200c\u200d\U000e0020-\U000e007f]")
_EMOJI = re.compile("[\U0001f000-\U0001faff]")


class BadKey(BadInput):
    """A fault in one key of a strategy."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem

    def __str__(self) -> str:
        return f"{self.key}: {self.problem}"


def require_name(name: object) -> str:
    visible = _SPACES_AND_JOINERS.sub("", name).strip(" ") if isinstance(name, str) else ""
    if not visible or not _EMOJI.sub("", visible).isprintable():
        raise BadKey("name", "must be one line of text, with no invisible characters")
    return str(name)


def coordinate_names(dimensions: int) -> tuple[str, ...]:
    """What formulas call the coordinates of the move that they answer."""
    return ("r", "c") if dimensions == 2 else tuple(f"c{i + 1}" for i in range(dimensions))


def sizes_of(board: Board) -> dict[str, int]:
    return {"n": board.n, "k": board.k, "N": board.side}


def size_spans(board: Board) -> dict[str, Span]:
    return {name: (size, size) for name, size in sizes_of(board).items()}


@frozen
class CellTable:
    """The cell that answers each cell, in row order."""

    entries: tuple[Cell, ...]


@frozen
class LabelTable:
    """Entry i answers label i."""

    entries: tuple[int, ...]


@frozen(init=False)
class FormulaStrategy:
    """The arguments are the keys of a strategy file.

    The reply's cell is given by `row` and `col`, or by one formula a coordinate in `cell`, or
    by the table `cells`. `label` is a formula or a table. `opening` holds one move, or none.
    """

    name: str
    first_move: tuple[Expression, ...] | None
    cell: tuple[Expression, ...] | CellTable
    label: Expression | LabelTable

    def __init__(
        self,
        name: str = "unnamed",
        *,
        opening: Sequence[Sequence[Formula]] = (),
        row: Formula | None = None,
        col: Formula | None = None,
        cell: Sequence[Formula] | None = None,
        cells: Sequence[Sequence[int]] | None = None,
        label: Formula | Sequence[int] | None = None,
    ) -> None:
        require_name(name)
        reply_cell = _cell(row, col, cell, cells)
        dimensions = _dimensions(reply_cell)
        self.__attrs_init__(
            name, _opening(opening, dimensions), reply_cell, _label(label, dimensions)
        )

    @property
    def dimensions(self) -> int:
        return _dimensions(self.cell)

    @property
    def formulas(self) -> tuple[Expression, ...]:
        """Those of the reply."""
        parts = [*(self.cell if isinstance(self.cell, tuple) else ()), self.label]
        return tuple(part for part in parts if isinstance(part, Expression))

    def require_fit(self, board: Board) -> None:
        """Refuse a board that the tables, the coordinates or the ranges were not written for."""
        if self.dimensions != board.dimensions:
            raise BadInput(
                f"the strategy's cells have {self.dimensions} coordinates,"
                f" and the board has {board.dimensions} dimensions"
            )
        for key, table, size, things in (
            ("cells", self.cell, board.cell_count, "cells"),
            ("label", self.label, board.side, "labels"),
        ):
            if isinstance(table, CellTable | LabelTable) and len(table.entries) != size:
                found = len(table.entries)
                raise BadKey(key, f"the table has {found} entries, and the board {size} {things}")
        for formula in (*(self.first_move or ()), *self.formulas):
            if any(isinstance(node, Aggregate) for node in walk(formula.root)):
                spans = dict.fromkeys(_reply_names(self.dimensions), (1, board.side))
                spans |= size_spans(board)
                require_few(formula, spans, board.side, board.cell_count, f"on the {board}")

    def opening(self, board: Board) -> Move | None:
        self.require_fit(board)
        if self.first_move is None:
            return None
        return Move.of(*(number.evaluate(sizes_of(board)) for number in self.first_move))

    def reply(self, board: Board, move: Move) -> Move:
        coordinates = dict(zip(coordinate_names(board.dimensions), move.cell, strict=True))
        scope = sizes_of(board) | coordinates | {"x": move.label}
        if isinstance(self.cell, CellTable):
            place = sum((t - 1) * board.side**i for i, t in enumerate(reversed(move.cell)))
            cell = self.cell.entries[place]
        else:
            cell = tuple(coordinate.evaluate(scope) for coordinate in self.cell)
        if isinstance(self.label, LabelTable):
            return Move(cell, self.label.entries[move.label - 1])
        return Move(cell, self.label.evaluate(scope))


def _dimensions(cell: tuple[Expression, ...] | CellTable) -> int:
    return len(cell.entries[0] if isinstance(cell, CellTable) else cell)


def _cell(
    row: object, col: object, cell: object, cells: object
) -> tuple[Expression, ...] | CellTable:
    if (row is not None or col is not None) + (cell is not None) + (cells is not None) > 1:
        key = "cell" if cells is None else "cells"
        raise BadKey(key, "give just one of: row and col, cell, cells")
    if cells is not None:
        entries = tuple(_numbers("cells", entry) for entry in list_of("cells", cells))
        if not entries:
            raise BadKey("cells", "the table is empty")
        wanted = max(2, len(entries[0]))
        for number, entry in enumerate(entries, 1):
            if len(entry) != wanted:
                raise BadKey("cells", f"entry {number} must have {wanted} coordinates")
        return CellTable(entries)
    if cell is None:
        return formula_of("row", row, _reply_names(2)), formula_of("col", col, _reply_names(2))
    formulas = list_of("cell", cell)
    if len(formulas) < 2:
        raise BadKey("cell", "needs one formula for each coordinate, so two or more")
    return tuple(formula_of("cell", formula, _reply_names(len(formulas))) for formula in formulas)


def _label(label: object, dimensions: int) -> Expression | LabelTable:
    if isinstance(label, list | tuple):
        return LabelTable(_numbers("label", label))
    return formula_of("label", label, _reply_names(dimensions))


def _opening(opening: object, dimensions: int) -> tuple[Expression, ...] | None:
    match list_of("opening", opening):
        case []:
            return None
        case [[*move]] if len(move) == dimensions + 1:
            return tuple(formula_of("opening", number, SIZE_NAMES) for number in move)
    shape = "row, column" if dimensions == 2 else ", ".join(coordinate_names(dimensions))
    raise BadKey("opening", f"must be [] or hold one move, as in [[{shape}, label]]")


def _reply_names(dimensions: int) -> tuple[str, ...]:
    return (*coordinate_names(dimensions), "x", *SIZE_NAMES)


def formula_of(
    key: str, source: object, names: Sequence[str], *, sees_board: bool = False
) -> Expression:
    if source is None:
        raise BadKey(key, "this key is missing")
    text = source if isinstance(source, str) else str(number_of(key, source, "a formula in quotes"))
    try:
        return Expression.parse(text, names, sees_board=sees_board)
    except BadInput as error:
        raise BadKey(key, str(error)) from None


def condition_of(text: str) -> Expression:
    """A condition on the sizes, which is quick to test on all the small boards."""
    condition = Expression.parse(text, SIZE_NAMES)
    spans = dict.fromkeys(SIZE_NAMES, (1, LONGEST_SIDE_LISTED))
    where = f"on the boards of side up to {LONGEST_SIDE_LISTED:,}"
    require_few(condition, spans, LONGEST_SIDE_LISTED, _BOARDS_LISTED, where)
    return condition


def list_of(key: str, value: object) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise BadKey(key, f"expected a list, not {shown(value)}")
    return value


def _numbers(key: str, value: object) -> tuple[int, ...]:
    return tuple(number_of(key, entry, "a whole number") for entry in list_of(key, value))


def number_of(key: str, value: object, expected: str) -> int:
    if type(value) is not int:
        raise BadKey(key, f"expected {expected}, not {shown(value)}")
    if abs(value) >= 10**MAX_DIGITS:
        raise BadKey(key, f"a number has over {MAX_DIGITS} digits")
    return value


def shown(value: object) -> str:
    kinds = {int: "a number", list: "a list", dict: "a table of keys"}
    return kinds.get(type(value)) or f"{value!r:.40}"
