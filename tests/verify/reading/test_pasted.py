"""Grids as they are pasted from code, terminals and documents."""

import json

import pytest

from sudoku_models import BadInput, Board, Position
from sudoku_verify import read_positions
from tests.verify.reading.samples import (
    ANSWER,
    GRID,
    LINE,
    NINE,
    at,
    framed,
    outcomes,
    puzzle,
    read,
    rows_of,
    solved,
    text_of,
)


def each(row, blank="0", between=", ", join="\n", position=NINE):
    return join.join(row.replace("@", cells) for cells in rows_of(position, blank, between))


def named(row, names, blank=".", between=" "):
    rows = zip(names, rows_of(NINE, blank, between), strict=True)
    return "\n".join(row.replace("#", name).replace("@", cells) for name, cells in rows)


RULE = "+-------+-------+-------+"
CELL_RULE = "\n" + "+---" * 9 + "+\n"
COUNT = "123456789"
MARKDOWN = each("| @ |", " ", " | ").split("\n")
NUMBERED = f"| {' | '.join(COUNT)} |"

PASTED = {
    "python": "board = [\n" + each("    [@],  # a row") + "\n]\nprint(board)",
    "python on a line": "grid = " + str(NINE.rows()),
    "tuples": str(tuple(map(tuple, NINE.rows()))),
    "trailing comma": "[\n" + each("[@],") + "\n]",
    "none": "[" + each("[@]", "None", join=",\n ") + "]",
    "characters": str([list(row) for row in rows_of(NINE)]),
    "empty strings": str([[str(x or "") for x in row] for row in NINE.rows()]),
    "strings": "rows = [\n" + each("  '@',", ".", "") + "\n]",
    "strings on a line": str(rows_of(NINE)),
    "strings with spaces": "char *g[] = {" + each('"@"', " ", "", ",\n") + "};",
    "joined strings": "String s = " + each('"@"', ".", "", " +\n") + ";",
    "long string": 'grid = """\n' + GRID + '"""',
    "dictionary": str({"board": NINE.rows(), "solved": False}),
    "printed rows": each("[@]"),
    "flat list": "g = [" + each("@", join=",\n") + "]",
    "prompt": ">>> grid\narray([" + each("[@]", join=",\n       ") + "], dtype=int8)",
    "numpy": "[" + each("[@]", between=" ", join="\n ") + "]",
    "numpy floats": "[" + each("[@.]", between=". ", join="\n ") + "]",
    "pandas": "   0  1  2  3  4  5  6  7  8\n" + named("#  @", "012345678", "NaN", "  "),
    "c": "int g[9][9] = {\n" + each("  {@}, /* row */") + "\n};",
    "java": "int[][] g = new int[][] {\n" + each("  new int[] {@},") + "\n};",
    "rust": "let g: [[u8; 9]; 9] = [\n" + each("  [@],") + "\n];",
    "rust vectors": "vec![" + each("vec![@]", join=", ") + "]",
    "node": "[\n" + each("  [\n    @\n  ],").replace(", 0, ", ", 0,\n") + "\n]",
    "matlab": "A = [" + each("@", between=" ", join=";\n") + "];",
    "matlab on a line": "[" + each("@", between=" ", join="; ") + "]",
    "lisp": "'(" + each("(@)", "nil", " ") + ")",
    "mathematica": "{" + each("{@}", join=", ") + "}",
    "r": "     [,1] [,2] [,3]\n" + named("[#,]    @", COUNT, "NA", "   "),
    "yaml": "grid:\n" + each("  - [@]"),
    "quotation": each("> @", ".", " "),
    "markdown": "\n".join([MARKDOWN[0], "|:-:" * 9 + "|", *MARKDOWN[1:]]),
    "markdown, blank head": "\n".join(["|   " * 9 + "|", "|---" * 9 + "|", *MARKDOWN]),
    "markdown, numbered": "\n".join([NUMBERED, "| --- " * 9 + "|", *MARKDOWN]),
    "markdown, named": f"|   {NUMBERED}\n{'|---' * 10}|\n"
    + named("| **#** | @ |", "ABCDEFGHI", "", " | "),
    "markdown, tight": "|" * 10 + "\n" + "|-" * 9 + "|\n" + each("|@|", "", "|"),
    "latex": "\\begin{tabular}{|c|c|}\\hline\n"
    + each("@ \\\\ \\hline", "", " & ")
    + "\n\\end{tabular}",
    "latex matrix": "$\\begin{pmatrix}" + each("@", "\\cdot", "&", "\\\\") + "\\end{pmatrix}$",
    "latex sudoku": "\\begin{sudoku}\n" + each("|@|.", " ", "|") + "\n\\end{sudoku}",
    "html": "<table>\n" + each("<tr><td>@</td></tr>", "", "</td><td>") + "\n</table>",
    "html, a line a cell": each("<tr>\n  <td>@</td>\n</tr>", "", "</td>\n  <td>"),
    "html, preformatted": "<pre>" + each("@", ".", " ", "<br>\n") + "</pre>",
    "forum": "[code]" + each("@", ".", " ") + "[/code]",
    "ocaml": "let g = [|\n" + each("  [|@|];", between="; ") + "\n|]",
    "lisp array": "#2A(" + each("(@)", between=" ") + ")",
    "numbered list": named("#. @", COUNT),
    "rounded frame": ".-------.-------.-------.\n" + framed(NINE, rule=RULE, edge="| ")[26:],
    "slip in a rule": framed(NINE, rule=RULE, edge="| ").replace("--", "-7", 1),
    "commas in a field": f'id,puzzle\n1,"{",".join(LINE)}"',
    "spaces in a frame": framed(NINE, " ", RULE, edge="| "),
    "spaces, no edge": "\n".join(map(str.rstrip, framed(NINE, " ").split("\n"))),
    "spaces, tight": "+---+\n"
    + "\n".join(f"|{r[:3]}|{r[3:6]}|{r[6:]}|" for r in rows_of(NINE, " ")),
    "spaces in box drawing": framed(NINE, " ", "╠═══════╬═══════╬═══════╣", " ║ ", "║ "),
    "a box for each cell": CELL_RULE + CELL_RULE.join(MARKDOWN) + CELL_RULE,
    "a box for each cell, numbered": CELL_RULE.join(["", NUMBERED, *MARKDOWN, ""]),
    "headings": "  1 2 3 4 5 6 7 8 9\n" + named("# @", "ABCDEFGHJ"),
    "headings the other way": "  a b c d e f g h i\n" + named("# @", COUNT),
    "headings on a frame": f"    1 2 3   4 5 6   7 8 9\n{RULE}\n"
    + "\n".join(
        f"{name} | {row[:5]} | {row[6:11]} | {row[12:]} |" + f"\n{RULE}" * (name in "CFI")
        for name, row in zip("ABCDEFGHI", rows_of(NINE, ".", " "), strict=True)
    ),
    "row names": named("Row #: @", COUNT),
    "question marks": text_of(NINE, "?"),
    "sheet with NaN": text_of(NINE, "NaN", ","),
    "any key": json.dumps({"level": "easy", "Cells": NINE.rows()}),
    "nested key": json.dumps({"data": {"grids": [{"value": NINE.rows()}]}}, indent=1),
    "list of one grid": json.dumps([NINE.rows()]),
    "note over lines": f'id,note,puzzle\n1,"a, ""b""\n\n3,c",{LINE}\n',
    "grid in a field": f'id,puzzle\n1,"{GRID}"\n',
    "dzn, late bracket": "x =\n[|" + each("@", join="\n|") + "|];",
    "dzn, % in a comment": "/* 50% */ x = [|" + each("@", join="\n|") + "|];",
    "dzn, indexed": f"x = [| {': '.join(COUNT)}:\n" + named("| #: @", COUNT, "0", ", ") + "|];",
}


