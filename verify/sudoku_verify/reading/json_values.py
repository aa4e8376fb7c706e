"""Find the entries in JSON and JSON Lines, which may be one position or a batch."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.reading.drafts import Fault, Found, Line, Statement, Words
from sudoku_verify.reading.fields import could_be_entry
from sudoku_verify.reading.json_entry import draft_of, grid_keys, is_batch, is_entry, rules_in
from sudoku_verify.reading.json_text import (
    parsed,
)
from sudoku_verify.reading.source import whole
from sudoku_verify.reading.values import ReadOptions

OPENING = re.compile(r"""\s*(\{\s*("|'\w+':|\}|$)|\[\s*([\[\]{"]|$|(-?[\d.]+|null)\s*,(?!\])))""")
_ROWS = re.compile(r"""[\[{\s]*+(?:(?:[^][{}\s,:]+[\s,]+){3}[^][{}\s,]|["'][^"']{4,}["']\s*[],])""")
_COMMENT = re.compile(r"^[ \t]*+[#%/].*", re.MULTILINE)
_LIKE_CELLS = re.compile(r'[\d.]{6}|\[[][{\d]|\[("[^"]*", ){3}|[\w*?-]{36}|\\n')


def is_json(sample: Sequence[Line], texts: Sequence[str], options: ReadOptions) -> bool:
    """Rows in brackets that are not one JSON value, or one a line, are some other code."""
    opened = [text for text in texts if OPENING.match(text)]
    if not opened or (opened[0] != texts[0] and 2 * len(opened) < len(texts)):
        return False
    text = "\n".join(texts)
    above, _, below = text.partition(opened[0])
    if re.search(r"=\s*[\[{(]\s*$", above):
        return False
    if re.search(r"""["']\s*:""", text):
        return not above or opened[0][0] == "{"
    if not _ROWS.match(opened[0] + below) or options.dimensions:
        return True
    nested = (line.text for line in sample if re.match(r'\s*\[\s*[\["].*\]\s*$', line.text))
    is_one_a_line = any(_starts_json(t) and t.count("[") == t.count("]") for t in nested)
    if is_one_a_line and not re.search(r"^\]|=", text, re.MULTILINE):
        return True
    return _starts_json("\n".join(line.text for line in sample))


def _starts_json(text: str) -> bool:
    try:
        json.loads(text[: 1 << 16])
    except json.JSONDecodeError as error:
        return error.pos >= len(text[: 1 << 16].rstrip()) - 4 * (len(text) > 1 << 16)
    except (ValueError, RecursionError):
        pass
    return True


def prose_in(text: str) -> str:
    return text if _COMMENT.match(text) or not re.search(r'[][{}]|":|^\s*"', text) else ""


def drafts(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    header: tuple[Statement, ...] | None = None
    for line, value in _values(lines):
        if isinstance(value, Fault | Words):
            yield value
            continue
        try:
            if header is None and (header := _header_rules(value)):
                continue
            yield from (_found(line, *entry, options) for entry in _entries(value, header))
        except RecursionError:
            yield Fault(line, "this JSON is nested too deeply")


def _header_rules(value: Any) -> tuple[Statement, ...]:
    """The first of JSON Lines may hold nothing like a position, and give the rules for all."""
    is_bare = isinstance(value, dict) and not is_entry(value)
    return rules_in(value) if is_bare and not _LIKE_CELLS.search(json.dumps(value)) else ()


def _found(line: int, value: Any, outer: tuple[Statement, ...], options: ReadOptions) -> Found:
    try:
        draft = draft_of(line, value, options)
    except BadInput as error:
        return Fault(line, str(error))
    return evolve(draft, rules=(*outer, *draft.rules)) if outer else draft


def _values(lines: Iterable[Line]) -> Iterator[tuple[int, Any]]:
    """One value a line, unless the first value spreads over several."""
    every = iter(lines)
    lines = (line for line in every if line.text.lstrip()[:1] not in "#%/")
    head: list[Line] = []
    for line in lines:
        if re.search(r'[][{}]|":', line.text) or could_be_entry(line.text):
            head = [line, *islice(lines, 1)]
            break
        yield line.number, Words(line, line.text)
    if len(head) == 2 and _spreads(head[0].text, head[1].text):
        first, second = head
        # Every line keeps its place, so that an error names the right one.
        below = "\n".join([text for _, text in whole(chain([second], every))])
        text = first.text + "\n" * (second.number - first.number) + _COMMENT.sub("", below)
        yield first.number, parsed(first.number, text.rstrip())
        return
    in_certificate = False
    for line in chain(head, lines):
        if in_certificate and '"claim"' not in line.text and '"format"' not in line.text:
            continue
        value = parsed(*line)
        if not isinstance(value, Fault):
            in_certificate = isinstance(value, dict) and value.keys() == {"format", "claim"}
        yield line.number, value


def _entries(
    value: Any, rules: tuple[Statement, ...], depth: int = 3
) -> list[tuple[Any, tuple[Statement, ...]]]:
    """A list of objects, of grids or of whole positions is a batch, also under one key.

    Each entry comes with the rules that the objects around it state.
    """
    if isinstance(value, dict) and depth and not is_entry(value):
        inner = [key for key, item in value.items() if isinstance(item, dict) or is_batch(item)]
        inner = [key for key in inner if len(inner) == 1 or _has_entry(key, value[key], depth)]
        if len(inner) == 1:
            rules += rules_in(value, *inner) + rules_in({inner[0]: True})
            return _entries(value[inner[0]], rules, depth - 1)
    return [(item, rules) for item in (value if is_batch(value) else [value])]


def _has_entry(key: str, value: Any, depth: int) -> bool:
    first = _entries(value, (), depth - 1)[0][0]
    return is_entry(first) if isinstance(first, dict) else bool(grid_keys({key: first}))


def _spreads(first: str, second: str) -> bool:
    is_value = second.rstrip()[-1:] in "]}" and second.count("[") == second.count("]")
    is_item = first.rstrip()[-1] in ",[{:" and first[0] + second[0] != "{{"
    is_next = not is_item if second[:2] == '{"' else second[:2] == "[[" and len(first) > 2
    if is_value and is_next:
        return False
    bare = re.sub(r'"(?:[^"\\]|\\.)*+"', "", first)
    return bare.count("[") + bare.count("{") > bare.count("]") + bare.count("}")
