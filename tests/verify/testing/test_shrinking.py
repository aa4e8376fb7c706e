"""Each public Hypothesis strategy shrinks to a smallest example."""

from functools import partial
from random import Random

import pytest
from hypothesis import find, given, settings

from sudoku_verify import Board, Loss, Move, Position, Symmetry, testing
from sudoku_verify.models import Mirror

NINE = Board(3)


@pytest.fixture
def smallest():
    patient = settings(max_examples=1000, database=None, deadline=None)
    return partial(find, settings=patient, random=Random(0))


def has_centre(position):
    return position.label_at((5, 5)) is not None


@pytest.mark.parametrize(
    "positions",
    [
        testing.positions(NINE),
        testing.legal_positions(NINE),
        testing.games(Board(2, 3), 12).map(lambda game: Position(*game)),
    ],
    ids=["any", "legal", "game"],
)
def test_one_clue_fills_the_centre(smallest, positions):
    assert [move.cell for move in smallest(positions, has_centre)] == [(5, 5)]


def test_only_the_clues_that_matter_are_left(smallest):
    def has_a_pair(position):
        return position.label_at((2, 2)) == 3 and position.label_at((4, 3)) is not None

    assert len(smallest(testing.legal_positions(Board(2)), has_a_pair).moves) == 2


def test_positions_reach_the_end_of_a_game(smallest):
    assert smallest(testing.legal_positions(Board(2)), lambda p: p.is_maximal).is_maximal


def test_a_position_shrinks_with_its_board(smallest):
    found = smallest(testing.legal_positions(testing.boards(6)), lambda p: len(p.moves) >= 2)
    assert (found.board.side, str(found)) == (2, "r1c1=1 r1c2=2")


def test_a_move_shrinks(smallest):
    assert smallest(testing.moves(NINE), lambda m: m.label > 3) == Move.of(1, 1, 4)


def test_a_whole_game_shrinks_and_stays_whole(smallest):
    _, line = smallest(testing.games(Board(1, 2)), lambda game: len(game[1]) == 4)
    assert " ".join(map(str, line)) == "r1c1=1 r1c2=2 r2c1=2 r2c2=1"


@pytest.mark.parametrize(
    ("condition", "board"),
    [
        (lambda b: True, Board(1)),
        (lambda b: b.n > 1 and b.k > 1 and b.dimensions == 2, Board(2)),
        (lambda b: b.diagonals and b.side > 2, Board(1, 3, diagonals=True)),
        (lambda b: b.regions and b.side > 1, Board.jigsaw([[1, 1], [2, 2]])),
        (lambda b: b.groups and b.side > 1, Board(1, 2, groups=[[(1, 1)]])),
        (lambda b: b.dimensions > 2, Board(2, dimensions=3)),
    ],
)
def test_a_board_shrinks(smallest, condition, board):
    assert smallest(testing.boards(16, kinds=set(testing.KINDS)), condition) == board


def test_a_symmetry_moves_no_more_than_it_must(smallest):
    found = smallest(testing.symmetries(NINE), lambda symmetry: symmetry.labels[7] != 8)
    assert found == Symmetry([NINE.labels] * 2, [1, 2, 3, 4, 5, 6, 7, 9, 8])


def test_a_cube_with_groups_has_symmetries(smallest):
    cube = Board(1, dimensions=3, groups=[[(1, 1, 1)]])
    assert smallest(testing.symmetries(cube), lambda _: True) == Symmetry.identity(cube)


def test_a_lost_game_shrinks(smallest):
    lost = smallest(testing.games_against(Mirror(), NINE), lambda end: isinstance(end, Loss))
    assert [str(move) for move in lost.game] in (["r1c5=1"], ["r5c1=1"])


@pytest.mark.parametrize(
    ("rules", "moves", "reason"),
    [({"turns": "first,second,second"}, 2, "already holds"), ({"misere": True}, 2, "misère")],
)
def test_a_safe_mirror_loses_under_other_rules(smallest, rules, moves, reason):
    strategy = testing.as_strategy(lambda _, m: Move.of(3 - m.row, 3 - m.column, 3 - m.label))
    games = testing.games_against(strategy, Board(1, 2), **rules)
    lost = smallest(games, lambda end: isinstance(end, Loss))
    assert len(lost.game) == moves and reason in lost.reason


@settings(max_examples=5)
@given(testing.games(testing.boards(9, kinds=testing.KINDS)))
def test_a_whole_game_is_legal_and_ends_when_no_move_is_left(game):
    assert Position(*game).is_maximal
