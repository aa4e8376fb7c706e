from collections import Counter
from itertools import count, islice, product

import pytest
from attrs import astuple

from sudoku_models import BadInput, IllegalMove, Role
from sudoku_models.infinite import game as game_module, jigsaw
from sudoku_models.infinite.board import (
    KINDS,
    BoxHolds,
    CellFilled,
    ColumnHolds,
    InfiniteBoard,
    RowHolds,
    carry,
    requirements_met,
)
from sudoku_models.infinite.enumeration import count_within, index_of, requirement_at, requirements
from sudoku_models.infinite.game import InfiniteGame, LazySolution
from sudoku_models.infinite.position import InfinitePosition
from sudoku_models.infinite.solver import deadline, witness

SQUARE = InfiniteBoard()
NATURALS = InfiniteBoard(naturals=True)
BOARDS = [SQUARE, NATURALS, InfiniteBoard(2), InfiniteBoard(1), InfiniteBoard(k=3, naturals=True)]
every_board = pytest.mark.parametrize("board", BOARDS, ids=str)


def played(game, rounds):
    for _ in range(rounds):
        game.play_round()
    return list(game.position)


def test_a_finite_n_bounds_the_rows_of_a_band_and_the_stacks():
    assert [axis.size for axis in InfiniteBoard(2).axes.values()] == [None, 2, 2, None, None]


@pytest.mark.parametrize("sides", [(2, 3), (0, None), (None, -1), (True, None), (10**6, None)])
def test_impossible_boards_are_refused(sides):
    with pytest.raises(BadInput):
        InfiniteBoard(*sides)


@pytest.mark.parametrize(
    ("board", "numbers", "cause"),
    [
        (SQUARE, [0, 0, 0, 0], "a move is"),
        (SQUARE, "00000", "a move is"),
        (SQUARE, [10**5000], "a move is"),
        (SQUARE, [0, 0, 0, 0, 1.0], "a label is a whole number"),
        (SQUARE, [True, 0, 0, 0, 1], "a band is a whole number"),
        (SQUARE, [0, 0, 0, 10**5000, 1], "at most 1,000 digits"),
        (NATURALS, [0, 0, 0, 0, -1], "label -1 is off the board"),
        (InfiniteBoard(2), [0, 1, 3, 0, 0], "stacks run from 1 to 2"),
        (InfiniteBoard(2), [0, 0, 1, 0, 0], "rows run from 1 to 2"),
    ],
    ids=count(),
)
def test_a_malformed_move_is_refused_with_its_cause(board, numbers, cause):
    with pytest.raises(BadInput, match=cause):
        board.move(numbers)


