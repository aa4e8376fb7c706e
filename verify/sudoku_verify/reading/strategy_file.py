"""Strategy files: TOML that holds either rules, or the arguments of `FormulaStrategy`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sudoku_models import BadInput, Board
from sudoku_models.expansion import require_fit
from sudoku_models.formula_strategy import BadKey, FormulaStrategy
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.reading import rule_file
from sudoku_verify.reading.toml import Places, load_toml
from sudoku_verify.runtime.files import FileName, read_text

KEYS = ("name", "opening", "row", "col", "cell", "cells", "label")


def read_strategy(path: FileName, board: Board | None = None) -> FormulaStrategy | RuleStrategy:
    """Read a strategy file. If a board is given, the strategy must fit it."""
    return parse_strategy(read_text(path), board, source=os.fspath(path))


def parse_strategy(
    text: str, board: Board | None = None, *, source: str = "strategy"
) -> FormulaStrategy | RuleStrategy:
    """Like `read_strategy`, for the text of a file that messages call `source`."""
    keys = {"name": Path(source).stem} | load_toml(text, source)
    places = Places.of(text, source)
    if set(keys) & set(rule_file.KEYS) == {"name"}:
        return _formula_strategy_of(keys, places, board)
    for key in KEYS[1:]:
        if key in keys:
            other = next(other for other in rule_file.KEYS[1:] if other in keys)
            raise BadInput(
                f"{places.spot(key)}: {key} is for a strategy without rules,"
                f" and {other} for one with rules: a file is one or the other"
            )
    strategy = rule_file.rule_strategy_of(keys, places)
    if board is not None:
        require_fit(strategy, board)
    return strategy


def _formula_strategy_of(
    keys: Mapping[str, Any], places: Places, board: Board | None
) -> FormulaStrategy:
    places.require_known(keys, (*KEYS, *rule_file.KEYS[1:]))
    try:
        strategy = FormulaStrategy(**keys)
        if board is not None:
            strategy.require_fit(board)
    except BadKey as error:
        raise BadInput(f"{places.spot(error.key)}: {error}") from None
    return strategy
