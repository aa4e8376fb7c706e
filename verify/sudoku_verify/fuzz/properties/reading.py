"""The readers against writers that share no code with them."""

import json
from collections.abc import Callable
from string import ascii_uppercase

from hypothesis import strategies as st

from sudoku_models import BadInput, Move, Position
from sudoku_verify.evidence.certificates import board_fields, move_lists
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.reading.positions import read_position, read_positions
from sudoku_verify.reading.values import Reading, ReadOptions


def _rows(position: Position, blank: str, between: str, alphabet: str = "") -> list[str]:
    def symbol(label: int) -> str:
        return blank if not label else alphabet[label - 1] if alphabet else str(label)

    return [between.join(map(symbol, row)) for row in position.rows()]


def _given(move: Move) -> str:
    return f"~R{_DIGITS_FIRST[move.row - 1]}C{_DIGITS_FIRST[move.column - 1]}_{move.label}"


_DIGITS_FIRST = "123456789" + ascii_uppercase
_WRITERS: dict[str, Callable[[Position], str]] = {
    "line": lambda p: "".join(_rows(p, ".", "", _DIGITS_FIRST)),
    "fields": lambda p: "0a1b2c3d4e5f " + "".join(_rows(p, "_", "", _DIGITS_FIRST)) + " 7.2 # a",
    "grid": lambda p: "Grid 01\n" + "\n".join(_rows(p, ".", "", _DIGITS_FIRST)),
    "dashes": lambda p: "\n".join(_rows(p, "-", " ")),
    "letters": lambda p: "\n".join(_rows(p, ".", " ", ascii_uppercase.lower())),
    "numbers": lambda p: "\n".join(_rows(p, "-1", " ")),
    "csv": lambda p: "\n".join(_rows(p, "", ",")),
    "tsv": lambda p: "\r\n".join(_rows(p, "", "\t")),
    "sdk": lambda p: "#A\n[Puzzle]\n" + "\n".join(_rows(p, ".", "", _DIGITS_FIRST)),
    "dzn": lambda p: "x = array2d(1..n, 1..n, [" + ", % a row\n".join(_rows(p, "_", ", ")) + "]);",
    "titled": lambda p: "Rules: standard, no diagonals\n" + "\n".join(_rows(p, ".", " ")),
    "iss": lambda p: f".Shape~{p.board.side}x{p.board.side}." + "".join(map(_given, p)),
    "opensudoku": lambda p: f'<opensudoku><game data="{_WRITERS["line"](p)}"/></opensudoku>',
    "fpuzzles": lambda p: json.dumps(
        {
            "size": p.board.side,
            "grid": [[{"value": x, "given": x > 0} for x in r] for r in p.rows()],
        }
    ),
    "pls": lambda p: "\n".join(
        [f"order {p.board.side}", *(" ".join(str(x - 1) for x in row) for row in p.rows())]
    ),
    "moves": lambda p: str(p) or "(empty)",
    "rows": lambda p: json.dumps(p.rows(), indent=1),
}
_ANY_BOARD = generators.boards(8, kinds=generators.KINDS)


@for_all(
    generators.positions(generators.boards(16, min_side=4), max_moves=40),
    st.sampled_from(sorted(_WRITERS)),
    premise="the position has a clue",
)
def writing_then_reading_is_the_identity(position: Position, writer: str) -> bool:
    board, labels = position.board, {move.label for move in position}
    # With no digit among the clues, nothing shows that A stands for 10.
    hidden = (
        writer in ("line", "fields", "grid", "sdk", "opensudoku") and min(labels, default=0) > 9
    )
    alphabet = _DIGITS_FIRST[: board.side] if hidden else None
    options = ReadOptions(n=board.n, k=board.k, alphabet=alphabet)
    agree(read_position(_WRITERS[writer](position) + "\n", options).position, position, writer)
    return bool(position.moves)


@for_all(generators.positions(_ANY_BOARD), premise="the position has a clue")
def json_reads_back_with_its_board(position: Position) -> bool:
    record = {**board_fields(position.board), "position": move_lists(position)}
    agree(read_position(json.dumps(record)).position, position, "JSON")
    return bool(position.moves)


@st.composite
def _damaged(draw: st.DrawFn) -> str:
    position = draw(generators.positions(generators.boards(9)))
    text = _WRITERS[draw(st.sampled_from(sorted(_WRITERS)))](position)
    start = draw(st.integers(0, len(text)))
    patch = draw(st.text('0149.-*_|+,;:=x#[]{}"()rc \t\n', max_size=4) | st.text(max_size=2))
    return text[:start] + patch + text[start + draw(st.integers(0, 3)) :]


@for_all(_damaged() | st.text(), premise="something was refused")
def any_text_gives_positions_or_a_one_line_reason(text: str) -> bool:
    try:
        # The line break keeps the text from being taken for a file's name.
        found = list(read_positions(text + "\n"))
        reasons = [str(item) for item in found if not isinstance(item, Reading)]
    except BadInput as error:
        reasons = [str(error)]
    agree([reason for reason in reasons if len(reason.splitlines()) != 1], [], "long reasons")
    return bool(reasons)
