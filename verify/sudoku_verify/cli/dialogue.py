"""The conversation of `play`."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import zip_longest

from sudoku_models import BadInput, IllegalMove, Move
from sudoku_models.games import Ending
from sudoku_verify.cli import console
from sudoku_verify.commands.play.match import (
    Match,
    SearchMatch,
    core_of,
    hint,
    played,
    sorted_moves,
    undone,
)
from sudoku_verify.commands.play.opponent import Opponent
from sudoku_verify.commands.play.saving import require_replaceable, save
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.report import Block, Text
from sudoku_verify.render.terminal import blocks_text
from sudoku_verify.render.views.diagnosis import moves_blocks
from sudoku_verify.render.views.explanation import core_blocks
from sudoku_verify.runtime.files import FileName, require_distinct

_HELP = "Type a move, as r1c2=3 or 1 2 3; or hint, moves, undo, save FILE, help or quit."
_MOVE = re.compile(r"[\s(]*r?\d{1,9}(?:[\s,c=)]+\d{1,9}){2,}\s*", re.IGNORECASE | re.ASCII)


def converse(
    opponent: Opponent,
    match: Match,
    autosave: FileName | None,
    inputs: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> None:
    """Play until the person quits or the input ends. `autosave` follows every change.

    `inputs` names the files that must not be saved over, and `notes` say how they were read.
    """
    _say(*map(Text, notes), Text(_introduction(match)), Text(_HELP))
    before = None
    while True:
        if match is not before:
            if autosave is not None:
                save(autosave, opponent, match)
            _say(*_scene(match))
        before = match
        word, _, rest = (line := _ask()).partition(" ")
        try:
            match word.lower():
                case "quit" | "exit" | "q":
                    return
                case "undo":
                    match = undone(match)
                case "hint":
                    _say(Text(match.ending or hint(match)))
                case "moves":
                    _say(*_sorted_moves(match))
                case "save" if rest:
                    require_distinct({"saving": rest.strip()}, inputs)
                    require_replaceable(rest.strip())
                    save(rest.strip(), opponent, match)
                    _say(Text(f"Saved in {rest.strip()}."))
                case _ if _MOVE.fullmatch(line):
                    match = played(match, Move.of(*map(int, re.findall(r"\d+", line))))
                case _:
                    _say(Text(_HELP))
        except BadInput as error:
            _say(Text(f"{error}." if isinstance(error, IllegalMove) else f"Sorry, {error}."))


def _introduction(match: Match) -> str:
    board = match.start.board
    if isinstance(match, SearchMatch):
        method = "row-fill" if match.uses_row_fill else "a short search"
    else:
        method = match.contest.strategy.name
    game, you = match.game, match.you
    order = "" if "turns" not in game.changes() else f", with {game.order}"
    setting = f"T{game.name[1:]} on the {board}{order}"
    if game.ending is Ending.SOLVER_SPOILER:
        sides = f"You are {you.title()}, and {you.other.title()} plays by {method}."
        return f"{setting}. {sides} Solver wants a full board."
    side = f" You are {you.title()}." if order else ""
    rule = f"Whoever has no legal move {'wins' if game.misere else 'loses'}."
    return f"{setting}, against {method}.{side} {rule}"


def _scene(match: Match) -> list[Block]:
    """The board, with the tool's moves since the person's last."""
    first = len(match.line)
    while first and match.game.mover(first - 1) is not match.you:
        first -= 1
    replies = match.line[first:]
    rules = () if isinstance(match, SearchMatch) else match.contest.rules[first:]
    words = [
        f"{move}, by rule {rule}" if rule else str(move)
        for move, rule in zip_longest(replies, rules)
    ]
    caption = f"I play {', then '.join(words)}." if replies else ""
    marks = {move.cell: Mark.NEW for move in replies}
    blocks: list[Block] = [figure_of(match.position, marks, caption, whole=True)]
    if core := core_of(match):
        blocks += core_blocks(core)
    return [*blocks, Text(match.ending or "Your move.")]


def _sorted_moves(match: Match) -> list[Block]:
    result = sorted_moves(match)
    return list(moves_blocks(result)) or [Text(f"No answer: {result.reason}.")]


def _say(*blocks: Block) -> None:
    console.show(blocks_text(blocks, console.width(), console.wants_colour()))


def _ask() -> str:
    if sys.stdin.isatty() and sys.stdout.isatty():
        return _typed()
    console.show("> ")
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        _say(Text(line.strip() or " ", verbatim=True))  # a terminal has echoed it already
    return line.strip() if line else "quit"


def _typed() -> str:
    # Importing readline gives `input` line editing and history. Windows' console has its own.
    with suppress(ImportError):
        import_module("readline")
    try:
        return input("> ").strip()
    except EOFError:
        console.show("\n")
        return "quit"
