"""Tell the format from the first lines, and hand all the lines to its reader."""

import re
from collections.abc import Iterator, Sequence

from sudoku_verify.reading import json_values, minizinc, moves, pls, sadman, tables
from sudoku_verify.reading.drafts import Fault, Found, Line
from sudoku_verify.reading.solo import KILLER
from sudoku_verify.reading.source import Source, lines_of, patiently, sampled
from sudoku_verify.reading.style import split_comment
from sudoku_verify.reading.values import ReadOptions

_CAGES = re.compile(
    r"""\W*(?:cages?\b\W*(?:$|\d|r\d|sum) | sumocue | \d+x\d+:d?:k:
    | \d+\W*(?:r\d+c\d+[\s,+]*){2,}$ | (?:r\d+c\d+[\s,+]+)+r\d+c\d+\s*[:=]\s*\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_GLIMPSE = 1 << 14
# A frame counts too, since the marks of extra groups can break up every run of cells within it.
_CELLS = re.compile(r"[\d._*|\s,;-]{7}|^\+(?:-{3,}\+)+$")


def drafts_of(source: Source, options: ReadOptions) -> Iterator[Found]:
    try:
        sample, lines = sampled(lines_of(source))
        match _format(sample, options):
            case "json":
                yield from patiently(json_values.drafts(lines, options))
            case "dzn":
                yield from minizinc.drafts(lines)
            case "sdk":
                yield from sadman.drafts(lines, options)
            case "pls":
                yield from patiently(pls.drafts(lines))
            case "moves":
                yield from patiently(moves.drafts(lines))
            case _:
                yield from tables.drafts(lines, options)
    except Fault as fault:
        yield fault


def _format(sample: Sequence[Line], options: ReadOptions) -> str | None:
    """None stands for the formats that are told apart line by line."""
    lines = [Line(number, split_comment(text[:_GLIMPSE])[0].strip()) for number, text in sample]
    texts = [line.text for line in lines if line.text]
    found: str | None
    if options.format in (None, "moves", "grid") and json_values.is_json(sample, texts, options):
        found = "json"
    elif options.format not in (None, "regions"):
        found = options.format
    elif any(map(sadman.KNOWN_SECTION.match, texts)):
        found = "sdk"
    elif pls.is_pls(texts):
        found = "pls"
    elif minizinc.OPENING.search("\n".join(texts)):
        found = "dzn"
    else:
        first = next((t for t in texts if _starts_moves(t) or _CELLS.search(t)), "")
        found = "moves" if _starts_moves(first) else None
    if options.state and found != "sdk":
        raise Fault(1, sadman.NO_STATE)
    for number, text in lines if found != "json" else ():
        if _CAGES.match(text):
            raise Fault(number, KILLER)
        if text.endswith("(part of the board)"):
            raise Fault(number, "this drawing shows only part of a board; give its moves instead")
    return found


def _starts_moves(text: str) -> bool:
    text = text.lstrip("\"',;")
    return bool(moves.CELL_NAME.match(text) or moves.MOVE.match(text) or text == moves.EMPTY)
