"""The constraint strings of Interactive Sudoku Solver: `.Shape~4x4.AntiKnight.~R1C4_3~R4C1_4`."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from urllib.parse import unquote

from sudoku_models import BadInput, Board, Cell, Move
from sudoku_verify.reading import rule_names as names
from sudoku_verify.reading.boards import squarest
from sudoku_verify.reading.drafts import Draft, Line, Statement, quoted
from sudoku_verify.reading.statements import in_rules
from sudoku_verify.reading.style import split_comment

STRING = re.compile(
    r"""(?:^[\s"']*|[?&]q=)
    (\. (?:(?:~|%7E)R\wC\w | [A-Z][a-z]{2}[A-Za-z]*(?:~|%7E) | Or\. | And\.
          | Anti[A-Z][a-z]{3} | NoBoxes | Windoku | DisjointSets | Strict[A-Z] | Global[A-Z])
     [^\s"'&]*)""",
    re.VERBOSE,
)
_CELL = re.compile(r"R([1-9a-g])C([1-9a-g])((?:_\d{1,2})*)", re.IGNORECASE | re.ASCII)
_LONGEST = 1 << 16
_DIAGONALS = {"1": names.ANTIDIAGONAL, "-1": names.MAIN_DIAGONAL}


def with_lines_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """A string may have a constraint on each line. Two lines with clues are two puzzles."""
    runs = groupby(lines, _is_string)
    return chain.from_iterable(_joined(run) if is_string else run for is_string, run in runs)


def _joined(lines: Iterator[Line]) -> Iterator[Line]:
    held = next(lines)
    for line in lines:
        if (".~" in line.text and ".~" in held.text) or len(held.text) > _LONGEST:
            yield held
            held = line
        else:
            held = Line(held.number, split_comment(held.text)[0].strip() + line.text)
    yield held


def _is_string(line: Line) -> bool:
    return STRING.match(line.text) is not None


def draft_of(line: int, found: re.Match[str]) -> Draft:
    string = found[1]
    constraints = [part.split("~") for part in unquote(string).split(".")[1:] if part]
    shapes = {"~".join(arguments) for kind, *arguments in constraints if kind == "Shape"}
    shape = re.fullmatch(r"([1-9]|1[0-6])x\1", " ".join(shapes) or "9x9")
    if shape is None:
        raise BadInput(f"the shape {quoted(' '.join(shapes))} is no square of side 1 to 16")
    board = squarest(int(shape[1]))
    has_boxes = ["NoBoxes"] not in constraints
    moves, rules = [], []
    for kind, *arguments in constraints:
        if kind in ("", "Given"):
            for cell, labels in map(_cell, arguments):
                moves += [Move(cell, labels[0])] if len(labels) == 1 else []
                rules += [Statement(names.CANDIDATES, string)] if len(labels) != 1 else []
        elif kind != "Shape":
            rules += _rules(kind, arguments, board, has_boxes)
    form = "a string of Interactive Sudoku Solver"
    return Draft(line, form, tuple(dict.fromkeys(moves)), board=board, rules=tuple(rules))


def _rules(kind: str, arguments: list[str], board: Board, has_boxes: bool) -> Iterator[Statement]:
    words = "~".join([kind, *arguments])
    if kind == "Diagonal":
        yield Statement(_DIAGONALS.get("".join(arguments)), words)
    elif kind == "AllDifferent":
        group = tuple(cell for cell, _ in map(_cell, arguments))
        yield Statement(names.GROUPS, words, detail=(group,))
    elif kind == "Jigsaw" and arguments and not has_boxes:
        yield Statement(names.JIGSAW, words, detail=arguments[-1])
    elif kind == "Jigsaw" and arguments:  # These regions hold beside the boxes.
        cells = list(zip(board.cells(), arguments[-1], strict=False))
        regions = ([c for c, name in cells if name == each] for each in sorted({*arguments[-1]}))
        groups = tuple(tuple(region) for region in regions if len(region) == board.side)
        yield Statement(names.GROUPS, words, detail=groups or None)
    elif kind in ("Windoku", "DisjointSets") and not has_boxes:
        yield Statement(None, f"{kind} with NoBoxes")
    elif kind == "Windoku" and board.n != board.k:  # Its windows are not ours there.
        yield Statement(None, f"Windoku on {board.side}x{board.side}")
    else:
        named = list(in_rules(kind))
        yield from named if named and not arguments else [*named, Statement(None, words)]


def _cell(text: str) -> tuple[Cell, list[int]]:
    """Rows and columns past 9 are letters, but labels are decimal."""
    found = _CELL.fullmatch(text)
    if found is None:
        raise BadInput(f"{quoted(text)} is not a cell such as R1C2, or a clue such as R1C2_3")
    return (int(found[1], 17), int(found[2], 17)), list(map(int, found[3].split("_")[1:]))
