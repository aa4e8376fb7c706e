"""Local search finds what CaDiCaL is slow at, and has no say in a no."""

from random import Random

import pytest

from sudoku_verify import Board, Disagreement, Position, extend
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.search.extension import search
from sudoku_verify.search.extension.colouring import build_by_matchings
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.swapping import Swapping
from sudoku_verify.search.kernel import IS_COMPILED
from sudoku_verify.search.layout import layout_of


def with_holes(board, share):
    layout, random = layout_of(board), Random(1)
    solution = build_by_matchings(Pencil.of(layout, []), random, NEVER)
    return layout.position(random.sample(solution, round((1 - share) * layout.size)))


def pencil_of(position):
    layout = layout_of(position.board)
    return Pencil.of(layout, layout.numbers(position))


@pytest.fixture
def only_the_last_two_methods(monkeypatch):
    monkeypatch.setattr(search.Search, "_backtrack", lambda *_: (None, False))
    monkeypatch.setattr(search.Search, "_lucky", lambda *_: None)
    monkeypatch.setattr(search.Search, "_by_matchings", lambda *_: None)
    monkeypatch.setattr(search, "MOST_CELLS_OF_A_SMALL_BOARD", 0)


@pytest.mark.skipif(not IS_COMPILED, reason="the kernel is not compiled")
@pytest.mark.parametrize("board", [Board(1, 30), Board(4), Board(3, diagonals=True)], ids=str)
def test_it_completes_a_board_with_holes(board):
    position = with_holes(board, 0.45) if board.is_plain else Position(board)
    labels = Swapping(pencil_of(position), 0).turn(2_000_000, NEVER)
    layout = layout_of(board)
    solution = layout.position(layout.numbers_in(labels))
    assert solution.is_solution and position.moves <= solution.moves


def test_it_says_nothing_where_there_is_no_solution_and_heeds_the_deadline():
    swapping = Swapping(pencil_of(Position(Board(1, 3, diagonals=True))), 0)
    assert swapping.turn(50, NEVER) is None
    with pytest.raises(OutOfTime):
        swapping.turn(10**12, Deadline(0.01))


def test_a_no_still_comes_from_cadical_with_its_proof(only_the_last_two_methods, monkeypatch):
    monkeypatch.setattr(search.Search, "_deduce", lambda *_: False)
    result = extend(Board(1, 3, diagonals=True))
    assert (result.verdict, result.evidence) == ("unextendable", "certified")


def test_a_wrong_filling_does_not_pass_the_checker(only_the_last_two_methods, monkeypatch):
    monkeypatch.setattr(Swapping, "turn", lambda *_: [1] * 81)
    with pytest.raises(Disagreement, match="checker rejects"):
        extend(Board(3))
