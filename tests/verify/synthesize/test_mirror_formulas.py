from functools import cache
from random import Random

import pytest
import z3
from attrs import evolve
from hypothesis import given, settings, strategies as st

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_models.move import all_moves
from sudoku_verify import testing
from sudoku_verify.encoding.mirrors.formulas import MirrorFormulas, axis_swaps
from sudoku_verify.encoding.mirrors.room import Room
from sudoku_verify.fuzz.fuzz import run_property
from sudoku_verify.fuzz.properties import synthesis
from sudoku_verify.prover.mirror_search import Found
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.solvers.z3_solver import Z3Solver


def pinned(start, swap, *lines):
    formulas, solver = MirrorFormulas(Room(start), swap), Z3Solver("QF_BV")
    solver.add(formulas.is_involution, formulas.is_safe)
    for axis, images in enumerate(lines):
        for i, image in enumerate(images, 1):
            solver.add(z3.BitVec(f"image_{axis}_{i}", len(images).bit_length()) == image)
    return formulas, solver


def solution(start, swap, *lines):
    formulas, solver = pinned(start, swap, *lines)
    return formulas.read(solver.model()) if solver.check() else None


def is_pairing(start, symmetry, opening):
    strategy = Found(symmetry, opening).strategy(start.board)
    return pairing_of(start.board, strategy, start) is not None


@pytest.fixture
def boxes_are_kept(monkeypatch):
    """Small boards get the formulas of large ones."""
    monkeypatch.setattr("sudoku_verify.encoding.mirrors.room.MAX_CELLS_FOR_TORN_BOXES", 0)


@pytest.mark.parametrize(
    ("board", "swaps"),
    [
        (Board(2), 2),
        (Board(2, 3), 2),
        (Board(2, 5), 1),
        (Board(1, 10), 2),
        (Board(2, dimensions=3), 4),
    ],
    ids=str,
)
def test_axes_swap_only_where_the_boxes_that_are_kept_keep_their_shape(board, swaps):
    assert len(axis_swaps(Room(Position(board)))) == swaps


@pytest.mark.parametrize(
    ("board", "rows", "labels", "safe"),
    [
        (Board(2, 3), [2, 1, 4, 3, 6, 5], [2, 1, 4, 3, 6, 5], True),
        (Board(2, 3), [2, 1, 4, 3, 6, 5], [1, 2, 4, 3, 6, 5], False),  # a label stays in its box
        (Board(2, 3), [3, 5, 1, 6, 2, 4], [2, 1, 4, 3, 6, 5], False),  # a band is torn
        (Board(2, 3), [3, 4, 5, 6, 1, 2], [2, 1, 4, 3, 6, 5], False),  # no involution
        (Board(2, 3, diagonals=True), [2, 1, 4, 3, 6, 5], [2, 1, 4, 3, 6, 5], False),
    ],
)
def test_the_formula_holds_of_safe_mirrors_only(board, rows, labels, safe):
    found = solution(Position(board), (0, 1), rows, board.labels, labels)
    assert (found is not None) == safe


@pytest.mark.parametrize(
    ("group", "labels", "safe"),
    [
        ([(1, 2), (3, 3)], [1, 2, 3, 4], True),  # each cell sees the other's image
        ([(1, 2), (3, 3)], [4, 3, 2, 1], False),
        ([(1, 1), (2, 3)], [1, 2, 3, 4], False),
    ],
)
def test_a_group_may_be_torn_where_the_lines_make_up_for_it(group, labels, safe):
    start, back = Position(Board(2, groups=[group])), [4, 3, 2, 1]
    assert (solution(start, (0, 1), back, back, labels) is not None) == safe


def test_a_transposition_is_safe_once_its_diagonal_is_full():
    board, same, swapped = Board(1, 3), [1, 2, 3], [1, 3, 2]
    start = Position(board, [Move.of(1, 1, 1), Move.of(2, 2, 1)])
    assert solution(start, (1, 0), same, same, swapped) == (
        Symmetry([same, same], swapped, (2, 1)),
        Move.of(3, 3, 1),
    )
    assert solution(start.without(Move.of(2, 2, 1)), (1, 0), same, same, swapped) is None


@settings(max_examples=8)
@given(testing.legal_positions(testing.boards(8, min_side=5, kinds=testing.KINDS), 3), st.data())
def test_whatever_z3_finds_is_a_pairing(start, data):
    found = solution(start, data.draw(st.sampled_from(axis_swaps(Room(start)))))
    assert found is None or is_pairing(start, *found)


def test_z3_can_swap_axes_in_three_dimensions():
    start = Position(Board(2, dimensions=3), [Move.of(1, 2, 3, 4)])
    symmetry, opening = solution(start, (1, 0, 2))
    assert symmetry.axes == (2, 1, 3)
    assert is_pairing(start, symmetry, opening)


def nearly_mirrored(random):
    """A half turn, and a position that lacks a few of its replies."""
    board = Board(*random.choice([(2, 2), (2, 3), (1, 5)]))
    board = evolve(board, groups=[random.sample([*board.cells()], 2)][: random.randrange(2)])
    back = board.labels[::-1]
    turn, start = Symmetry([back, back], random.choice([board.labels, back])), Position(board)
    offers = random.sample([*all_moves(board)], random.randrange(board.side**3 // 2))
    for offer in offers:
        for move in (offer, turn.of_move(offer)):
            start = start.play(move) if start.allows(move) else start
    return Position(board, random.sample([*start], max(0, len(start.moves) - 1))), turn


@pytest.mark.parametrize("most_torn", [0, 81])
def test_the_formula_allows_just_the_openings_that_the_checker_does(monkeypatch, most_torn):
    monkeypatch.setattr("sudoku_verify.encoding.mirrors.room.MAX_CELLS_FOR_TORN_BOXES", most_torn)
    random, safe_openings = Random(most_torn), 0
    for start, turn in (nearly_mirrored(random) for _ in range(15)):
        formulas, solver = pinned(start, (0, 1), *turn.lines, turn.labels)
        allowed, width = set(), start.board.side.bit_length()
        while solver.check():
            allowed.add(opening := formulas.read(solver.model())[1])
            numbers = enumerate(opening.as_list() if opening else ())
            same = [z3.BitVec(f"opening_{axis}", width) == i for axis, i in numbers]
            solver.add(z3.Not(z3.And(z3.Bool("opens") == bool(opening), *same)))
        assert allowed == {m for m in [None, *start.legal_moves()] if is_pairing(start, turn, m)}
        safe_openings += len(allowed)
    assert safe_openings > 0


def test_the_formulas_for_large_boards_agree_with_brute_force(boxes_are_kept, monkeypatch):
    def keeping_boxes(board, every=synthesis._involutions):
        boxed = Board(board.n, board.k, regions=board.regions)
        keeps = cache(lambda lines, axes: Symmetry(lines, board.labels, axes).preserves(boxed))
        return (each for each in every(board) if keeps(each.lines, each.axes))

    monkeypatch.setattr(synthesis, "_involutions", keeping_boxes)
    outcome = run_property(synthesis.z3_finds_a_mirror_wherever_there_is_one, 12)
    assert outcome.failure is None, outcome.failure
    assert outcome.met_premise > 0
