"""Read positions from a file, from standard input (`-`), or from the text itself."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from os import PathLike

from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.move import cell_name
from sudoku_verify.arguments import require_type
from sudoku_verify.reading import boards
from sudoku_verify.reading.alphabets import labels_of, spelled_out
from sudoku_verify.reading.detection import drafts_of
from sudoku_verify.reading.drafts import Cells, Draft, Fault
from sudoku_verify.reading.layouts import layout_reading
from sudoku_verify.reading.source import Source, name_of
from sudoku_verify.reading.values import BadLine, Reading, ReadOptions

_AS_FOUND = ReadOptions()


def read_positions(source: Source, options: ReadOptions = _AS_FOUND) -> Iterator[Reading | BadLine]:
    """Stream the positions. Raises `BadInput` if the source cannot be read, or holds nothing."""
    require_type("the source", source, str, PathLike)
    require_type("the options", options, ReadOptions)
    file = name_of(source)
    _check(options)
    read: Callable[[Draft, str | None, ReadOptions], Reading]
    read = layout_reading if options.format == "regions" else _reading
    found = None
    for found in drafts_of(source, options):
        try:
            if isinstance(found, Fault):
                raise found
            yield read(found, file, options)
        except BadInput as error:
            yield BadLine(file, (error if isinstance(error, Fault) else found).line, str(error))
    if found is None:
        what = "region map" if options.format == "regions" else "position"
        raise BadInput(f"{file or 'the input'}: no {what} found")


def read_position(source: Source, options: ReadOptions = _AS_FOUND) -> Reading:
    """Read a source that holds exactly one position."""
    found = list(islice(read_positions(source, options), 2))
    readings = [item for item in found if isinstance(item, Reading)]
    if len(readings) < len(found):
        raise BadInput(next(str(item) for item in found if isinstance(item, BadLine)))
    if len(readings) > 1:
        what = "region map" if options.format == "regions" else "position"
        raise BadInput(f"{readings[1].where}: this is a second {what}, and only one is wanted")
    return readings[0]


def read_layouts(source: Source, diagonals: bool = False) -> Iterator[Reading | BadLine]:
    """Stream region maps, each as the empty position on its jigsaw board."""
    return read_positions(source, ReadOptions(format="regions", diagonals=diagonals))


def _check(options: ReadOptions) -> None:
    """Options that suit no input get one message, and not one a line."""
    if options.n is not None or options.k is None:
        boards.asked_boxes(options)
    if options.alphabet is not None:
        spelled_out(options.alphabet)


def _reading(draft: Draft, file: str | None, options: ReadOptions) -> Reading:
    notes = list(draft.notes)
    if isinstance(draft.content, Cells):
        cell_count = len(draft.content.symbols)
        shown = draft.board or boards.usual_board(cell_count, options.dimensions or 2)
        board = boards.chosen_board(shown, options)
        if cell_count != board.cell_count:
            raise BadInput(f"there are {cell_count} cells, but the {board} has {board.cell_count}")
        labels, alphabet = labels_of(draft.content, board.side, options.alphabet)
        moves = [Move(c, x) for c, x in zip(board.cells(), labels, strict=True) if x]
        position, form = Position(board, moves), f"{draft.form}, labels {alphabet}"
        assumed = draft.board is None and not boards.gives_boxes(options)
        if _is_region_map(labels, board.side):
            notes.append("This looks like a region map. If it is one, give it to --regions.")
    else:
        position, form, assumed = (
            _from_moves(draft.content, draft.board, options),
            draft.form,
            False,
        )
    board = position.board
    if draft.board and (draft.board.box_shape, draft.board.regions) != (
        board.box_shape,
        board.regions,
    ):
        notes.append(f"The input shows the {draft.board}, which the options overrule.")
    how = f"Read as {form}, on the {board}" + (
        " (assumed)." if assumed and board.n != board.k else "."
    )
    return Reading(position, file, draft.line, draft.title, how, tuple(notes), assumed)


def _from_moves(moves: tuple[Move, ...], shown: Board | None, options: ReadOptions) -> Position:
    if shown is None:
        dimensions = len(moves[0].cell) if moves else 2
        board = boards.within_limits(boards.asked_board(options, dimensions))
    else:
        board = boards.chosen_board(shown, options)
    for move in moves:
        if not move.is_on(board):
            sized = shown or boards.gives_boxes(options) or 0 in move.as_list()
            raise BadInput(
                f"{move} is off the {board}"
                + ("; rows, columns and labels count from 1" if 0 in move.as_list() else "")
                + ("" if sized else "; moves show no size, so give -n and -k")
            )
    for cell, count in Counter(move.cell for move in moves).items():
        if count > 1:
            raise BadInput(f"{cell_name(cell)} is set twice")
    return Position(board, moves)


def _is_region_map(labels: list[int], side: int) -> bool:
    if labels.count(0) not in (0, side) or set(Counter(labels).values()) != {side}:
        return False
    return side > 2 and 4 * sum(a == b for a, b in pairwise(labels)) > len(labels)
