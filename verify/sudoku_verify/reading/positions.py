"""Read positions from a file, from standard input (`-`), or from the text itself."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from os import PathLike

from attrs import evolve

from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.move import cell_name
from sudoku_verify.arguments import require_type
from sudoku_verify.reading import boards
from sudoku_verify.reading.alphabets import labels_of, spelled_out, stated_labels
from sudoku_verify.reading.detection import drafts_of
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Found, Words
from sudoku_verify.reading.layouts import layout_reading
from sudoku_verify.reading.source import Source, name_of
from sudoku_verify.reading.values import BadLine, Labels, Reading, ReadOptions

_AS_FOUND = ReadOptions()


def read_positions(source: Source, options: ReadOptions = _AS_FOUND) -> Iterator[Reading | BadLine]:
    """Stream the positions. Raises `BadInput` if the source cannot be read, or holds nothing."""
    require_type("the source", source, str, PathLike)
    require_type("the options", options, ReadOptions)
    file = name_of(source)
    # Options that suit no input get one message, and not one a line.
    if options.n is not None or options.k is None:
        boards.asked_boxes(options)
    if options.alphabet is not None:
        spelled_out(options.alphabet)
    yield from _entries(drafts_of(source, options), file, options)


def _entries(
    items: Iterable[Found], file: str | None, options: ReadOptions
) -> Iterator[Reading | BadLine]:
    """Each entry waits for the next, so that the last can say what was passed over."""
    last: Reading | BadLine | None = None
    passed, first_passed = 0, []
    try:
        for found in items:
            if isinstance(found, Words):
                passed += 1
                first_passed += [found.line.number] * (passed <= 3)
                continue
            if last:
                yield last
            last = _entry(found, file, options)
    except BadInput:
        yield from filter(None, [last])
        raise
    note = _passed_over(passed, first_passed)
    if last is None:
        reason = f"{file or 'the input'}: no {_sought(options)} found"
        raise BadInput(f"{reason}. {note}" if passed else reason)
    if not passed:
        yield last
    elif isinstance(last, Reading):
        yield evolve(last, notes=(*last.notes, note))
    else:
        yield evolve(last, reason=f"{last.reason}. {note}")


def _entry(found: Draft | Fault, file: str | None, options: ReadOptions) -> Reading | BadLine:
    if isinstance(found, Fault):
        return BadLine(file, found.line, str(found))
    try:
        return (layout_reading if options.format == "regions" else _reading)(found, file, options)
    except BadInput as error:
        return BadLine(file, (error if isinstance(error, Fault) else found).line, str(error))


def _sought(options: ReadOptions) -> str:
    return "region map" if options.format == "regions" else "position"


def _passed_over(count: int, first: list[int]) -> str:
    numbers = ", ".join(map(str, first)) + " and others" * (count > len(first))
    if count == 1:
        return f"1 line was passed over as a title or prose: line {numbers}."
    return f"{count:,} lines were passed over as titles or prose: lines {numbers}."


def read_position(source: Source, options: ReadOptions = _AS_FOUND) -> Reading:
    """Read a source that holds exactly one position, and no wrong solution to it."""
    readings = []
    for entry in islice(read_positions(source, options), 2):
        if isinstance(entry, BadLine):
            raise BadInput(str(entry))
        readings.append(entry)
    if len(readings) > 1:
        reason = f"this is a second {_sought(options)}, and only one is wanted"
        raise BadInput(f"{readings[1].where}: {reason}")
    if wrong := readings[0].why_solution_is_wrong():
        raise BadInput(f"{readings[0].where}: {wrong}")
    return readings[0]


def read_layouts(source: Source, diagonals: bool = False) -> Iterator[Reading | BadLine]:
    """Stream region maps, each as the empty position on its jigsaw board."""
    return read_positions(source, ReadOptions(format="regions", diagonals=diagonals))


def _reading(draft: Draft, file: str | None, options: ReadOptions) -> Reading:
    notes = draft.notes
    given: Position | Labels
    if isinstance(draft.content, Cells):
        cell_count = len(draft.content.symbols)
        shown = draft.board or boards.usual_board(cell_count, options.dimensions or 2)
        board = boards.chosen_board(shown, options)
        side = board.side
        if cell_count != side**board.dimensions:
            raise BadInput(f"there are {cell_count} cells, but the {board} has {board.cell_count}")
        labels, alphabet = labels_of(draft.content, side, options.alphabet)
        given, form = Labels(board, labels), f"{draft.form}, labels {alphabet}"
        assumed = draft.board is None and not boards.gives_boxes(options)
        if _is_region_map(labels, side):
            notes += ("This looks like a region map. If it is one, give it to --regions.",)
    else:
        given = _from_moves(draft.content, draft.board, options)
        board, form, assumed = given.board, draft.form, False
        side, alphabet = board.side, f"1-{board.side}"
    drawn = draft.board
    if drawn and (drawn.box_shape, drawn.regions) != (board.box_shape, board.regions):
        notes += (f"The input shows the {drawn}, which the options overrule.",)
    solution = stated_labels(draft.solution, side, alphabet) if draft.solution else None
    how = _how(form, board, assumed)
    symbols = None if alphabet == f"1-{side}" else spelled_out(alphabet)
    where = file, draft.line, draft.title
    return Reading(given, *where, how, notes, assumed, solution=solution, symbols=symbols)


@lru_cache(maxsize=64)
def _how(form: str, board: Board, assumed: bool) -> str:
    return f"Read as {form}, on the {board}{' (assumed)' * (assumed and board.n != board.k)}."


def _from_moves(moves: tuple[Move, ...], shown: Board | None, options: ReadOptions) -> Position:
    if shown is None:
        dimensions = len(moves[0].cell) if moves else 2
        board = boards.within_limits(boards.asked_board(options, dimensions))
    else:
        board = boards.chosen_board(shown, options)
    for move in moves:
        if not move.is_on(board):
            reason = f"{move} is off the {board}"
            if 0 in move.as_list():
                reason += "; rows, columns and labels count from 1"
            elif not (shown or boards.gives_boxes(options)):
                reason += "; moves show no size, so give -n and -k"
            raise BadInput(reason)
    for cell, count in Counter(move.cell for move in moves).items():
        if count > 1:
            raise BadInput(f"{cell_name(cell)} is set twice")
    return Position(board, moves)


def _is_region_map(labels: Sequence[int], side: int) -> bool:
    if labels.count(0) not in (0, side) or set(Counter(labels).values()) != {side}:
        return False
    return side > 2 and 4 * sum(a == b for a, b in pairwise(labels)) > len(labels)
