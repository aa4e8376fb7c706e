"""Links that spell out their puzzle, and the strings in them. Nothing is fetched."""

import re
from urllib.parse import unquote

from sudoku_models import BadInput
from sudoku_verify.reading import fpuzzles, iss, solo
from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.reading.drafts import Cells, Draft, quoted
from sudoku_verify.reading.json_text import parsed
from sudoku_verify.reading.lz_string import unpacked

_PUZZ_LINK = re.compile(r"\?sudoku(?:_edit)?/(?:[a-z]/)?(\d{1,4})/(\d{1,4})/([^\s\"',;)>]*)")
# Packed, JSON that starts with a key starts with N4I. SudokuPad's links name the format first.
_PACKED = re.compile(r"(?:[?&]load=|fpuz(?:zles)?|^\W*)(N4I[\w+/%=-]*)")
_SHORT_LINK = re.compile(r"\W*https?://(?:www\.)?(?:f-puzzles\.com/\?id=|sudokupad\.app/\w)\S*")
_TOKEN = re.compile(r"([g-z])|-([0-9a-f]{2})|([1-9a-f])|(.)")


def draft_of(line: int, text: str) -> Draft | None:
    if solo.is_game_id(text):
        return solo.draft_of(line, text)
    for pattern, read in _READERS.items():
        if link := pattern.search(text):
            if pattern.search(text, link.end()):
                raise BadInput("two links share this line")
            return read(line, link)
    if _SHORT_LINK.fullmatch(text):
        raise BadInput("this link holds no puzzle that can be read, and nothing is fetched")
    return None


def _fpuzzles(line: int, link: re.Match[str]) -> Draft:
    value = parsed(line, unpacked(unquote(link[1])))
    fields = {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
    if not fpuzzles.is_puzzle(fields):
        raise BadInput("this link does not unpack to the JSON of f-puzzles")
    return fpuzzles.draft_of(line, fields)


def _puzz_link(line: int, link: re.Match[str]) -> Draft:
    """A clue is a hex digit, or `-` and two. The letters `g` to `z` are 1 to 20 blanks."""
    columns, rows = int(link[1]), int(link[2])
    cells: list[str] = []
    for blanks, large, small, stray in _TOKEN.findall(link[3][:MAX_CELLS].removesuffix("/")):
        if stray:
            raise BadInput(f"{quoted(stray)} in this link is neither a clue nor a run of blanks")
        cells += "." * (ord(blanks) - ord("f")) if blanks else [str(int(large or small, 16))]
    if columns != rows or len(cells) != rows * rows:
        raise BadInput(f"this link has {len(cells)} cells, which make no {rows}x{columns} Sudoku")
    return Draft(line, "a puzz.link address", Cells(cells, spaced=True))


_READERS = {_PUZZ_LINK: _puzz_link, _PACKED: _fpuzzles, iss.STRING: iss.draft_of}
