"""Game IDs of Solo, from Simon Tatham's Portable Puzzle Collection: `PARAMS:GRID[,BLOCKS]`."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

from sudoku_models import BadInput, Board, Move
from sudoku_verify.reading.boards import within_limits
from sudoku_verify.reading.drafts import Cells, Draft, Statement, quoted
from sudoku_verify.reading.frames import regions_within
from sudoku_verify.reading.rule_names import KILLER

_GAME_ID = re.compile(
    r"""(?P<n>\d{1,6}) (?:x(?P<k>\d{1,6}))? (?P<flags>[jxk]*) (?:[rm]d?\d|a|d[a-z])*
    (?: \#(?P<seed>\w+) | :(?P<grid>\w+) (?P<blocks>,[\w,]+)? ) (?!\S)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# With a bare number for PARAMS, it could as well be `7:0030206...` from a numbered list.
_LIKE_A_GAME_ID = re.compile(
    r"""[\s"']* \d+
    ( (x\d+|j)\w*[:\#]\w | [a-z]*\d?[a-z]*(\#\d | :(?!\w*(\d{3}|__|xx))(?=\w*\d)\w*[a-z]) )""",
    re.VERBOSE | re.IGNORECASE,
)
_FORM = "a Solo game ID"


def is_game_id(text: str) -> bool:
    return bool("solo.html#" in text or _LIKE_A_GAME_ID.match(text))


def draft_of(line: int, text: str) -> Draft:
    if "solo.html#" in text:
        text = unquote(text.partition("solo.html#")[2]).rstrip(")>")
    match = _GAME_ID.match(text.strip(" \t\"',;").replace('"', " "))
    if match is None:
        raise BadInput(f"{quoted(text)} is not a Solo game ID such as 2x2:a1d2b3d3a")
    flags = match["flags"].lower()
    if match["seed"]:
        raise BadInput("this is a Solo random seed, not a position; copy Game > Specific instead")
    n = int(match["n"])
    k = int(match["k"] or (1 if "j" in flags else n))
    board = within_limits(Board(n, k, diagonals="x" in flags))
    if "j" in flags:
        if not match["blocks"]:
            raise BadInput("this jigsaw ID lacks its regions, which follow a comma")
        regions = _regions(match["blocks"].split(",")[1].lower(), board.side)
        board = Board.jigsaw(regions, diagonals=board.diagonals)
    elif match["blocks"] and "k" not in flags:
        raise BadInput("this Solo ID has regions after a comma, but no j before the colon")
    beside, _, comment = match.string[match.end() :].replace(".html#", " ").partition("#")
    if any(map(is_game_id, beside.split())):
        raise BadInput("two Solo game IDs share this line")
    stated = re.search(rf"\b[1-9]{{{board.cell_count}}}\b", beside)
    clues, solution = _clues(match["grid"], board), stated and Cells(stated[0])
    rules = (Statement(KILLER, text),) if "k" in flags else ()
    title = comment.strip() or None
    return Draft(line, _FORM, clues, board=board, title=title, solution=solution, rules=rules)


def _clues(grid: str, board: Board) -> tuple[Move, ...]:
    if len(grid) > 6 * board.cell_count:
        raise BadInput(f"this Solo ID has more cells than the {board}")
    moves, index = [], 0
    for token in re.findall("[a-z]|[0-9]{1,9}", grid.lower()):
        if token.isdigit():
            row, column = divmod(index, board.side)
            moves.append(Move.of(row + 1, column + 1, int(token)))
        index += 1 if token.isdigit() else _run_length(token)
    if index != board.cell_count:
        raise BadInput(f"this Solo ID has {index} cells, but the {board} has {board.cell_count}")
    return tuple(moves)


def _run_length(letter: str) -> int:
    return ord(letter) - ord("a") + 1


def _regions(blocks: str, side: int) -> list[list[int]]:
    if not re.fullmatch("[a-z_]+", blocks):
        raise BadInput(f"the regions of a Solo ID are letters and _, not {quoted(blocks)}")
    edges = side * (side - 1)
    walls = list(islice(_walls(blocks), 2 * edges + 2))
    if len(walls) != 2 * edges + 1 or not walls[-1]:
        raise BadInput(f"the regions of this Solo ID do not fit the {side}x{side} board")
    return regions_within(
        side,
        wall_right=lambda row, column: walls[row * (side - 1) + column],
        wall_below=lambda row, column: walls[edges + column * (side - 1) + row],
    )


def _walls(blocks: str) -> Iterator[bool]:
    for symbol in blocks:
        if symbol != "_":
            yield from [False] * min(_run_length(symbol), 25)
        if symbol != "z":
            yield True
