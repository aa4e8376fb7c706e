"""Find the puzzle and its solution in `puzzle:count:solution` or `hash puzzle rating`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse
from math import isqrt

from sudoku_models import BadInput
from sudoku_verify.reading.alphabets import BLANK_TOKEN, FROM_ONE
from sudoku_verify.reading.drafts import quoted
from sudoku_verify.reading.layouts import looks_like_layout

SHORTEST_FIELD = 14  # A 4x4 board has 16 cells, and may have lost some.
SOLUTION = re.compile(
    r"\W*(?:\w+\W+)?(?:solution|solved|answer)\b(?:[^\d\[]{0,20}(?P<number>\d+))?", re.IGNORECASE
)
"""How the title of a solution starts."""
SOLUTION_KEY = re.compile(r"(?:sol|soln|solution|solved|answer)s?[ _-]?(?:grid|board|puzzle)?")
"""The name of a column, a section or a JSON key that holds a solution, in lower case."""
CALL = re.compile(r"(?!.*[\d.]{4}|(?:.*?\d){9})[\w .=]{0,80}[a-z]{2}\w?\(.{0,200}\)\W{0,2}")
"""A line of code that only does something with a grid, such as `print(solve(grid))`."""
ROUNDED = re.compile(r"(\d)[.,](\d+)E\+(\d{2,4})", re.IGNORECASE)
"""A run of digits that a spreadsheet has taken for a number."""

_HODOKU = re.compile(r":\d{4}[^:]*:[^:]*:[^:]{81,}:\s*\d{3}")
_PROSE = re.compile(r"\w{3,5}://\S*|\d{4}-\d\d-\d\d[\w:.+-]{0,22}|([^\W\d_])(?!\1)[^\W\d_]{2,}")
_LIKE_CELLS = re.compile(
    r"""(?=\S{0,99}\d)\S{14}        # a long run of symbols
    | (?:[\d.][^\w.]?){12}         # a shorter one of digits, perhaps broken up
    | (?:(?<!\w)\w\w?\W{1,4}){14}  # cells that stand apart
    | \d\S{0,9}=\d                 # a move""",
    re.VERBOSE,
)
_FIELD = re.compile(r"[^\s:;,|\"'=]+")
_UUID_OR_RATING = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+\.\d+", re.IGNORECASE)
_WORD_OR_TIME = re.compile(r"[a-z]{4}|T\d\d")


def could_be_entry(text: str) -> bool:
    """Whether text that no reader understands may be a damaged position, and so is no title."""
    text = text[:4096]
    if re.search(r"[0-9.]{14}|(?<!\S)(?!\S*://)\S{64}", text):
        return True
    return bool(_LIKE_CELLS.search(_PROSE.sub(" ", text)))


def refuse_rounded(text: str) -> None:
    if ROUNDED.search(text):
        raise BadInput("a spreadsheet has rounded this puzzle to a number; save the column as text")


def puzzle_and_solution(text: str) -> tuple[str | None, str | None]:
    """The longest field with blanks, or else the longest; and a full one like it, if any."""
    refuse_rounded(text)
    if _HODOKU.match(text):
        raise BadInput("this HoDoKu line removes candidates (pencil marks); give the clues alone")
    fields: list[str] = _FIELD.findall(text)
    long = [field for field in fields if len(field) >= SHORTEST_FIELD]
    is_row_by_row = all(len(field) == len(fields) for field in fields)
    if len(fields) < 2 or not long or is_row_by_row:
        return None, None
    # A puzzle that was cut short, or has strange blanks, must not lose to the solution beside it.
    with_blanks = [field for field in long if _has_blanks(field) and not looks_like_layout(field)]
    puzzle = max(with_blanks or long, key=lambda field: (len(field), _commonest(field, 1)))
    for other in with_blanks:
        if other != puzzle and (len(other) == len(puzzle) or ".." in other):
            raise BadInput(f"two positions share this line: {quoted(puzzle)} and {quoted(other)}")
    like = (f for f in long if f != puzzle and len(puzzle) <= 2 * len(f) <= 3 * len(puzzle))
    full = filterfalse(looks_like_layout, like)
    side = isqrt(len(puzzle))
    return puzzle, next((f for f in full if 16 * _commonest(f, side) >= 15 * len(f)), None)


def layout_in(text: str, puzzle: Sequence[str]) -> str | None:
    """The first other field that is a region map for this puzzle."""
    fields = (field for field in _FIELD.findall(text) if len(field) == len(puzzle))
    return next((field for field in fields if field != puzzle and looks_like_layout(field)), None)


def solution_in(text: str, clues: Sequence[str]) -> str | None:
    """The first field that `completes` the clues."""
    return next((field for field in _FIELD.findall(text) if completes(field, clues)), None)


def completes(answer: Sequence[str], clues: Sequence[str]) -> bool:
    """A full grid that keeps most of the clues is meant for their solution, right or wrong."""
    if len(answer) != len(clues) or gaps_in(answer) or looks_like_layout(answer):
        return False
    blanks = _blanks(clues)
    kept = [a.upper() == b.upper() for a, b in zip(clues, answer, strict=True) if a not in blanks]
    return bool(blanks) and (all(kept) or 2 * sum(kept) > len(kept) + 2)


def gaps_in(symbols: Sequence[str]) -> int:
    """How many cells are blank, or more than two rows' worth if they plainly are."""
    if (dots_or_zeros := max(map(symbols.count, ".0"))) > 2 * isqrt(len(symbols)):
        return dots_or_zeros
    return sum(_blanks(symbols).values())


def _blanks(symbols: Sequence[str]) -> dict[str, int]:
    """Each blank, with its count. 0 and x are labels if a large grid has as few as of a label."""
    side = isqrt(len(symbols))
    return {
        symbol: count
        for symbol, count in Counter(symbols).items()
        if count > 2 * side
        or (
            (BLANK_TOKEN.fullmatch(symbol) or re.fullmatch(r"0+([.,]0+)?", symbol))
            and not (symbol in ("0", "x", "X") and side > 9 and count <= side + 1)
        )
    }


def _commonest(field: str, symbols: int) -> int:
    """How much of the field its commonest symbols make up. A hash has more kinds than a grid."""
    return sum(count for _, count in Counter(field).most_common(symbols))


def _has_blanks(field: str) -> bool:
    if _UUID_OR_RATING.fullmatch(field):
        return False
    side, zeroed = isqrt(len(field)), field.lower().replace("x", "0")
    if zeroed.isdigit():  # A short one with large digits is some serial number.
        return "0" in zeroed and (len(field) > len(FROM_ONE) or int(max(zeroed)) <= side + 1)
    if side > 9:  # More zeros than one label could account for are blanks.
        return zeroed.count("0") > side or not set(field).isdisjoint("._*?-")
    return not set(field).isdisjoint("._*?-") and not _WORD_OR_TIME.search(field)
