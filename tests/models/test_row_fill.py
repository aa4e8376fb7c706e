from random import Random

import pytest

from sudoku_models import BadInput, Board, Move, Position, Role
from sudoku_models.row_fill import OPENING, RowFill, next_move
from sudoku_models.solutions import is_extendable
from sudoku_verify.fuzz.properties.row_fill import hostile_game


def moves(text):
    """`123` is r1c2=3."""
    return [Move.of(*map(int, word)) for word in text.split()]


def options(board, text):
    game = moves(text)
    return set(RowFill(game[0]).options(Position(board, game)))


def test_spoiler_opens_in_the_corner():
    assert next_move(Board(3), []) == OPENING == Move.of(1, 1, 1)


def test_he_fills_the_row_of_the_first_move():
    assert next_move(Board(3), moves("457")) == Move.of(4, 1, 1)


def test_he_fills_a_column_if_the_boxes_are_tall():
    assert next_move(Board(3, 2), moves("456")) == Move.of(1, 5, 1)


def test_he_copies_the_label_that_solver_brought_in():
    assert options(Board(2, 3), "111 225") == set(moves("145 155 165"))


def test_he_closes_a_column_with_an_entry_outside_the_band():
    assert options(Board(2, 3), "111 565 125 546") == set(moves("166"))


def test_he_first_closes_a_column_that_holds_the_first_label():
    assert options(Board(2, 3), "111 565 125 241") == set(moves("142 143 144 146"))


def test_he_has_won_when_solvers_label_fits_nowhere_in_the_row():
    game = moves("111 122 133 254")
    strategy, position = RowFill(game[0]), Position(Board(2, 3), game)
    assert strategy.is_blocked(position)
    assert strategy.reply(position) is None


def test_he_blocks_the_last_cell_from_its_column():
    assert options(Board(1, 5), "111 122 133 144") == set(moves("255 355 455 555"))


def test_every_answer_to_a_fork_loses_even_with_a_crowded_column_in_the_same_stack():
    # Solver has crowded column 9, and then put a missing label in column 7, in the same stack.
    game = moves("111 292 122 393 133 494 144 595 155 696 166 897 177 578")
    board = Board(3)
    strategy = RowFill(game[0])
    for played in range(2, len(game), 2):
        assert game[played] in strategy.options(Position(board, game[:played]))
    game.append(next_move(board, game))
    fork = Position(board, game)
    assert strategy.is_forked(fork)
    for answer in fork.legal_moves():
        position = fork.play(answer)
        reply = strategy.reply(position)
        assert strategy.is_blocked(position if reply is None else position.play(reply))


@pytest.mark.parametrize("first", Role)
@pytest.mark.parametrize("board", [Board(1, 5), Board(2, 3), Board(3, 2)], ids=str)
def test_a_hostile_game_ends_in_a_position_that_backtracking_cannot_extend(board, first):
    game = hostile_game(board, first, Random(1))
    assert not is_extendable(Position(board, game))


@pytest.mark.parametrize("board", [Board(2, diagonals=True), Board(2, dimensions=3)], ids=str)
def test_other_kinds_of_board_are_refused(board):
    first = Move((1,) * board.dimensions, 1)
    with pytest.raises(BadInput, match="rows, columns and boxes alone"):
        next_move(board, [first])