@pytest.mark.parametrize("name", PASTED)
def test_the_wrapping_comes_off(name):
    assert outcomes(PASTED[name] + "\n") == [NINE]


@pytest.mark.parametrize(("n", "k"), [(2, 2), (3, 2), (2, 4)])
def test_a_frame_with_spaces_shows_its_boxes(n, k):
    assert read(framed(puzzle(n, k), " ", RULE, edge="| ")).position == puzzle(n, k)


@pytest.mark.parametrize(
    "link",
    [
        "https://puzz.link/p?sudoku/4/4/1g2r4",
        "pzv.jp/p.html?sudoku/4/4/1g2r4",
        "https://example.org/puzzles/js/solo.html#2x2:1a2l4",
        "https://example.org/puzzles/js/solo.html#2x2%3A1a2l4",
    ],
)
def test_a_link_is_read_as_text(link):
    assert read(link).position == at(Board(2), (1, 1, 1), (1, 3, 2), (4, 4, 4))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://puzz.link/p?sudoku/4/4/1g2r", "15 cells"),
        ("https://puzz.link/p?sudoku/4/4/1g2r4 " * 2, "share this line"),
        ("https://example.org/solo.html#2x2:1a2l4 " * 2, "share this line"),
        ("2x2:1a2l4 2x2:p", "share this line"),
        ("2x2:1a2l4 1324241331424234", "repeats a label"),
        (f":0000:x:{LINE}:411::", "candidates"),
        ('{"n": 2, "Diagonal": true, "position": []}', "nearly `diagonals`"),
        ('{"n": 2, "group": [[[1, 1]]], "position": []}', "nearly `groups`"),
        (json.dumps({"a": NINE.rows(), "b": NINE.rows()}), "both hold a grid"),
        (text_of(NINE, "~"), "'~' in row 1, column 1"),
        ("oops,,,,,,,,\n" + ",1,,,,,,,\n" * 8, "'oops' in row 1, column 1"),
        (",1,,,,,,,\n" * 8 + "oops,,,,,,,,\n", "'oops' in row 9, column 1"),
        ("r1x1=1\nr2c2=2", "line 1: 'r1x1=1' is not a move"),
        ("x = [| 2: 1, 2 | 1: 2, 1 |];", "do not count up"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_trusted_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_the_last_entry_says_what_was_passed_over():
    first, last = read_positions(f"Monday\n{GRID}\n# a comment\nTuesday\n{GRID}\nBye!\n")
    assert first.notes == ()
    assert last.notes == ("3 lines were passed over as titles or prose: lines 1, 13, 24.",)


def rows(line):
    return [line[i : i + 9] for i in range(0, 81, 9)]


WITH_SOLUTION = {
    "field": lambda answer: f"{LINE}:1:{answer}",
    "field first": lambda answer: f"{answer} {LINE}",
    "column": lambda answer: f"puzzle,rating,solution\n{LINE},3,{answer}",
    "comment": lambda answer: f"{LINE} # {answer}",
    "column of two words": lambda answer: f"Puzzle,Solved Grid\n{LINE},{answer}",
    "named line": lambda answer: f"Puzzle: {LINE}\nSolution: {answer}",
    "titled line": lambda answer: f"Puzzle:\n{LINE}\nSolution:\n{answer}",
    "line under a grid": lambda answer: f"{GRID}Answer = {answer}",
    "grid under a line": lambda answer: "\n".join([LINE, "Solution", *rows(answer)]),
    "section": lambda answer: "\n".join(["[Puzzle]", GRID, "[Solution]", *rows(answer)]),
    "json answer": lambda answer: json.dumps({"puzzle": LINE, "solutions": 1, "answer": answer}),
    "any column": lambda answer: f"puzzle,expected_output\n{LINE},{answer}",
    "any key": lambda answer: json.dumps({"puzzle": LINE, "expected": rows(answer)}),
    "list of one": lambda answer: json.dumps({"puzzle": LINE, "solutions": [rows(answer)]}),
    "spaced string": lambda answer: json.dumps({"puzzle": LINE, "solution": " ".join(answer)}),
    "strings in code": lambda answer: f'puzzle = "{LINE}"\nsolution = "{answer}"',
    "markdown": lambda answer: f"| puzzle | solution |\n|---|---|\n| `{LINE}` | `{answer}` |",
    "next grid": lambda answer: "\n".join([GRID, *rows(answer)]),
    "titled grid": lambda answer: "\n".join([GRID, "Solution:", *rows(answer)]),
    "code": lambda answer: f"puzzle = {rows(LINE)}\nsolution = {rows(answer)}",
    "json": lambda answer: json.dumps({"puzzle": LINE, "solution": answer}),
    "json rows": lambda answer: json.dumps({"board": rows(LINE), "solution": rows(answer)}),
}


@pytest.mark.parametrize("name", WITH_SOLUTION)
@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (ANSWER, None),
        ("2" + ANSWER[1:], "r1c1 and r1c2 both put 2 in row 1"),
        (ANSWER.translate(str.maketrans("12", "21")), "has r1c2=1, but r1c2=2 is given"),
        ("z" + ANSWER[1:], "no label in r1c1"),
    ],
    ids=["right", "repeats", "another", "stray"],
)
def test_a_stated_solution_comes_with_its_puzzle(name, answer, fault):
    text = WITH_SOLUTION[name](answer) + "\n"
    [reading] = read_positions(text)
    assert reading.position == NINE
    if fault is None:
        assert (read(text).solution, reading.why_solution_is_wrong()) == (
            tuple(map(int, ANSWER)),
            None,
        )
    else:
        with pytest.raises(BadInput, match=fault):
            read(text)


