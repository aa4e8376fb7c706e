from itertools import permutations, product

import pytest
from hypothesis import given, strategies as st

from sudoku_models import BadInput, Board, Move, Symmetry
from sudoku_verify.testing import KINDS, boards, positions, symmetries


def test_the_4x4_board_has_128_cell_symmetries_as_in_oeis_a346008():
    board, orders = Board(2), list(permutations(range(1, 5)))
    maps = product(product(orders, repeat=2), [(1, 2), (2, 1)])
    assert sum(Symmetry(lines, board.labels, axes).preserves(board) for lines, axes in maps) == 128


def test_axes_are_reordered_before_lines_are_permuted():
    turn = Symmetry([(1, 2, 3), (3, 2, 1)], (2, 3, 1), (2, 1))
    assert turn.of_move(Move.of(1, 2, 3)) == Move.of(2, 3, 1)


def test_transposing_is_no_symmetry_of_oblong_boxes():
    board = Board(2, 3)
    assert Symmetry.identity(board).preserves(board)
    assert not Symmetry([board.labels] * 2, board.labels, (2, 1)).preserves(board)
    assert not Symmetry.identity(Board(2)).preserves(board)


@given(st.data(), positions(boards(8, kinds=KINDS)))
def test_a_symmetry_keeps_legality_and_its_inverse_undoes_it(data, position):
    symmetry = data.draw(symmetries(position.board))
    image = symmetry.of_position(position)
    assert image.is_legal == position.is_legal
    assert symmetry.inverse().of_position(image) == position


def test_a_symmetry_is_made_of_permutations_of_one_length():
    with pytest.raises(BadInput, match="not a permutation"):
        Symmetry([(1, 1), (1, 2)], (1, 2))
    with pytest.raises(BadInput, match="one permutation an axis"):
        Symmetry([(1, 2), (1, 2, 3)], (1, 2))
