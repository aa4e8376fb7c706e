"""Diagonals and extra groups, in every drawing."""

from xml.etree import ElementTree

import pytest

from sudoku_models import Board, Move, Position
from sudoku_models.variants import VARIANTS, with_variant
from sudoku_verify import ReadOptions, read_position
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.groups import families_of
from sudoku_verify.render.svg import drawing
from sudoku_verify.render.terminal import blocks_text, figure_lines

OWN = Board(3, groups=[[(1, 1), (2, 5), (9, 9)], [(2, 5), (7, 2)]])
BOARDS = [Board(3, diagonals=True), OWN, *(with_variant(Board(3), name) for name in VARIANTS)]


def overlaid(board, part, marks=None):
    squares = figure_of(Position(board), marks).squares
    return {(r, c) for r, c in board.cells() if getattr(squares[r - 1][c - 1].overlay, part)}


def test_a_terminal_draws_the_diagonals():
    position = Position(Board(1, 3, diagonals=True), [Move.of(1, 1, 2)])
    assert list(figure_lines(figure_of(position)))[2:5] == [
        r"r1 |\2\ . /./|",
        r"r2 | . \./ . |",
        r"r3 |/./ . \.\|",
    ]


def test_groups_that_lie_apart_are_all_drawn():
    for board in (OWN, with_variant(Board(3), "windoku")):
        assert overlaid(board, "shaded") == {cell for group in board.groups for cell in group}


def test_of_crowded_groups_those_of_the_cell_in_conflict_are_drawn():
    marks = {(9, 9): Mark.NEW, (1, 1): Mark.CLASH}
    knights, disjoint = (with_variant(Board(3), name) for name in ("anti-knight", "disjoint"))
    assert overlaid(knights, "paired", marks) == {(1, 1), (2, 3), (3, 2)}
    assert overlaid(disjoint, "shaded", marks) == {(r, c) for r in (1, 4, 7) for c in (1, 4, 7)}
    assert overlaid(disjoint, "numbers") == set(disjoint.cells())


def test_a_variant_is_named_only_if_all_its_groups_are_there():
    both = with_variant(with_variant(OWN, "anti-king"), "windoku")
    assert [family.name for family in families_of(both)] == ["windoku", "anti-king", None]
    fewer = Board(3, groups=with_variant(Board(3), "windoku").groups[1:])
    assert [family.name for family in families_of(fewer)] == [None]


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_every_drawing_shows_them_and_says_what_they_mean(board):
    figure, plain = figure_of(Position(board)), figure_of(Position(Board(3)))
    assert list(figure_lines(figure)) != list(figure_lines(plain))
    assert "no label may repeat" in blocks_text([figure])
    picture = ElementTree.fromstring(drawing(figure).encode())
    assert len(picture.findall(".//*[@class='overlay']/*")) > 3
    assert "no label may repeat" in " ".join(picture.itertext())


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_a_drawing_with_its_key_reads_back(board):
    position = Position(
        board, [Move.of(1, 1, 1), Move.of(2, 2, 2), Move.of(5, 5, 3), Move.of(4, 3, 4)]
    )
    options = ReadOptions(diagonals=board.diagonals, groups=board.groups)
    assert read_position(blocks_text([figure_of(position)]), options).position == position


@pytest.mark.parametrize(
    "board",
    [
        Board(2, dimensions=3, groups=[[(1, 1, 1), (2, 3, 4)]]),
        Board(10**5, groups=[[(1, 1), (9, 9)]]),
    ],
    ids=str,
)
def test_groups_are_named_on_a_cube_and_on_a_huge_board(board):
    assert "Group 1 is" in board._repr_html_()
