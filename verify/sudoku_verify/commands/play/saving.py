"""Saved games: one JSON object, which any command also reads as a position."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs

from sudoku_models import BadInput, Move, Player, Position, Role, Symmetry
from sudoku_models.games import game_for, role_named
from sudoku_verify.commands.play.match import Match
from sudoku_verify.commands.play.opponent import BUILT_IN, Opponent
from sudoku_verify.evidence.certificates import board_fields, board_from_fields, move_lists
from sudoku_verify.runtime.files import FileName, read_text, write_text

FORMAT = 1


def save(name: FileName, opponent: Opponent, match: Match) -> None:
    game, opener = match.game, match.game.mover()
    # A strategy for the Sudoku game fixes the sides, and these two keys have their defaults.
    is_fixed = opponent.strategy is not None and isinstance(opener, Player)
    saved = {
        "format": FORMAT,
        **board_fields(match.start.board),
        "position": move_lists(match.position),
        "line": move_lists(match.line),
        "strategy": opponent.strategy,
        "disguise": opponent.disguise and attrs.asdict(opponent.disguise),
        "you": Role.SOLVER if is_fixed else match.you,
        "first": Role.SOLVER if is_fixed else opener,
        **game.changes(),
    }
    write_text(name, json.dumps(saved) + "\n")


def require_replaceable(name: FileName) -> None:
    """A game may be saved over another, or over an empty file, but over nothing else."""
    if not Path(name).is_file() or not Path(name).stat().st_size:
        return
    with suppress(RecursionError, ValueError):
        saved = json.loads(read_text(name))
        if isinstance(saved, dict) and {"format", "line", "strategy"} <= saved.keys():
            return
    raise BadInput(f"{name} is no saved game, so it is not replaced: name another file")


def load(name: FileName) -> tuple[Opponent, Match]:
    text = read_text(name)
    try:
        return _restored(json.loads(text))
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    except KeyError as missing:
        raise BadInput(f"{name} is no saved game: it lacks {missing}") from None
    except (AttributeError, RecursionError, TypeError, ValueError) as error:
        raise BadInput(f"{name} is no saved game: {error}") from None


def _restored(saved: dict[str, Any]) -> tuple[Opponent, Match]:
    if saved["format"] != FORMAT:
        raise BadInput(f"format {saved['format']!r} is unknown; this version reads {FORMAT}")
    board = board_from_fields(saved)
    moves, line = _moves(saved["position"]), _moves(saved["line"])
    if not set(line) <= set(moves):
        raise BadInput("its line has a move that its position lacks")
    strategy = saved["strategy"]
    if isinstance(strategy, str) and strategy not in BUILT_IN and "=" not in strategy:
        raise BadInput(f"its strategy {strategy!r} is not {', '.join(BUILT_IN)} or a file's text")
    start = Position(board, set(moves) - set(line))
    opponent = Opponent(strategy, saved["disguise"] and Symmetry(**saved["disguise"]))
    you, opener = role_named(saved["you"]), role_named(saved["first"])
    if side := opponent.side(start):
        you = side.other
    turns = saved.get("turns", (opener, opener.other) if isinstance(you, Role) else None)
    game = game_for(you, turns=turns, misere=saved.get("misere", False))
    if isinstance(you, Role) and game.mover() is not opener:
        raise BadInput(f"its turns do not begin with {opener}, whom it names as first")
    return opponent, opponent.match(start, game, you, line)


def _moves(lists: Any) -> list[Move]:
    if not all(numbers and all(type(i) is int for i in numbers) for numbers in lists):
        raise BadInput("a move is a list of whole numbers")
    return [Move.of(*numbers) for numbers in lists]
