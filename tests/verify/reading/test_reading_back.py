"""What the commands print as a position is input for the next command."""

from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import given, settings, strategies as st

from sudoku_models import BadInput, Board, Move, Position, with_variant
from sudoku_models.variants import VARIANTS
from sudoku_verify import read_position, read_positions, testing
from sudoku_verify.fuzz.generators import KINDS
from sudoku_verify.reading.values import BadLine
from sudoku_verify.render.figure import Mark, Pencil, figure_of
from sudoku_verify.render.terminal import blocks_text, figure_lines
from tests.verify.reading.samples import at, outcomes, read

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


def rules_of(board):
    """The sets of cells that the board's groups keep apart, whatever it calls them."""
    return board.cell_count, {frozenset(board.cells_of(group)) for group in board.all_groups()}


@st.composite
def varied_boards(draw):
    board = draw(
        testing.boards(draw(st.sampled_from([2, 4, 9, 12])), kinds=set(KINDS) - {"dimensions"})
    )
    board = evolve(board, diagonals=board.diagonals or draw(st.booleans()))
    for name in draw(st.lists(st.sampled_from(sorted(VARIANTS)), unique=True, max_size=2)):
        with suppress(BadInput):
            board = with_variant(board, name)
    return board


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    testing.positions(varied_boards()),
    st.none() | st.sampled_from(Mark),
    st.integers(20, 100),
    st.sampled_from([None, "ABCDEFGHIJKL", list(map(str, range(12)))]),
)
def test_every_drawn_board_reads_back_whole_or_is_refused(position, mark, width, symbols):
    board = position.board
    figure = figure_of(position, {(1, 1): mark} if mark else None)
    figure = in_symbols(figure, symbols and tuple(symbols[: board.side]))
    [again] = read_positions(blocks_text([figure], width))
    if isinstance(again, BadLine):  # Walls cannot show which pieces make one region.
        assert board.regions
        assert "the frames show neither" in again.reason
    else:
        assert (again.position.moves, rules_of(again.board)) == (position.moves, rules_of(board))


def in_symbols(figure, symbols):
    shown = evolve(figure, symbols=symbols)
    rows = (
        tuple(evolve(square, text=square.text and shown.symbol(int(square.text))) for square in row)
        for row in figure.squares
    )
    return evolve(shown, squares=tuple(rows))


CELLS = list(Board(2).cells())
CROWDED = Board(2, groups=[[a, b] for a, b in zip(CELLS, CELLS[3:], strict=False)])


@pytest.mark.parametrize(
    ("figure", "cause"),
    [
        (figure_of(Position(CROWDED)), "groups, but no cells"),
        (figure_of(Position(with_variant(CROWDED, "windoku"))), "extra groups"),
        (figure_of(at(Board.jigsaw([[1, 1, 2, 2], [3, 3, 4, 4]] * 2))), "frames show neither"),
        (figure_of(at(Board(5), (1, 1, 1))), "part of a board"),
        (figure_of(at(Board(2)), pencil={Move.of(1, 1, 1): Pencil.SAFE}), "pencil marks"),
        (figure_of(at(Board(2, dimensions=3)), whole=True), "8 cells|--dimensions"),
    ],
)
def test_a_drawing_that_leaves_something_out_is_refused(figure, cause):
    with pytest.raises(BadInput, match=cause):
        read_position(blocks_text([figure], width=20))


def test_a_drawing_with_no_notes_has_its_diagonals_but_needs_its_groups():
    position = at(Board(2, diagonals=True), (1, 1, 1))
    assert read("\n".join(figure_lines(figure_of(position)))).position == position
    windows = "\n".join(figure_lines(figure_of(at(with_variant(Board(2), "windoku")))))
    with pytest.raises(BadInput, match="marked groups"):
        read(windows)
    assert read(windows, variants=["windoku"]).board == with_variant(Board(2), "windoku")


def test_what_is_added_below_a_report_is_still_read(cli):
    report = cli("extend", "r1c1=1", "-n", 2).out
    assert outcomes(report + "1.............2.\n")[1:] == [at(Board(2), (1, 1, 1), (4, 3, 2))]
    assert read(report + "Rules: windoku\n").board == with_variant(Board(2), "windoku")


def test_the_prose_of_a_report_states_no_rule(cli):
    assert read(cli("extend", "1....1..........").out).board == Board(2)
    assert read(cli("extend", "1............... # killer", "--plain").out).board == Board(2)
    both = cli("extend", "1............... # windoku").out + cli("extend", "r1c1=1", "-n", 2).out
    assert [len(position.board.groups) for position in outcomes(both)] == [1, 0]
