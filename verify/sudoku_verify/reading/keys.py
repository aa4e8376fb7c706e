"""What a key of JSON, or a column of a table, says about the rules with its value."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sudoku_models import BadInput
from sudoku_verify.reading import rule_names as names
from sudoku_verify.reading.drafts import Stance, Statement
from sudoku_verify.reading.groups import group_of
from sudoku_verify.reading.json_text import flat_symbols, is_list_of, whole_number
from sudoku_verify.reading.layouts import is_layout
from sudoku_verify.reading.rule_names import NAME, plain_words
from sudoku_verify.reading.statements import in_rules, in_text

_YES = frozenset(["true", "yes", "y", "on", "1", "1.0", "x", "both", "ja", "oui", "si", "wahr"])
_NO = frozenset(["false", "no", "n", "off", "0", "0.0", "nein", "non", "falsch", "faux"])
_NOTHING = frozenset(["", "null", "none", "nan", "n/a", "na", "-"])
_OFF = _NO | _NOTHING | {"[]", "{}"}
_AFFIXES = re.compile(r"^(?:is|has|use|with|enable) | (?:enabled|rules?|constraints?|cells)$")
_BOX_SIDE = re.compile(r"(?:box|block|subgrid) ?(?:(height|rows|h)|width|cols|columns|w)")
_NAMING_KEYS = ("name", "type", "kind", "rule", "constraint", "variant", "id")
_SWITCHES = ("enabled", "active", "on")


def in_field(key: str, value: Any, closed: bool = False) -> Iterator[Statement]:
    """In a `closed` field, such as one in a list of rules, an unknown key is a rule too."""
    role, rule = _role(key)
    if role == "metadata" or _text(value) in _NOTHING:
        return
    if role == "regions" or rule == names.JIGSAW:
        yield from _regions(key, value, is_jigsaw=rule is not None)
    elif role == "box" and type(whole_number(value)) is int:
        yield Statement(rule, key, detail=whole_number(value))
    elif role == "rule" and (len(key) > 1 or _text(value) == "true"):
        yield _named_rule(rule, key, value)
    elif role == "denial":
        yield from in_text(key) if _is_on(value) else ()
    elif role in ("rules", "kind"):
        yield from _in_rule_field(key, value, role == "rules")
        if role == "rules" and _lacks_boxes(plain_words(json.dumps(value))):
            yield Statement(names.NO_BOXES, key, Stance.UNCLEAR)
    elif isinstance(value, list) and _are_marked_cells(value):
        yield Statement(None, key)
    elif closed:
        yield from in_rules(key) if _is_on(value) else ()
        yield from _in_value(value)
    else:
        yield from _in_value(value)


@lru_cache(maxsize=256)
def _role(key: str) -> tuple[str, str | None]:
    words = names.HARMLESS.sub("pattern", plain_words(key[:99]))
    if box := _BOX_SIDE.fullmatch(words):
        return "box", names.BOX_HEIGHT if box[1] else names.BOX_WIDTH
    if re.fullmatch(names.RULE_KEY, words):
        return "rules", None
    words = _AFFIXES.sub("", words)
    if words == "groups":
        return "rule", names.GROUPS
    if name := NAME.search(words):
        rule, strength = names.meaning(name)
        if strength != "faint" or name[0] == words:
            return "denial" if re.search(names.NEGATION, words[: name.start()]) else "rule", rule
    roles = {"regions": names.REGION_KEY, "kind": names.KIND_KEY, "metadata": names.METADATA_KEY}
    return next((role for role, keys in roles.items() if re.fullmatch(keys, words)), ""), None


def is_rule_key(key: str) -> bool:
    return _role(key)[0] in ("rule", "rules")


def _lacks_boxes(words: str) -> bool:
    """Whether rules list the rows and the columns, and nothing that could be the boxes."""
    others = re.search("box|block|region|square|subgrid|sudoku|jigsaw", words)
    return "row" in words and "col" in words and not (others or names.CLASSIC.search(words))


def _are_marked_cells(value: list[Any]) -> bool:
    """Lines or areas of cells are part of some rule, whatever their key is called."""
    first = next(iter(value), None)
    cells = first.get("cells") if isinstance(first, dict) else first
    return isinstance(cells, list) and len(cells) > 1 and all(map(_is_cell, cells))


def _is_cell(value: Any) -> bool:
    return (is_list_of(value, int) and len(value) == 2) or bool(re.match(r"r\d+c\d", _text(value)))


def _named_rule(rule: str | None, key: str, value: Any) -> Statement:
    if not _is_on(value):
        return Statement(rule, key, Stance.DENIED)
    if rule == names.GROUPS and isinstance(value, list):
        cells = (item.get("cells") if isinstance(item, dict) else item for item in value)
        try:
            return Statement(rule, key, detail=tuple(map(group_of, cells)))
        except BadInput:
            return Statement(rule, key)
    is_switch = isinstance(value, dict) and value.keys() <= {*_SWITCHES}
    return Statement(
        rule, key, Stance.STATED if is_switch or _text(value) in _YES else Stance.UNCLEAR
    )


def _regions(key: str, value: Any, is_jigsaw: bool) -> Iterator[Statement]:
    """`regions` may also hold a word, such as `standard` or `Europe`, or a count."""
    symbols = flat_symbols(value)
    if is_layout(symbols):
        yield Statement(names.JIGSAW, key, detail=symbols)
    elif not _is_on(value):
        lacks_boxes = _text(value) in _NO and re.search("(?i)box|block", key)
        yield from [Statement(names.NO_BOXES, key)] if lacks_boxes else ()
    elif is_jigsaw or (len(symbols) > 15 and not re.search("[a-z]{3} ", _text(value))):
        yield Statement(names.JIGSAW, key)
    else:
        yield from _in_rule_field(key, value, closed=False)


def _in_rule_field(key: str, value: Any, closed: bool) -> Iterator[Statement]:
    if isinstance(value, str):
        yield from in_rules(value, closed)
    elif isinstance(value, dict):
        yield from _in_rule_object(value, closed)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, list) and _is_on(item):
                yield Statement(None, key)
                return
            yield from _in_rule_field(key, item, closed)


def _in_rule_object(value: dict[str, Any], closed: bool) -> Iterator[Statement]:
    """Either `{"name": "regions", "data": ...}`, or `{"regions": ..., "diagonal": true}`."""
    fields = {key.lower(): item for key, item in value.items()}
    naming = next((key for key in _NAMING_KEYS if isinstance(fields.get(key), str)), None)
    if naming is None:
        for key, item in value.items():
            yield from in_field(key, item, closed)
    elif _is_on(fields):
        name = fields[naming]
        data = [item for item in fields.values() if isinstance(item, list) or item is False]
        data += [item for key, item in fields.items() if key in ("data", "value", "direction")]
        yield from in_field(name, data[0], closed) if data else in_rules(name, closed)


def _in_value(value: Any) -> Iterator[Statement]:
    if isinstance(value, str):
        yield from in_text(value) if names.LETTER.search(value) else ()
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from in_field(key, item)
    elif isinstance(value, list):
        for item in value:
            yield from _in_value(item) if isinstance(item, str | list | dict) else ()


def _is_on(value: Any) -> bool:
    if isinstance(value, dict):
        switches = [item for key, item in value.items() if key.lower() in _SWITCHES]
        return any(map(_is_on, switches or value.values()))
    if isinstance(value, list):
        return any(item == 0 or _is_on(item) for item in value)  # 0 may be a cell or a sum.
    return _text(value) not in _OFF


def _text(value: Any) -> str:
    """A single value in lower case. A list or an object has no such text."""
    if isinstance(value, list | dict):
        return "..."
    return str(value).strip().lower()
