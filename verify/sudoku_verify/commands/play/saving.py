"""Saved games: one JSON object, which any command also reads as a position."""

import json
from typing import Any

import attrs

from sudoku_models import BadInput, Move, Position, Role, Symmetry
from sudoku_verify.commands.play.match import Match, SudokuMatch, with_line
from sudoku_verify.commands.play.setting import BUILT_IN, Setting
from sudoku_verify.evidence.certificates import board_fields, board_from_fields, move_lists
from sudoku_verify.runtime.files import FileName, read_text, write_text

FORMAT = 1


def save(name: FileName, setting: Setting, match: Match) -> None:
    saved = {
        "format": FORMAT,
        **board_fields(setting.start.board),
        "position": move_lists(match.position),
        "line": move_lists(match.line),
        "strategy": setting.strategy,
        "disguise": setting.disguise and attrs.asdict(setting.disguise),
        "you": setting.you,
        "first": setting.first,
    }
    write_text(name, json.dumps(saved) + "\n")


def load(name: FileName) -> tuple[Setting, Match]:
    text = read_text(name)
    try:
        return _restored(json.loads(text))
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    except KeyError as missing:
        raise BadInput(f"{name} is no saved game: it lacks {missing}") from None
    except (AttributeError, RecursionError, TypeError, ValueError) as error:
        raise BadInput(f"{name} is no saved game: {error}") from None


def _restored(saved: dict[str, Any]) -> tuple[Setting, Match]:
    if saved["format"] != FORMAT:
        raise BadInput(f"format {saved['format']!r} is unknown; this version reads {FORMAT}")
    board = board_from_fields(saved)
    moves, line = _moves(saved["position"]), _moves(saved["line"])
    if not set(line) <= set(moves):
        raise BadInput("its line has a move that its position lacks")
    strategy = saved["strategy"]
    if isinstance(strategy, str) and strategy not in BUILT_IN and "=" not in strategy:
        raise BadInput(f"its strategy {strategy!r} is not {', '.join(BUILT_IN)} or a file's text")
    setting = Setting(
        start=Position(board, set(moves) - set(line)),
        strategy=strategy,
        disguise=saved["disguise"] and Symmetry(**saved["disguise"]),
        you=Role(saved["you"]),
        first=Role(saved["first"]),
    )
    match = setting.match()
    for move in line:
        match.position.play(move)
        longer = (*match.line, move)
        is_reply = isinstance(match, SudokuMatch) and not match.is_yours
        if is_reply and match.answered().line != longer:
            raise BadInput(f"{move} is not the move that the strategy makes")
        match = with_line(match, longer)
    return setting, match


def _moves(lists: Any) -> list[Move]:
    if not all(numbers and all(type(i) is int for i in numbers) for numbers in lists):
        raise BadInput("a move is a list of whole numbers")
    return [Move.of(*numbers) for numbers in lists]
