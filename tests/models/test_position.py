import tracemalloc

import pytest
from hypothesis import given, strategies as st

from sudoku_models import BadInput, Board, IllegalMove, Move, Position, Unit
from sudoku_models.move import Filled, Holds, conflict
from sudoku_models.solutions import is_extendable, solutions
from sudoku_verify.testing import KINDS, boards, legal_positions, moves, positions


def position(board, *triples):
    return Position(board, [Move.of(*triple) for triple in triples])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ((1, 1, 2), "r1c1 already holds 1"),
        ((1, 6, 1), "r1c1 and r1c6 both put 1 in row 1"),
        ((6, 1, 1), "r1c1 and r6c1 both put 1 in column 1"),
        ((2, 3, 1), "r1c1 and r2c3 both put 1 in box 1"),
        ((7, 1, 2), "off the 6x6 board"),
        ((2, 2, 7), "off the 6x6 board"),
        ((2, 2, 0), "off the 6x6 board"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(move, reason):
    start = position(Board(2, 3), (1, 1, 1))
    assert not start.allows(Move.of(*move))
    with pytest.raises(IllegalMove, match=reason):
        start.play(Move.of(*move))


def test_a_cell_cannot_be_set_twice_or_lie_off_the_board():
    with pytest.raises(BadInput, match="r1c1 is set twice"):
        position(Board(2), (1, 1, 1), (1, 1, 2))
    with pytest.raises(BadInput, match="r5c1=1 is off"):
        position(Board(2), (5, 1, 1))


@given(st.data(), legal_positions(boards(8, kinds=KINDS), 10))
def test_a_move_is_legal_exactly_if_it_conflicts_with_none(data, start):
    move = data.draw(moves(start.board))
    assert start.allows(move) == (not any(conflict(start.board, move, old) for old in start))
    assert conflict(start.board, move, move)


@given(positions(boards(8, kinds=KINDS)))
def test_rows_read_back(start):
    assert Position.from_rows(start.board, start.rows()) == start


def test_an_empty_cell_is_the_number_zero():
    assert str(position(Board(1, 2), (1, 2, 1)).rows()) == "[[0, 1], [0, 0]]"


def test_a_position_meets_just_the_requirements_of_its_moves():
    start, row = position(Board(2), (1, 2, 3)), Unit("row", (1,))
    assert start.meets(Filled((1, 2))) and start.meets(Holds(row, 3))
    assert not (start.meets(Filled((2, 1))) or start.meets(Holds(row, 2)))


def test_a_few_moves_on_a_huge_board_cost_only_those_moves():
    tracemalloc.start()
    played = position(Board(10**6), (1, 1, 1)).play(Move.of(10**12, 5, 1))
    assert played.is_legal
    assert not played.allows(Move.of(10**6, 10**6, 1))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize(("n", "k", "count"), [(1, 1, 1), (1, 2, 2), (1, 3, 12), (2, 2, 288)])
def test_solution_counts_match_oeis_a002860_and_a291187(n, k, count):
    found = set(solutions(Position(Board(n, k))))
    assert len(found) == count
    assert all(solution.is_solution for solution in found)


def test_there_are_11776_partial_latin_squares_of_order_3_as_in_oeis_a027681():
    found = [Position(Board(1, 3))]
    for cell in Board(1, 3).cells():
        found += [p.play(m) for p in found for x in (1, 2, 3) if p.allows(m := Move(cell, x))]
    assert len(found) == 11_776


def test_a_maximal_position_need_not_be_full():
    stuck = position(Board(1, 2), (1, 1, 1), (2, 2, 2))
    assert stuck.is_maximal
    assert not stuck.is_solution
    assert not is_extendable(stuck)
    assert not stuck.without(Move.of(1, 1, 1)).is_maximal


def test_a_full_board_that_repeats_a_label_is_no_solution():
    full = Position.from_rows(Board(1, 2), [[1, 2], [1, 2]])
    assert not (full.is_legal or full.is_solution or full.is_maximal or is_extendable(full))


@pytest.mark.parametrize("rows", [[[1, 2]], [[1, 2, 0], [0]]])
def test_rows_of_the_wrong_shape_are_refused(rows):
    with pytest.raises(BadInput, match="shape"):
        Position.from_rows(Board(1, 2), rows)
