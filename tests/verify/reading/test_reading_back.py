"""What the commands print as a position is input for the next command."""

import pytest
from hypothesis import given, strategies as st

from sudoku_models import Board
from sudoku_verify import read_position, testing
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.terminal import figure_lines
from tests.verify.reading.samples import at, read

BOARDS = {
    Board(3, 2): ["-n", 3, "-k", 2],
    Board(2, diagonals=True): ["-n", 2, "--diagonals"],
    Board.jigsaw([[1, 1, 2], [1, 2, 2], [3, 3, 3]]): ["--regions", "112\n122\n333"],
    Board(2, dimensions=3): ["-n", 2, "--dimensions", 3],
}


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_results_and_certificates_read_back_with_their_board(cli, tmp_path, board):
    position = at(board, (*[2] * board.dimensions, 3))
    certificate = tmp_path / "c.jsonl.gz"
    run = cli("extend", position, *BOARDS[board], "--json", "--certificate", certificate)
    assert read(run.out).position == position
    assert read(certificate).position == position


def test_a_printed_solution_reads_back(cli):
    solution = read(cli("extend", "r1c1=5", "-n", 3, "-k", 2).out).position
    assert solution.is_solution
    assert (solution.board, solution.label_at((1, 1))) == (Board(3, 2), 5)


@given(testing.positions(testing.boards(16), max_moves=40), st.none() | st.sampled_from(Mark))
def test_a_drawn_board_reads_back_with_its_boxes(position, mark):
    figure = figure_of(position, {(1, 1): mark} if mark else None)
    again = read_position("\n".join(figure_lines(figure, colour=True))).position
    assert again.moves == position.moves
    shape = position.board.box_shape  # A Latin square's boxes are not drawn, either way round.
    assert again.board.box_shape == (tuple(sorted(shape)) if 1 in shape else shape)


@pytest.mark.parametrize("board", [Board(1, 2), Board(2)], ids=str)
def test_a_drawing_full_of_marks_is_not_taken_for_moves(board):
    cells = list(board.cells())
    pairs = zip(cells[::2], cells[1::2], strict=True)
    position = at(Board(board.n, board.k, groups=pairs), (1, 1, 1))
    # The note under a board can wrap so that a line starts with the name of a cell.
    lines = [*figure_lines(figure_of(position), colour=False), "Group 1 is r1c1,", "r1c2."]
    assert read_position("\n".join(lines)).position.moves == position.moves