def test_a_grid_that_is_called_the_solution_is_one_however_wrong():
    other = Position.from_rows(Board(3), solved(3, 3).rows()[::-1])
    [reading] = read_positions(f"{GRID}Solution\n{text_of(other)}")
    assert "is given" in reading.why_solution_is_wrong()


@pytest.mark.parametrize("number", [f"{ANSWER}.0", f'"{int(ANSWER):,}"', f"1.{ANSWER[1:]}E+80"])
def test_a_spreadsheet_may_write_the_solution_as_a_number(number):
    assert read(f"puzzle,solution\n{LINE},{number}").solution == tuple(map(int, ANSWER))


def test_a_rounded_solution_is_said_to_be_unchecked():
    reading = read(f"puzzle,solution\n{LINE},1.23457E+80")
    assert reading.solution is None
    assert "not checked: a spreadsheet has rounded it" in reading.notes[0]


@pytest.mark.parametrize("before", [LINE + "\n", f"Solution: {ANSWER}\nSolution: "])
def test_a_full_line_is_a_position_unless_it_is_called_a_puzzles_solution(before):
    assert outcomes(before + ANSWER)[1:] == [solved(3, 3)]


@pytest.mark.parametrize("other", [LINE[::-1], "".join(digit * 9 for digit in COUNT)])
@pytest.mark.parametrize("form", ["@ # %", "puzzle,b\n@,%", '{"puzzle": "@", "b": "%"}'])
def test_another_puzzle_or_a_region_map_is_no_solution(form, other):
    assert read(form.replace("@", LINE).replace("%", other)).solution is None


def test_an_html_row_that_is_never_closed_swallows_no_puzzle():
    assert outcomes(f"<tr> opens a row\n{LINE}\n{LINE}") == [NINE, NINE]


def test_a_hash_is_no_solution():
    assert read(f"{'0123456789abcdef' * 4} {LINE}").solution is None
