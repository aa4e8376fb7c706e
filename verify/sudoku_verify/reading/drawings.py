"""What our own drawing of a board says beside its cells, in its marks and in the notes below."""

import re
from collections.abc import Iterator

from sudoku_models import BadInput
from sudoku_models.variants import VARIANTS
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.reading import rule_names as names
from sudoku_verify.reading.alphabets import CANDIDATES
from sudoku_verify.reading.drafts import Statement

ROW = re.compile(r"\s*(?:r\d+|\([\d,]+\*\)) +\|.*\|\s*")
FRAME = re.compile(r"\s*[+|].*[+|]\s*")
NOTE = re.compile(r"(?!.*(?:\||[\d.]{8}|\d=)).*(?:[a-z]{2}|r\d+c\d|\(\d+,\d|^\s*[\w-]+\.\s*$).*")
"""A line of the notes, wherever their sentences were broken."""
GROUP_NOTE = re.compile(r"r\d+c\d+|\(\d+,\d|^(?!.*[a-z]{3})")
HEADLINE = re.compile(rf"(?:{'|'.join(Verdict).upper()}) \([a-z]|UNKNOWN: ")
"""How a report starts. Its prose names rules that it does not state."""

_KEY = re.compile(
    r"""(?P<name>[A-Z][a-z-]+(?:\ groups)?)\ \(drawn\ with\ [\\/:~\ ]+\):[^.]*\.
    | Group\ \d+\ is\ (?P<cells>[^.]*)\.
    | Labels,\ in\ order:\ (?P<labels>[\w-]+)\.
    | Marked:[^.]*\.""",
    re.VERBOSE,
)


def in_row(text: str) -> Iterator[Statement]:
    cells = text.partition("|")[2]
    if re.search(r"(?<![\w.])[+=x?][0-9A-Z]", cells):
        raise BadInput(CANDIDATES)
    if marked := re.search(r"([\\/])[\w.]+[\\/:~]", cells):
        yield Statement(names.DIAGONALS, marked[0])
    if marked := re.search(r"[\\/:~][\w.]+[:~]", cells):
        yield Statement(names.SOME_GROUPS, marked[0])


def in_notes(text: str) -> tuple[list[Statement], str | None, str]:
    """The rules in a paragraph of notes, the alphabet if it gives one, and its other words."""
    if "(part of the board)" in text:
        raise BadInput("this drawing shows only part of a board; give its moves instead")
    statements, groups, alphabet = [], [], None
    for key in _KEY.finditer(text):
        alphabet = key["labels"] or alphabet
        if key["name"]:
            rule = key["name"].lower()
            is_known = rule in (*VARIANTS, names.DIAGONALS, names.GROUPS)
            statements.append(Statement(rule if is_known else None, key["name"]))
        elif key["cells"]:
            cells = re.findall(r"r\d+c\d+|\([\d,]+\)", key["cells"])
            groups.append(tuple(tuple(map(int, re.findall(r"\d{1,9}", cell))) for cell in cells))
    if groups:
        statements.append(Statement(names.GROUPS, "Group", detail=tuple(groups)))
    return statements, alphabet, _KEY.sub(" ", text)
