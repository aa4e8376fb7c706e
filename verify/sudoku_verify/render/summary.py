"""The rows of a batch or a sweep, as a table in Markdown, CSV or LaTeX."""

import csv
import re
from collections.abc import Iterator, Sequence
from html import escape
from io import StringIO

from sudoku_models import BadInput
from sudoku_verify.render.rows import Row
from sudoku_verify.render.terminal import printable
from sudoku_verify.render.tex import tex

FORMATS = ("md", "csv", "tex")

_CHARACTERS_IN_A_LINE = 84
"""What a page of LaTeX's article class holds in small type."""
_GAP = 3
_LONGEST_WORD = 14

Cells = list[list[str]]
"""The headings, and then a line for each row."""


def summary(rows: Sequence[Row], format: str) -> str:
    if format not in FORMATS:
        raise BadInput(f"a summary's format is one of {', '.join(FORMATS)}, not {format!r:.40}")
    if format == "csv":
        return _csv(_cells(rows, {}))
    # Assumptions are long and shared, so a printed table numbers them and lists them once.
    assumptions = dict.fromkeys(each for row in rows for each in row.assumes)
    marks = {each: f"({number})" for number, each in enumerate(assumptions, 1)}
    notes = [f"{mark} No machine checked this: {each}" for each, mark in marks.items()]
    cells = _without_empty_columns(_cells(rows, marks))
    lines = _markdown(cells, notes) if format == "md" else _latex(cells, notes)
    return "".join(f"{line}\n" for line in lines)


def _cells(rows: Sequence[Row], marks: dict[str, str]) -> Cells:
    asked = dict.fromkeys(heading for row in rows for heading in row.asked)
    found = dict.fromkeys(heading for row in rows for heading in row.found)
    lines = [[*asked, "Verdict", *found, "Evidence", "Assumes", "Reason"]]
    for row in rows:
        line = [
            *(row.asked.get(heading, "") for heading in asked),
            row.verdict,
            *(row.found.get(heading, "") for heading in found),
            row.evidence,
            " ".join(marks.get(each, each) for each in row.assumes),
            row.reason,
        ]
        lines.append([printable(" ".join(cell.split())) for cell in line])
    return lines


def _without_empty_columns(cells: Cells) -> Cells:
    columns = [column for column in zip(*cells, strict=True) if any(column[1:])]
    return [list(line) for line in zip(*columns, strict=True)] or cells


def _csv(cells: Cells) -> str:
    """A spreadsheet runs a cell that starts with one of these signs, unless ' comes first."""
    file = StringIO()
    lines = ([re.sub("^(?=[=+@-])", "'", cell) for cell in line] for line in cells)
    csv.writer(file, lineterminator="\n").writerows(lines)
    return file.getvalue()


def _markdown(cells: Cells, notes: list[str]) -> Iterator[str]:
    def text(words: str) -> str:
        return escape(re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", words), quote=False)

    headings, *lines = cells
    for line in (headings, ["---"] * len(headings), *lines):
        yield f"| {' | '.join(map(text, line))} |"
    for note in notes:
        yield f"\n{text(printable(' '.join(note.split())))}"


def _latex(cells: Cells, notes: list[str]) -> Iterator[str]:
    if _widths(cells):
        cells, notes = _with_common_columns_as_notes(cells, notes)
    widths = _widths(cells)
    shares = (width / (_CHARACTERS_IN_A_LINE + 1) for width in widths)
    wrapping = "".join(rf"p{{\dimexpr {share:.3f}\linewidth-2\tabcolsep}}" for share in shares)

    def row(line: list[str]) -> str:
        texts = map(_wrapped, line, widths) if widths else map(tex, line)
        return " & ".join(texts) + r" \tabularnewline"

    yield r"% Needs \usepackage{booktabs,longtable}."
    yield r"{\footnotesize\setlength{\tabcolsep}{4pt}\renewcommand{\arraystretch}{1.2}"
    yield rf"\begin{{longtable}}{{{wrapping or 'l' * len(cells[0])}}}"
    yield from (r"\toprule", row(cells[0]), r"\midrule\endhead", r"\bottomrule\endfoot")
    yield from map(row, cells[1:])
    yield r"\end{longtable}"
    yield from (rf"\noindent {tex(note)}\par" for note in notes)
    yield "}"


def _with_common_columns_as_notes(cells: Cells, notes: list[str]) -> tuple[Cells, list[str]]:
    """Of what was asked, what is the same in every row can be said once."""
    asked = range(cells[0].index("Verdict"))
    common = [j for j in asked if len({line[j] for line in cells[1:]}) == 1]
    said = [f"{cells[0][j]}: {cells[1][j]}" for j in common]
    rest = [[cell for j, cell in enumerate(line) if j not in common] for line in cells]
    return rest, [*said, *notes]


def _widths(cells: Cells) -> list[int]:
    """The characters that each column gets, or nothing if the table fits without wrapping.

    A column gets room for its longest word, and what is left goes to those with more to say.
    """
    columns = list(zip(*cells, strict=True))
    wanted = [max(map(len, column)) + _GAP for column in columns]
    if sum(wanted) <= _CHARACTERS_IN_A_LINE:
        return []
    words = (max(len(word) for cell in column for word in cell.split()) for column in columns)
    least = [min(longest, _LONGEST_WORD) + _GAP for longest in words]
    more = [(want - need) ** 0.5 for want, need in zip(wanted, least, strict=True)]
    spare = max(0, _CHARACTERS_IN_A_LINE - sum(least)) / (sum(more) or 1)
    squeeze = min(1, _CHARACTERS_IN_A_LINE / sum(least))
    return [int(squeeze * need + spare * extra) for need, extra in zip(least, more, strict=True)]


def _wrapped(cell: str, width: int) -> str:
    """A word that may not fit, such as a path, can break anywhere as a last resort."""

    def word(text: str) -> str:
        fits = len(text) + _GAP <= width
        return tex(text) if fits else r"\nolinebreak[3]".join(map(tex, text))

    # TeX hyphenates no word that starts a paragraph, so an empty space goes first.
    return r"\raggedright\leavevmode\nobreak\hspace{0pt}" + " ".join(map(word, cell.split()))
