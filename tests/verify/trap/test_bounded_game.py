import pytest

from sudoku_models import BadInput, Board, Game, Move, Position, Role
from sudoku_verify.fuzz.minimax import wins_in_z3


@pytest.mark.parametrize(
    ("side", "first", "moves", "wins"),
    [
        (1, Role.SOLVER, 3, False),
        (1, Role.SPOILER, 3, False),
        (2, Role.SOLVER, 0, False),
        (2, Role.SOLVER, 1, True),
        (2, Role.SOLVER, 2, True),
        (2, Role.SPOILER, 5, False),
        (3, Role.SPOILER, 1, False),
        (3, Role.SPOILER, 2, True),
        (3, Role.SOLVER, 2, False),
    ],
)
def test_the_formula_settles_small_latin_squares(side, first, moves, wins):
    assert wins_in_z3(Position(Board(1, side)), Game([first, first.other]), moves) is wins


@pytest.mark.parametrize("first", Role)
@pytest.mark.parametrize("moves", [0, 2])
def test_spoiler_has_won_where_nobody_can_move(first, moves):
    stuck = Position(Board(1, 2), [Move.of(1, 1, 1), Move.of(2, 2, 2)])
    assert wins_in_z3(stuck, Game([first, first.other]), moves) is True


def test_a_large_board_is_refused():
    with pytest.raises(BadInput, match="too large"):
        wins_in_z3(Position(Board(4)), Game("solver,spoiler"), 1)
