import pytest
from hypothesis import given, strategies as st

from sudoku_models import (
    BadInput,
    Board,
    Complement,
    Conjugate,
    IllegalMove,
    Loss,
    Mirror,
    Move,
    Player,
    Position,
    Role,
    SolverSpoilerGame,
    SudokuGame,
    play_against,
)
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.strategies import player_of
from sudoku_verify.testing import as_strategy, boards, games, games_against, symmetries


@given(games(boards(4)))
def test_the_last_to_move_wins_the_sudoku_game(played):
    board, line = played
    game = SudokuGame(Position(board))
    for move in line:
        assert game.winner is None
        game = game.play(move)
    assert game.winner is (Player.FIRST if len(line) % 2 else Player.SECOND)


@given(games(boards(4)), st.sampled_from(Role))
def test_solver_wins_exactly_if_play_fills_the_board(played, first):
    board, line = played
    game = SolverSpoilerGame(Position(board), first)
    for turn, move in enumerate(line):
        assert game.winner is None
        assert (game.to_move is first) == (turn % 2 == 0)
        game = game.play(move)
    assert game.winner is (Role.SOLVER if len(line) == board.cell_count else Role.SPOILER)


@pytest.mark.parametrize("game", [SudokuGame, SolverSpoilerGame])
def test_no_game_starts_from_an_illegal_position(game):
    with pytest.raises(BadInput, match="r1c1 and r1c2 both put 1 in row 1"):
        game(Position(Board(2), [Move.of(1, 1, 1), Move.of(1, 2, 1)]))


def test_complement_opens_in_the_centre_of_an_odd_board_only():
    assert Complement().opening(Board(3)) == Move.of(5, 5, 5)
    assert Complement().reply(Board(3), Move.of(1, 2, 3)) == Move.of(9, 8, 7)
    assert player_of(Complement(), Board(3)) is Player.FIRST
    assert player_of(Complement(), Board(2, 3)) is Player.SECOND


def test_mirror_loses_in_the_middle_row_of_an_odd_board():
    loss = play_against(Mirror(), Board(3), [Move.of(1, 1, 1), Move.of(5, 1, 2)])
    assert loss.game == (Move.of(1, 1, 1), Move.of(9, 9, 1), Move.of(5, 1, 2))
    assert loss.reply == Move.of(5, 9, 2)
    assert str(loss.clash.unit) == "row 5"


def test_leaving_the_board_or_dividing_by_zero_loses():
    leaves = as_strategy(lambda board, move: Move.of(0, 1, 1))
    divides = as_strategy(lambda board, move: Move.of(1 // 0, 1, 1))
    assert "off the" in play_against(leaves, Board(2), [Move.of(1, 1, 1)]).reason
    assert play_against(divides, Board(2), [Move.of(1, 1, 1)]).reply is None


def test_a_reply_that_takes_the_least_of_nothing_loses():
    strategy = FormulaStrategy(row="min(j for j in cols if j > N)", col="c", label="x")
    assert "min of an empty range" in play_against(strategy, Board(2), [Move.of(1, 1, 1)]).reason


def test_an_opponent_who_cheats_has_not_beaten_the_strategy():
    with pytest.raises(IllegalMove):
        play_against(Mirror(), Board(2), [Move.of(1, 1, 1), Move.of(4, 4, 2)])


@given(st.data(), boards(9))
def test_complement_survives_in_any_disguise(data, board):
    disguised = Conjugate(Complement(), data.draw(symmetries(board)))
    assert not isinstance(data.draw(games_against(disguised, board, 10)), Loss)
