"""Read positions from a file, from standard input (`-`), or from the text itself."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, islice
from operator import add
from os import PathLike

from attrs import evolve

from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.move import cell_name
from sudoku_verify.arguments import require_type
from sudoku_verify.reading import boards
from sudoku_verify.reading.alphabets import labels_of, spelled_out, stated_labels
from sudoku_verify.reading.detection import drafts_of
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Found, Words
from sudoku_verify.reading.layouts import looks_like_layout, regions_of
from sudoku_verify.reading.rule_names import JIGSAW
from sudoku_verify.reading.ruling import OVERRULED, SHAPES, ruled_board, states_boxes
from sudoku_verify.reading.source import Source, name_of
from sudoku_verify.reading.values import BadLine, Labels, Reading, ReadOptions

_AS_FOUND = ReadOptions()
_ONLY_BOXES = (
    "The boxes were assumed, and only they are broken. Give -n 1 -k {} for a Latin square."
)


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
    passed = latest = 0
    first_passed: list[int] = []
    try:
        for found in items:
            if isinstance(found, Words):
                passed += found.line.number != latest
                latest = found.line.number
                first_passed += [latest] * (len(first_passed) < min(passed, 3))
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
        return (_layout if options.format == "regions" else _reading)(found, file, options)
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


def _layout(draft: Draft, file: str | None, options: ReadOptions) -> Reading:
    """The empty position on the map's board. A jigsaw puzzle gives its regions."""
    drawn = draft.board.regions if draft.board else None
    maps = [rule.detail for rule in draft.rules if rule.rule == JIGSAW and rule.detail]
    if maps:
        regions = regions_of(maps[0])
    elif isinstance(draft.content, Cells) and not (drawn and "." in draft.content.symbols):
        regions = regions_of(draft.content.symbols)
    elif drawn:
        regions = drawn
    else:
        raise BadInput(f"{draft.form} has no region map here")
    rules = [rule for rule in draft.rules if rule.rule not in SHAPES]
    board, notes = ruled_board(Board.jigsaw(regions), rules, options)
    how = f"Read as a region map, for the {board}."
    return Reading(Position(board), file, draft.line, draft.title, how, notes)


def _reading(draft: Draft, file: str | None, options: ReadOptions) -> Reading:
    shown = draft.board or _shown_by(draft.content, options)
    board, remarks = ruled_board(shown, draft.rules, options)
    side, notes = board.side, (*draft.notes, *remarks)
    shows_boxes = draft.board or (draft.rules and states_boxes(draft.rules) and not options.plain)
    is_open = not (shows_boxes or boards.gives_boxes(options))
    given: Position | Labels
    if isinstance(draft.content, Cells):
        cell_count = len(draft.content.symbols)
        if cell_count != side**board.dimensions:
            raise BadInput(f"there are {cell_count} cells, but the {board} has {board.cell_count}")
        labels, alphabet = labels_of(draft.content, side, options.alphabet)
        given, form, assumed = Labels(board, labels), f"{draft.form}, labels {alphabet}", is_open
        if looks_like_layout(labels):
            notes += ("This looks like a region map. If it is one, give it to --regions.",)
        elif assumed and _breaks_only_boxes(given):
            notes += (_ONLY_BOXES.format(side),)
    else:
        given, form, assumed = _from_moves(draft.content, board, is_open), draft.form, False
        alphabet = (draft.form == "moves" and options.alphabet) or f"1-{side}"
    if draft.board and (shown.box_shape, shown.regions) != (board.box_shape, board.regions):
        is_asked = boards.gives_boxes(options) and not states_boxes(draft.rules)
        notes += (OVERRULED.format(shown),) if is_asked else ()
    solution = stated_labels(draft.solution, side, alphabet) if draft.solution else None
    symbols = None if alphabet == f"1-{side}" else spelled_out(alphabet)
    where = file, draft.line, draft.title
    how = _how(form, board, assumed)
    return Reading(given, *where, how, notes, assumed, solution=solution, symbols=symbols)


def _shown_by(content: Cells | tuple[Move, ...], options: ReadOptions) -> Board:
    """The cells give a side. Moves show no size, so they leave it to the options."""
    if isinstance(content, Cells):
        return boards.usual_board(len(content.symbols), options.dimensions or 2)
    return boards.asked_boxes(options, len(content[0].cell) if content else 2)


@lru_cache(maxsize=64)
def _how(form: str, board: Board, assumed: bool) -> str:
    return f"Read as {form}, on the {board}{' (assumed)' * (assumed and board.n != board.k)}."


def _from_moves(moves: tuple[Move, ...], board: Board, is_default: bool) -> Position:
    for move in moves:
        if not move.is_on(board):
            reason = f"{move} is off the {board}"
            if 0 in move.as_list():
                reason += "; rows, columns and labels count from 1"
                reason += ", unless --alphabet gives other labels" * (move.label == 0)
            elif is_default:
                reason += "; moves show no size, so give -n and -k"
            raise BadInput(reason)
    for cell, count in Counter(move.cell for move in moves).items():
        if count > 1:
            raise BadInput(f"{cell_name(cell)} is set twice")
    return Position(board, moves)


def _breaks_only_boxes(given: Labels) -> bool:
    """Every entry of a batch is asked this, so the boxes are tried first, with no moves made."""
    board, labels = given.board, given.labels
    if board.dimensions > 2:
        return False
    clues = list(filter(None, labels))
    if len(set(map(add, compress(_first_slots(board.n, board.k), labels), clues))) == len(clues):
        return False
    return Labels(evolve(board, n=1, k=board.side), labels).position.clash() is None


@lru_cache(maxsize=8)
def _first_slots(n: int, k: int) -> list[int]:
    """For each cell, a number that a label turns into one for that label in the cell's box."""
    return [box * n * k for box in boards.box_numbers(n, k)]
