"""Moves on an infinite board: a JSON list of them, or a result that holds one under `moves`."""

import json
import re

from sudoku_models import BadInput
from sudoku_models.infinite.board import MAX_DIGITS, InfiniteBoard
from sudoku_verify.reading.source import Source, lines_of, name_of, naming, whole


def read_infinite_moves(source: Source) -> tuple[list[object], InfiniteBoard | None]:
    """The moves in a file, in `-` or in the text itself; and the board, if a result names it.

    It is for the board to say whether each move is well formed.
    """
    where = name_of(source) or "the input"
    with naming(source):
        text = "\n".join(line.text for line in whole(lines_of(source)))
    try:
        value = json.loads(text, parse_float=_decimal)
    except json.JSONDecodeError as error:
        raise BadInput(f"{where}, line {error.lineno}: not a JSON list: {error.msg}") from None
    except ValueError:
        raise BadInput(f"{where}: a number has over {MAX_DIGITS:,} digits") from None
    except RecursionError:
        raise BadInput(f"{where}: the lists are nested too deeply") from None
    moves = value.get("moves") if isinstance(value, dict) else value
    if not isinstance(moves, list):
        raise BadInput(f"{where}: expected a JSON list of moves, such as [[0, 0, 0, 0, 7]]")
    if not isinstance(value, dict) or "naturals" not in value:
        return moves, None
    if not isinstance(value["naturals"], bool):
        raise BadInput(f"{where}: `naturals` is true or false")
    return moves, InfiniteBoard(value.get("n"), value.get("k"), naturals=value["naturals"])


def _decimal(text: str) -> int | float:
    """Some writers have only floats. Going by the text keeps every digit of a long number."""
    whole_number = re.fullmatch(r"(-?\d+)\.0+", text)
    return int(whole_number[1]) if whole_number else float(text)
