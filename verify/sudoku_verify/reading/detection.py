"""Tell the format from the first lines, and hand all the lines to its reader."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from sudoku_verify.reading import (
    drawings,
    json_values,
    minizinc,
    moves,
    opensudoku,
    pls,
    sadman,
    tables,
)
from sudoku_verify.reading.columns import with_fields_joined
from sudoku_verify.reading.drafts import Fault, Found, Line, Statement
from sudoku_verify.reading.margins import with_stated_rules
from sudoku_verify.reading.rule_names import KILLER
from sudoku_verify.reading.ruling import refusal
from sudoku_verify.reading.source import Source, lines_of, patiently, sampled
from sudoku_verify.reading.style import split_comment
from sudoku_verify.reading.values import ReadOptions

Reader = Callable[[Iterable[Line], ReadOptions], Iterator[Found]]

_CAGES = re.compile(
    r"""\W*(?:sumocue | \d+x\d+:d?:k:
    | \d+\W*(?:r\d+c\d+[\s,+]*){2,}$ | (?:r\d+c\d+[\s,+]+)+r\d+c\d+\s*[:=]\s*\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_READERS: dict[str, tuple[Reader, Callable[[str], str]]] = {
    "json": (json_values.drafts, json_values.prose_in),
    "dzn": (minizinc.drafts, str),
    "sdk": (sadman.drafts, sadman.prose_in),
    "pls": (pls.drafts, str),
    "moves": (moves.drafts, str),
}
"""Each format's reader, and the part of a line that it does not search for rules itself."""

_GLIMPSE = 1 << 14
_CELLS = re.compile(r"[\d._*|\s,;-]{7}")


def drafts_of(source: Source, options: ReadOptions) -> Iterator[Found]:
    try:
        sample, lines = sampled(lines_of(source))
        yield from _drafts(_format(sample, options), lines, options)
    except Fault as fault:
        yield fault


def _drafts(name: str | None, lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    if name == "opensudoku":
        return opensudoku.drafts(lines, options.state)
    if name in _READERS:
        read, prose_in = _READERS[name]
        return with_stated_rules(lambda noted: patiently(read(noted, options)), lines, prose_in)
    return with_stated_rules(partial(tables.drafts, options=options), with_fields_joined(lines))


def _format(sample: Sequence[Line], options: ReadOptions) -> str | None:
    """None stands for the formats that are told apart line by line."""
    lines = [Line(number, split_comment(text[:_GLIMPSE])[0].strip()) for number, text in sample]
    texts = [line.text for line in lines if line.text]
    found: str | None
    if options.format in (None, "moves", "grid") and json_values.is_json(sample, texts, options):
        found = "json"
    elif options.format not in (None, "regions"):
        found = options.format
    elif any(map(opensudoku.OPENING.search, texts)):
        found = "opensudoku"
    elif any(map(sadman.KNOWN_SECTION.match, texts)):
        found = "sdk"
    elif pls.is_pls(texts):
        found = "pls"
    elif minizinc.OPENING.search("\n".join(texts)):
        found = "dzn"
    elif any(map(drawings.ROW.fullmatch, texts)):
        found = None
    else:
        first = next((t for t in texts if _starts_moves(t) or _CELLS.search(t)), "")
        found = "moves" if _starts_moves(first) else None
    if options.state and found not in ("sdk", "opensudoku"):
        raise Fault(1, sadman.NO_STATE)
    for number, text in lines if found != "json" and not options.plain else ():
        if _CAGES.match(text):
            raise Fault(number, refusal(Statement(KILLER, text)))
    return found


def _starts_moves(text: str) -> bool:
    text = text.lstrip("\"',;")
    return bool(moves.CELL_NAME.match(text) or moves.MOVE.match(text) or text == moves.EMPTY)
