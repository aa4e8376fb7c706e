"""Strategy files: TOML whose keys are the arguments of `FormulaStrategy`."""

import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path

from sudoku_models import BadInput, Board
from sudoku_models.formula_strategy import BadKey, FormulaStrategy
from sudoku_verify.runtime.files import FileName, read_text

KEYS = ("name", "opening", "row", "col", "cell", "cells", "label")


def read_strategy(path: FileName, board: Board | None = None) -> FormulaStrategy:
    """Read a strategy file. If a board is given, the strategy's tables must fit it."""
    return parse_strategy(read_text(path), board, source=os.fspath(path))


def parse_strategy(
    text: str, board: Board | None = None, *, source: str = "strategy"
) -> FormulaStrategy:
    """Like `read_strategy`, for the text of a file that messages call `source`."""
    try:
        keys = tomllib.loads(text)
    except RecursionError:
        raise BadInput(f"{source}: not valid TOML: lists are nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{source}: not valid TOML: {error}") from None
    for key in keys:
        if key not in KEYS:
            hint = " or ".join(get_close_matches(key, KEYS, n=1)) or ", ".join(KEYS)
            raise BadInput(f"{_spot(source, text, key)}: unknown key {key!r:.40} (use {hint})")
    try:
        strategy = FormulaStrategy(keys.pop("name", Path(source).stem), **keys)
        if board is not None:
            strategy.require_fit(board)
    except BadKey as error:
        raise BadInput(f"{_spot(source, text, error.key)}: {error}") from None
    return strategy


def _spot(source: str, text: str, key: str) -> str:
    """The file, and the line that sets `key`: tomllib keeps no positions."""
    setting = re.compile(rf"""[\s\["']*{re.escape(key)}["'\s]*[=.\]]""")
    lines = (i for i, line in enumerate(text.split("\n"), 1) if setting.match(line))
    return next((f"{source}, line {number}" for number in lines), source)
