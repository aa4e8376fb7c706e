"""A board, or a window on one, ready to draw."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import product

from attrs import field, frozen

from sudoku_models import Board, Cell, Move, Position
from sudoku_verify.render.groups import Overlay, overlay_of

_MOST_LINES = 16
_MOST_CELLS_OF_A_DENSE_BOARD = 10_000

Spot = tuple[int, int]
"""A square's row and column in its figure, from 0."""
Symbols = Sequence[str] | None
"""What the setter wrote for the labels 1, 2, ..., if not those numbers."""


class Mark(StrEnum):
    """Each has a shape or a typeface of its own, so that nothing relies on colour."""

    ADDED = "added"  # filled in by us, where the rest were given
    NEW = "new"  # the move just made
    FOCUS = "focus"  # a cell that the text speaks of
    CLASH = "clash"


class Pencil(StrEnum):
    """The kinds of pencil mark: a small label in an empty cell, which stands for a legal move."""

    SAFE = "safe"
    FORCED = "forced"
    FATAL = "fatal"
    UNSETTLED = "unsettled"


Meanings = Mapping[Mark | Pencil, str]

_USUAL_MEANINGS: Meanings = {
    Mark.ADDED: "filled in",
    Mark.NEW: "the latest move",
    Mark.FOCUS: "in question",
    Mark.CLASH: "in conflict",
    Pencil.SAFE: "safe",
    Pencil.FORCED: "forced",
    Pencil.FATAL: "fatal",
    Pencil.UNSETTLED: "not settled",
}


@frozen
class Square:
    """`text` is empty for an empty cell. A wall runs between squares of different `box`es."""

    text: str = ""
    mark: Mark | None = None
    box: object = None
    number: int | None = None
    """Drawn small, in a corner: the place of the move in a game, say."""
    pencil: tuple[tuple[int, Pencil], ...] = ()
    overlay: Overlay = field(factory=Overlay)


@frozen
class Figure:
    """`meanings` says what the marks stand for here, where the usual words would mislead."""

    row_names: tuple[str, ...]
    column_names: tuple[str, ...]
    squares: tuple[tuple[Square, ...], ...]
    caption: str = ""
    meanings: Meanings = field(factory=dict)
    arrows: tuple[tuple[Spot, Spot], ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    """Each kind of overlay that is drawn, by its name in `Overlay`, with what it shows."""
    symbols: Symbols = None
    """The squares' `text` is in these already, and their pencil marks are not."""

    def symbol(self, label: int) -> str:
        return symbol_of(label, self.symbols)

    def legend(self) -> Meanings:
        """The marks that the figure has, and no others."""
        squares = [square for row in self.squares for square in row]
        used = {s.mark for s in squares} | {kind for s in squares for _, kind in s.pencil}
        meanings = {**_USUAL_MEANINGS, **self.meanings}
        return {mark: words for mark, words in meanings.items() if mark in used}

    def in_words(self) -> str:
        """What a screen reader says."""
        legend = self.legend()

        def spoken(square: Square) -> str:
            asides = [f"{self.symbol(label)} {legend[kind]}" for label, kind in square.pencil]
            if square.mark and square.mark is not Mark.ADDED:
                asides.append(legend[square.mark])
            if square.number is not None:
                asides.append(f"number {square.number}")
            return (square.text or "empty") + (f" ({', '.join(asides)})" if asides else "")

        rows = zip(self.row_names, self.squares, strict=True)
        return " ".join(f"{name}: {', '.join(map(spoken, row))}." for name, row in rows)


def symbol_of(label: int, symbols: Symbols) -> str:
    """A label as the setter writes it. A failing strategy may name one that the board lacks."""
    return symbols[label - 1] if symbols and 1 <= label <= len(symbols) else str(label)


def figure_of(
    position: Position,
    marks: Mapping[Cell, Mark] | None = None,
    caption: str = "",
    *,
    also: Iterable[Move] = (),
    whole: bool = False,
    meanings: Meanings | None = None,
    pencil: Mapping[Move, Pencil] | None = None,
    numbers: Mapping[Cell, int] | None = None,
    arrows: Iterable[tuple[Cell, Cell]] = (),
    sample_groups: bool = True,
) -> Figure:
    """Draw a position, and over it `also`, such as a failing reply. Cells off the board are left
    out. Unless `whole`, a large board keeps only its lines through marked cells and clues.
    """
    board, numbers = position.board, numbers or {}
    marks = {cell: mark for cell, mark in (marks or {}).items() if board.has_cell(cell)}
    labels = {m.cell: str(m.label) for m in (*position, *also) if board.has_cell(m.cell)}
    stressed = [cell for cell, mark in marks.items() if mark is not Mark.ADDED]
    pencilled: dict[Cell, list[tuple[int, Pencil]]] = {}
    for move, kind in (pencil or {}).items():
        pencilled.setdefault(move.cell, []).append((move.label, kind))

    small = whole or board.cell_count <= _MOST_LINES**2
    dense = board.cell_count <= min(_MOST_CELLS_OF_A_DENSE_BOARD, 4 * len(labels | pencilled))
    rows: Sequence[Cell]
    columns: Sequence[int]
    if small or dense:
        rows, columns = list(product(board.labels, repeat=board.dimensions - 1)), board.labels
    else:
        cells = [*stressed, *labels] or [(1,) * board.dimensions]
        rows = sorted(list(dict.fromkeys(cell[:-1] for cell in cells))[:_MOST_LINES])
        columns = sorted(list(dict.fromkeys(cell[-1] for cell in cells))[:_MOST_LINES])
        caption = f"{caption} (part of the board)".strip()
    spots = {(*r, c): (i, j) for i, r in enumerate(rows) for j, c in enumerate(columns)}
    # A clash may be in an extra group, so it has the first call on having its groups drawn.
    stressed.sort(key=lambda cell: marks[cell] is not Mark.CLASH)
    overlays, notes = overlay_of(board, spots, stressed if sample_groups else None)

    def square(cell: Cell) -> Square:
        return Square(
            labels.get(cell, ""),
            marks.get(cell),
            _box_of(board, cell),
            numbers.get(cell),
            tuple(sorted(pencilled.get(cell, ()))),
            overlays.get(cell) or Overlay(),
        )

    flat = board.dimensions == 2
    return Figure(
        tuple(f"r{row[0]}" if flat else f"({','.join(map(str, row))},*)" for row in rows),
        tuple(f"c{column}" if flat else str(column) for column in columns),
        tuple(tuple(square((*row, column)) for column in columns) for row in rows),
        caption,
        meanings or {},
        tuple((spots[a], spots[b]) for a, b in arrows if a in spots and b in spots),
        notes,
    )


def turns_figure(
    start: Position, line: Sequence[Move], movers: Sequence[str], caption: str = ""
) -> Figure:
    """A whole game on one board, its moves numbered. `movers` names who made each of them."""
    mark_of = dict(zip(dict.fromkeys(movers), (Mark.NEW, Mark.FOCUS), strict=False))
    return figure_of(
        start,
        {move.cell: mark_of[who] for move, who in zip(line, movers, strict=True)},
        caption,
        also=line,
        meanings={mark: f"played by {who}" for who, mark in mark_of.items()},
        numbers={move.cell: number for number, move in enumerate(line, 1)},
    )


def _box_of(board: Board, cell: Cell) -> object:
    if board.regions is None and 1 in board.box_shape:
        return None  # the boxes of a Latin square are its lines
    box = next(unit for unit in board.groups_of(cell) if unit.kind in ("box", "region"))
    return (box, cell[:-2])
