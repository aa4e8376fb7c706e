"""Links to puzz.link and pzv.jp, which spell out their puzzle. Nothing is fetched."""

import re

from sudoku_models import BadInput
from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.reading.drafts import Cells, Draft, quoted

_LINK = re.compile(r"\?sudoku(?:_edit)?/(?:[a-z]/)?(\d{1,4})/(\d{1,4})/([^\s\"',;)>]*)")
_TOKEN = re.compile(r"([g-z])|-([0-9a-f]{2})|([1-9a-f])|(.)")


def draft_of(line: int, text: str) -> Draft | None:
    """A clue is a hex digit, or `-` and two. The letters `g` to `z` are 1 to 20 blanks."""
    link = _LINK.search(text)
    if link is None:
        return None
    if _LINK.search(text, link.end()):
        raise BadInput("two links share this line")
    columns, rows = int(link[1]), int(link[2])
    cells: list[str] = []
    for blanks, large, small, stray in _TOKEN.findall(link[3][:MAX_CELLS].removesuffix("/")):
        if stray:
            raise BadInput(f"{quoted(stray)} in this link is neither a clue nor a run of blanks")
        cells += "." * (ord(blanks) - ord("f")) if blanks else [str(int(large or small, 16))]
    if columns != rows or len(cells) != rows * rows:
        raise BadInput(f"this link has {len(cells)} cells, which make no {rows}x{columns} Sudoku")
    return Draft(line, "a puzz.link address", Cells(cells, spaced=True))
