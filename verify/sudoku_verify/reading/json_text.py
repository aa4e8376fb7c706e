"""From text to JSON values, within limits, and from those values to plain ones."""

import json
import re
from collections import Counter
from typing import Any

from sudoku_models import BadInput
from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.reading.drafts import Fault, quoted

_PYTHON = {"'": '"', "None": "null", "True": "true", "False": "false"}


def parsed(number: int, text: str) -> Any:
    """The value, or the fault in it."""
    if text.count(",") + text.count("[") > 8 * MAX_CELLS:
        return Fault(number, f"this JSON is too large: the limit is {MAX_CELLS:,} cells")
    if re.match(r"\s*\{\s*'", text):  # A dictionary, as Python prints it.
        text = re.sub(r"'|\b(?:None|True|False)\b", lambda word: _PYTHON[word[0]], text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        reason = f"this is not JSON: {error.msg} (column {error.colno})"
        return Fault(number + error.lineno - 1, reason)
    except BadInput as error:
        return Fault(number, str(error))
    except (ValueError, RecursionError):
        return Fault(number, "this JSON is nested too deeply, or holds a huge number")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadInput(f"the key {quoted(key)} is there twice")
    return fields


def symbol_of(value: Any) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)


def flat_symbols(value: Any) -> list[str]:
    """The cells of a grid in any shape. A long text is a run of symbols, and a short one a cell."""
    if isinstance(value, list):
        return [symbol for item in value for symbol in flat_symbols(item)]
    words = re.findall(r"[^\s,]+", symbol_of(value)) or [""]
    return [symbol for word in words for symbol in (word if len(word) > 3 else [word])]


def whole_number(value: Any) -> Any:
    """Some writers have only floats, and some only text."""
    if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value):
        return int(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)
