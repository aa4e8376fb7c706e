"""Region maps: N² symbols, each used N times."""

from collections import Counter

from sudoku_models import BadInput, Board, Position
from sudoku_verify.reading.alphabets import NUMBER
from sudoku_verify.reading.boards import chosen_board, usual_board
from sudoku_verify.reading.drafts import Cells, Draft, quoted
from sudoku_verify.reading.values import Reading, ReadOptions
from sudoku_verify.words import counted


def layout_reading(draft: Draft, file: str | None, options: ReadOptions) -> Reading:
    """The empty position on the map's board. A jigsaw puzzle gives its regions."""
    drawn = draft.board.regions if draft.board else None
    if isinstance(draft.content, Cells) and not (drawn and "." in draft.content.symbols):
        shown = Board.jigsaw(_regions(draft.content))
    elif drawn:
        shown = Board.jigsaw(drawn)
    else:
        raise BadInput(f"{draft.form} has no region map here")
    board = chosen_board(shown, options)
    how = f"Read as a region map, for the {board}."
    return Reading(Position(board), file, draft.line, draft.title, how)


def _regions(cells: Cells) -> list[list[int]]:
    side = usual_board(len(cells.symbols), 2).side
    names = [_name(symbol) for symbol in cells.symbols]
    sizes = Counter(names)
    if odd := [name for name, size in sizes.items() if size != side]:
        found = ", ".join(f"{quoted(name)} {counted(sizes[name], 'time')}" for name in odd[:3])
        raise BadInput(f"a region map uses each symbol {side} times, but this has {found}")
    number = {name: i for i, name in enumerate(sorted(sizes, key=lambda n: (len(n), n)), 1)}
    return [[number[name] for name in names[i : i + side]] for i in range(0, len(names), side)]


def _name(symbol: str) -> str:
    is_number = NUMBER.fullmatch(symbol)
    return str(int(float(symbol.replace(",", ".")))) if is_number else symbol.upper()
