"""What `prove` can be asked about: built-in strategies, whole families, and files."""

import os
import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TypeGuard

import z3
from attrs import evolve, frozen

from sudoku_models import (
    BadInput,
    Board,
    Complement,
    Mirror,
    Player,
    Position,
    Role,
    Strategy,
)
from sudoku_models.board import has_only_boxes
from sudoku_models.formula_strategy import CellTable, FormulaStrategy, LabelTable
from sudoku_models.python_strategy import PythonStrategy
from sudoku_models.referee import AnyStrategy, RoleStrategy, side_of
from sudoku_models.row_fill import RowFill, next_move
from sudoku_models.strategies import require_strategy
from sudoku_verify.encoding.finite import families
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.encoding.finite.strategies import StrategyTerms, encode_strategy
from sudoku_verify.reading.boards import squarest
from sudoku_verify.reading.strategy_file import read_strategy
from sudoku_verify.runtime.files import FileName

ROW_FILL = "row-fill"
HIGHER_DIMENSIONS = "higher-dimensions"


@frozen
class Family:
    """Many strategies at once. No one of them can be replayed, so a family is never refuted."""

    name: str
    encode: Callable[[BoardTerms], list[StrategyTerms]]
    members: str
    needs_only_boxes: bool = False

    def require_fit(self, board: Board) -> None:
        if self.needs_only_boxes and not has_only_boxes(board):
            raise BadInput(
                f"{self.name} is a claim about boards without diagonals, regions or extra groups:"
                " for this board, put one involution in a strategy file"
            )


Subject = AnyStrategy | Family

ROW_FILL_STRATEGY = PythonStrategy(
    Role.SPOILER, lambda position, game: next_move(position.board, game), name=ROW_FILL
)

_BUILT_IN: tuple[Subject, ...] = (
    ROW_FILL_STRATEGY,
    Mirror(),
    Complement(),
    Family(
        "any-involution",
        families.any_involution,
        "The reply is in the opposite cell, with the label's image under any involution. If N is"
        " odd, the involution fixes exactly one label, which opens in the centre.",
        needs_only_boxes=True,
    ),
    Family(
        "disguised-mirror",
        families.disguised_mirror,
        "The strategy is any safe mirror, conjugated by any symmetry of the board. A mirror is a"
        " symmetry that is its own inverse and keeps the opening, if any, in place.",
    ),
)


def subject_of(strategy: AnyStrategy | RowFill | FileName, board: Board | None) -> Subject:
    if isinstance(strategy, RowFill):
        return ROW_FILL_STRATEGY
    if isinstance(strategy, RoleStrategy):
        return strategy
    if not isinstance(strategy, str | os.PathLike):
        require_strategy(strategy)
        return strategy
    named = {subject.name: subject for subject in _BUILT_IN}
    if isinstance(strategy, str):
        if strategy in named:
            return named[strategy]
        refuse_unknown_name(strategy, [*named, HIGHER_DIMENSIONS])
    return read_strategy(strategy, board)


def file_of(strategy: object) -> str | None:
    """The user's strategy file, if that is what `subject_of` reads."""
    is_file = isinstance(strategy, str | os.PathLike)
    return str(strategy) if is_file and strategy not in [each.name for each in _BUILT_IN] else None


def refuse_unknown_name(word: str, names: Sequence[str]) -> None:
    """A plain word that names no file is more likely a slip for one of these names."""
    if re.fullmatch(r"[\w -]{0,99}", word) and not Path(word).is_file():
        hint = " or ".join(get_close_matches(word, names, n=1)) or ", ".join(names)
        raise BadInput(f"unknown strategy {word!r:.40} (use {hint}, or a TOML file)")


def default_strategy(board: Board | None) -> Strategy:
    """The mirror strategy that suits this board, or else every board."""
    if board is not None and board.side % 2 == 0 and has_only_boxes(board):
        return Mirror()
    return Complement()


def board_for(subject: object, diagonals: bool, dimensions: int) -> Board:
    """The board that a strategy's tables show, with the squarest boxes. Otherwise n is 3."""
    side = None
    if isinstance(subject, FormulaStrategy):
        dimensions = subject.dimensions if dimensions == 2 else dimensions
        if isinstance(subject.label, LabelTable):
            side = len(subject.label.entries)
        elif isinstance(subject.cell, CellTable):
            side = round(len(subject.cell.entries) ** (1 / subject.dimensions))
    usual = Board(diagonals=diagonals, dimensions=dimensions)
    if not side:
        return usual
    if usual.dimensions > 2:
        n = round(side ** (1 / usual.dimensions))
        return evolve(usual, n=n, k=n)
    return evolve(squarest(side), diagonals=diagonals)


def is_arbitrary_reply(subject: Subject) -> TypeGuard[Strategy]:
    """If so it could keep state, which no table of its replies would show."""
    is_known = type(subject) in (Family, Mirror, Complement, FormulaStrategy)
    return not (is_known or isinstance(subject, RoleStrategy))


def cases_of(subject: Strategy | Family, board: BoardTerms) -> list[StrategyTerms]:
    return subject.encode(board) if isinstance(subject, Family) else encode_strategy(subject, board)


def cases_from(start: Position, subject: Strategy | Family) -> list[StrategyTerms]:
    """The cases that apply to one board. An opening that the start holds has been made."""
    every = cases_of(subject, BoardTerms.of(start.board))
    cases = [case for case in every if not z3.is_false(z3.simplify(case.condition))]
    if start.moves and not isinstance(subject, Family) and side_of(subject, start) is Player.SECOND:
        return [evolve(cases[0], case="", opening=None)]
    return [evolve(cases[0], case="")] if len(cases) == 1 else cases


def player_of(cases: Sequence[StrategyTerms]) -> str:
    players = [Player.SECOND if case.opening is None else Player.FIRST for case in cases]
    if len(set(players)) == 1:
        return players[0]
    return ", ".join(
        f"{player} if {case.case}" for player, case in zip(players, cases, strict=True)
    )
