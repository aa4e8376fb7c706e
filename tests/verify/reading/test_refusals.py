import json
import re

import pytest

from sudoku_models import BadInput, Board
from sudoku_verify.render.figure import figure_of
from sudoku_verify.render.terminal import figure_lines
from tests.verify.reading.samples import (
    ANSWER,
    GRID,
    LINE,
    NINE,
    at,
    outcomes,
    puzzle,
    read,
    rows_of,
    text_of,
)

SMALL = "".join(rows_of(puzzle(2, 2)))
SIXTEEN_LINES = f"{SMALL}\n" * 16
HEX = "0123456789ABCDEF" + "0" * 240
SHEET = rows_of(NINE, "", ",")
WINDOW = "\n".join(figure_lines(figure_of(at(Board(5), (2, 2, 1), (9, 9, 2)))))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (LINE[:80], {}, "line 1: 80 cells make no square board"),
        (LINE + "1", {}, "82 cells"),
        (f"{LINE[:60]}:1:{ANSWER}", {}, "60 cells"),
        (f"{LINE} {LINE[::-1]}", {}, "two positions share this line"),
        ("1" + "." * 15 + "#" + "." * 64, {}, "'#' in row 2, column 8"),
        ("1" + "." * 63 + " " + "." * 17, {}, "two positions share this line"),
        (f"?{LINE[1:]}:1:{ANSWER}", {}, "'?' in row 1, column 1"),
        ("?" + LINE[1:], {}, "'?' in row 1, column 1"),
        ("7" + "." * 35, {}, "'7' in row 1, column 1 is neither a blank nor a label of the 6x6"),
        (GRID[:25] + "o" + GRID[26:], {}, "line 3: 'o' in row 3, column 6"),
        (GRID[:25] + GRID[26:], {}, "line 3: this row has 8 cells, but the others have 9"),
        (GRID[10:], {}, "found 8 rows of 9 cells"),
        (GRID + GRID[:10], {}, "found 10 rows of 9 cells"),
        (LINE, {"n": 9}, "81x81 board with 9x9 boxes; -n and -k are the height and width of a box"),
        (LINE, {"alphabet": "1-8"}, "the alphabet has 8 symbols"),
        (LINE, {"alphabet": "1123"}, "distinct"),
        (LINE, {"format": "xml"}, "unknown format"),
        (LINE, {"format": "solo"}, "not a Solo game ID"),
        (LINE, {"state": True}, "no [State] section"),
        (f"{LINE}\n{LINE}", {}, "line 2: this is a second position"),
        (SIXTEEN_LINES, {}, "choose --format grid or --format line"),
        (HEX, {}, "--alphabet 0-9A-F (a label) or --alphabet 1-9A-G (a blank)"),
        (LINE.replace("9", "0"), {}, "--alphabet 0-8 (a label) or --alphabet 1-9 (a blank)"),
        ("0 15" + " -1" * 254, {}, "--alphabet 0-15 (a label) or --alphabet 1-16 (a blank)"),
        ("AB" + "x" * 623, {}, "x may be a label or a blank"),
        ("[[1,2,3],[2,3,1],[3,1,2]]", {}, "choose --format moves or --format grid"),
        ("\n".join(row + "," for row in [*SHEET, ",,,,,,,,"]), {}, "9x9 or 10x10"),
        ("\n".join([*SHEET[:5], ",,,,,,,,", *SHEET[5:]]), {}, "delete the empty ones"),
        ("\n".join(["#N/A" + ",1" * 8, *SHEET[1:]]), {}, "'#N/A' in row 1, column 1"),
        ("quizzes,solutions\n4.3E+78,8.6E+80", {}, "line 2: a spreadsheet has rounded"),
        ("r1c1=1\nr1c1=1", {}, "line 2: r1c1 is set twice"),
        ("r1c1=1 r2c2", {}, "'r2c2' is not a move"),
        ("r10c1=1", {}, "give -n and -k"),
        ("[[0,0,1]]", {}, "count from 1"),
        ('{"position": [[1,1,true]]}', {}, "is not a move"),
        ('{"n": 2, "n": 3, "position": []}', {}, "'n' is there twice"),
        ('{"verdict": "proved"}', {}, "no `position`"),
        ('{"n": 2,\n"position": [[1,1,1],]}', {}, "line 2: this is not JSON"),
        ("[" * 100_000, {}, "nested too deeply"),
        ("n = 4; x = array2d(1..n, 1..n, [1,2,3,4]);", {}, "a side of 4 needs 16"),
        ("3x3#12345", {}, "seed"),
        ("2x2:a1!n\n2x2:p", {}, "line 1: '2x2:a1!n' is not a Solo game ID"),
        ("2x2:a1", {}, "has 2 cells"),
        ("4j:p,y", {}, "do not fit"),
        ("4j:p,x", {}, "region 1 has 16 cells"),
        ("3x3k:zzzc,a_b,c", {}, "killer"),
        (GRID + "cage 15: r1c1 r1c2", {}, "in line 10 names killer cages"),
        ("3 = r1c1+r1c2\n", {}, "killer"),
        ("| 4 1679 12679 | 139 2369 269 | 8 1239 5 |\n" * 9, {}, "candidates"),
        ("1.3.5...9" * 81, {}, "candidates"),
        (WINDOW, {}, "only part of a board"),
        ("Dear all,\nno puzzle today.", {}, "no position found"),
        ("", {}, "no position found"),
        ("r1c1=1", {"n": 33}, "the limit is 1,048,576 cells"),
        ("99999x99999:a1", {}, "too large"),
        (json.dumps({"n": 10**30, "position": []}), {}, "too large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_is_refused_with_its_cause(text, options, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        read(text, **options)


def test_an_option_settles_each_doubt():
    assert outcomes(SIXTEEN_LINES, format="line") == outcomes(SIXTEEN_LINES, n=2)
    assert outcomes(SIXTEEN_LINES, n=2) == [puzzle(2, 2)] * 16
    assert read(SIXTEEN_LINES, format="grid").position.board == Board(4)
    assert len(read(HEX, alphabet="0-9A-F").position.moves) == 256
    assert len(read(HEX, alphabet="1-9A-G").position.moves) == 15
    assert len(read("[[1,2,3],[2,3,1],[3,1,2]]", format="grid").position.moves) == 9
    assert len(read("[[1,2,3],[2,3,1],[3,1,2]]", format="moves").position.moves) == 3


@pytest.mark.parametrize("count", [1, 15, 17, 32])
def test_any_other_number_of_short_lines_is_a_batch(count):
    assert outcomes(f"{SMALL}\n" * count) == [puzzle(2, 2)] * count


@pytest.mark.parametrize("bad", [LINE[:80], LINE[:20], "not a puzzle", "12345", "\0" + LINE[1:]])
def test_a_bad_line_loses_no_other(bad):
    assert outcomes(f"My puzzles\n{LINE}\n{bad}\n{LINE}\n") == [NINE, 3, NINE]


@pytest.mark.parametrize("lines", [("{", 0, 0), (0, '{"n": 3', 0), (0, 0, "[1, 2]")])
def test_a_bad_json_line_loses_no_other(lines):
    text = "\n".join(line or '{"n": 2, "position": []}' for line in lines)
    assert outcomes(text) == [i if line else at(Board(2)) for i, line in enumerate(lines, 1)]


@pytest.mark.parametrize("middle", [2, 4])
def test_a_grid_with_a_row_too_few_or_too_many_does_not_shift_the_next(middle):
    rows = text_of(NINE).splitlines(keepends=True)
    banded = ["".join(rows[:3]), "".join(rows[3:6]), "".join(rows[6:])]
    damaged = [banded[0], "".join(rows[3 : 3 + middle]), banded[2]]
    assert outcomes("\n".join(damaged + banded)) == [1, NINE]
