from xml.etree import ElementTree

from sudoku_models import Board, Move, Position
from sudoku_verify.evidence.result import Result, Verdict
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.junit import junit_of
from sudoku_verify.render.report import Report, Table, Text, report_of
from sudoku_verify.render.terminal import figure_lines, text_of

TITLE = "[red]<b>&\x1b[2J\x00"


def test_marks_have_shapes_and_need_no_colour():
    position = Position(Board(1, 2), [Move.of(1, 1, 1)])
    figure = figure_of(position, {(1, 1): Mark.CLASH, (1, 2): Mark.NEW}, also=[Move.of(1, 2, 1)])
    assert list(figure_lines(figure)) == [
        "    c1 c2",
        "   +------+",
        "r1 |!1![1]|",
        "r2 | .  . |",
        "   +------+",
    ]


def test_of_a_huge_board_only_the_lines_that_matter_are_drawn():
    position = Position(Board(1001), [Move.of(7, 1_000_000, 3)])
    figure = figure_of(position, {(500_000, 2): Mark.FOCUS})
    assert (figure.row_names, figure.column_names) == (("r7", "r500000"), ("c2", "c1000000"))


def test_users_titles_stay_text_in_the_terminal_and_in_junit():
    blocks = [Text(TITLE), Text(TITLE, verbatim=True), Table(("a",), ((TITLE,),))]
    report = Report(Result(verdict=Verdict.REFUTED), TITLE, blocks)
    assert text_of(report).count(r"[red]<b>&\x1b[2J\x00") == 4
    case = ElementTree.fromstring(junit_of([report])).find("testsuite/testcase")
    assert case.get("name") == r"[red]<b>&\x1b[2J\x00"
    assert case.find("failure") is not None


def test_every_report_shows_what_its_result_assumes():
    assert "Assumes: this" in text_of(report_of(Result(verdict=Verdict.UNKNOWN, assumes=("this",))))