@pytest.mark.parametrize(
    ("move", "shared"),
    [
        ([1, 2, 3, 4, 6], CellFilled(1, 2, 3, 4)),
        ([1, 2, 9, 9, 5], RowHolds(1, 2, 5)),
        ([9, 9, 3, 4, 5], ColumnHolds(3, 4, 5)),
        ([1, 9, 3, 9, 5], BoxHolds(1, 3, 5)),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(move, shared):
    position = InfinitePosition(SQUARE, [[1, 2, 3, 4, 5]])
    assert position.clash_with(move).requirement == shared
    with pytest.raises(IllegalMove, match="both put"):
        position.add(move)
    assert list(position) == [(1, 2, 3, 4, 5)]


def test_equal_offsets_in_other_bands_and_stacks_do_not_conflict():
    assert InfinitePosition(SQUARE, [[1, 2, 3, 4, 5]]).allows([9, 2, 9, 4, 5])


@every_board
@pytest.mark.parametrize("radius", [0, 1, 2])
def test_the_enumeration_starts_with_exactly_the_requirements_within_a_radius(board, radius):
    def values(axis):
        if axis.size:
            return range(1, axis.size + 1)
        return range(0 if board.naturals else -radius, radius + 1)

    within = [
        kind(*numbers)
        for kind, fixed in KINDS.items()
        for numbers in product(*(values(board.axes[c]) for c in fixed))
    ]
    listed = islice(requirements(board), count_within(board, radius))
    assert Counter(listed) == Counter(within)


@every_board
def test_index_and_inverse_follow_the_enumeration(board):
    for index, requirement in enumerate(islice(requirements(board), 400)):
        assert index_of(board, requirement) == index
        assert requirement_at(board, index) == requirement


def test_a_requirement_far_away_has_an_index():
    far = CellFilled(10**30, -(10**30), 5, 0)
    assert requirement_at(SQUARE, index_of(SQUARE, far)) == far


def test_solver_finds_the_last_box_and_the_last_row_of_a_finite_band():
    position = InfinitePosition(InfiniteBoard(3), [[0, 1, 1, 0, 7], [0, 3, 2, 0, 7]])
    assert witness(position, RowHolds(0, 2, 7)) == (0, 2, 3, 1, 7)
    assert witness(position, BoxHolds(0, 3, 7)) == (0, 2, 3, 1, 7)


def test_far_moves_do_not_draw_solver_after_them():
    moves = played(InfiniteGame(SQUARE, [[10**30] * 5]), 100)
    assert max(abs(number) for move in moves[1:] for number in move) <= 100


@every_board
@pytest.mark.parametrize("first", Role)
def test_each_requirement_is_met_by_its_deadline(board, first):
    game = InfiniteGame(board, spoiler=InfinitePosition.spare_move, first=first, calls=2)
    for requirement in islice(requirements(board), 150):
        game.play_round()
        assert game.rounds == deadline(board, requirement)
        assert game.position.meets(requirement)
    assert len(game.position) == 3 * 150


def test_the_first_player_makes_the_first_move():
    def spoiler(position):
        return [9, 9, 9, 9, 9]

    assert played(InfiniteGame(SQUARE, (), spoiler, first=Role.SPOILER), 1)[0] == (9,) * 5
    assert played(InfiniteGame(SQUARE, (), spoiler, first=Role.SOLVER), 1)[1] == (9,) * 5


@pytest.mark.parametrize("n", [None, 2])
def test_the_isomorphism_carries_solvers_game_to_solvers_game(n):
    integers, naturals = InfiniteBoard(n), InfiniteBoard(n, naturals=True)
    start = [-3, 1, 2, 0, -1]
    here = played(InfiniteGame(integers, [start]), 200)
    there = played(InfiniteGame(naturals, [carry(start, integers, naturals)]), 200)
    assert [carry(move, naturals, integers) for move in there] == here


def test_the_lazy_solution_answers_alike_in_any_order():
    cells = list(product(range(-1, 2), repeat=4))
    forwards, backwards = (LazySolution(InfiniteGame(SQUARE, [[0, 0, 0, 0, 7]])) for _ in "ab")
    labels = {cell: forwards.label_at(*cell) for cell in cells}
    assert {cell: backwards.label_at(*cell) for cell in reversed(cells)} == labels
    assert labels[0, 0, 0, 0] == 7


def test_the_lazy_solution_says_where_a_label_stands():
    solution = LazySolution(InfiniteGame(SQUARE))
    for ask, kind in zip(
        (solution.in_row, solution.in_column, solution.in_box), list(KINDS)[1:], strict=True
    ):
        move = ask(1, -2, 3)
        assert kind(1, -2, 3) in requirements_met(move)
        assert solution.label_at(*astuple(requirements_met(move)[0])) == 3


def test_the_lazy_solution_refuses_a_hopeless_wait_but_not_a_known_answer():
    solution = LazySolution(InfiniteGame(SQUARE, [[10**30, 0, 0, 0, 7]]))
    assert solution.label_at(10**30, 0, 0, 0) == 7
    with pytest.raises(BadInput, match="rounds"):
        solution.label_at(10**30, 0, 0, 1)


@pytest.mark.parametrize(
    ("spoiler", "moves"),
    [
        (lambda position: [], 0),
        (lambda position: (5, 5, 5, 5, 5), 1),
        (lambda position: [[5] * 5, [6] * 5], 2),
        (lambda position: ([i] * 5 for i in (5, 6, 7)), 3),
    ],
)
def test_spoiler_may_return_any_finite_number_of_moves(spoiler, moves):
    assert len(played(InfiniteGame(SQUARE, (), spoiler), 1)) == 1 + moves


@pytest.mark.parametrize(
    ("spoiler", "cause"),
    [
        (lambda position: next(iter(position)), "both put"),
        (lambda position: [[5] * 5, [5, 5, 5, 6, 5]], "both put 5 in row 5 of band 5"),
        (lambda position: None, "a move is"),
        (lambda position: position.add([5] * 5), "not add them"),
        (lambda position: ([i] * 5 for i in count(1)), "moves at once"),
    ],
)
def test_a_cheating_spoiler_is_caught(spoiler, cause):
    with pytest.raises(IllegalMove, match=f"Spoiler cheats in round 1: .*{cause}"):
        InfiniteGame(SQUARE, (), spoiler).play_round()


def test_a_game_stops_at_the_limit_on_moves(monkeypatch):
    monkeypatch.setattr(game_module, "MAX_MOVES", 10)
    with pytest.raises(BadInput, match="limit of 10 moves"):
        played(InfiniteGame(SQUARE, (), InfinitePosition.spare_move), 6)


def test_the_jigsaws_trap_lies_in_both_regions_of_row_0():
    regions = {jigsaw.region_of(0, column) for column in range(-50, 50)}
    assert regions == {jigsaw.region_of(row, column) for row, column, _ in jigsaw.TRAP}
