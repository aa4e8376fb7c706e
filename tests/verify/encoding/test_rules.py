"""Small exhaustive comparisons, which do not depend on what the fuzzer happens to draw."""

from itertools import product

import pytest
import z3

from sudoku_models import BadInput, Board, Complement, Mirror, Move, Position
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.games import Game
from sudoku_models.infinite.jigsaw import region_of
from sudoku_models.invariant import is_mirrored
from sudoku_models.move import all_moves, conflict
from sudoku_verify.encoding.bounded_game import spoiler_wins_within
from sudoku_verify.encoding.finite import rules, strategies
from sudoku_verify.encoding.finite.rules import BoardTerms, MoveTerms
from sudoku_verify.encoding.infinite.examples import share_a_unit
from sudoku_verify.fuzz.evaluating import Encoded, at_move, position_terms

PINWHEEL = Board.jigsaw([[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]])


def at(formula, free, move):
    return z3.is_true(at_move(formula, free, move))


@pytest.mark.parametrize(
    ("encoded", "move"),
    [
        (Encoded(Board(2, 3)), Move.of(3, 4, 1)),
        (Encoded(Board(3, 2), any_size=True), Move.of(3, 2, 1)),
        (Encoded(Board(1, 5, diagonals=True), any_size=True), Move.of(3, 3, 1)),
        (Encoded(Board(1, 4, diagonals=True)), Move.of(1, 4, 1)),
        (Encoded(PINWHEEL), Move.of(2, 2, 1)),
        (Encoded(Board(2, groups=[[(1, 1), (4, 3)], [(3, 4), (4, 3)]])), Move.of(1, 1, 1)),
        (Encoded(Board(2, dimensions=3, groups=[[(2, 3, 8), (7, 6, 1)]])), Move.of(2, 3, 8, 1)),
        (Encoded(Board(2, dimensions=3), any_size=True), Move.of(2, 3, 8, 1)),
    ],
    ids=str,
)
def test_a_move_conflicts_with_the_same_cells_as_in_the_model(encoded, move):
    free = encoded.terms.any_move("move")
    formula = encoded.pinned(encoded.terms.conflict(MoveTerms.of(move), free))
    others = [*(Move(cell, 1) for cell in encoded.board.cells()), Move(move.cell, 2)]
    for other in others:
        assert at(formula, free, other) == conflict(encoded.board, move, other)


def test_the_board_ends_where_the_model_says():
    board = Board(1, 2)
    terms = BoardTerms.of(board)
    free = terms.any_move("move")
    for numbers in product(range(4), repeat=3):
        assert at(terms.has_move(free), free, Move.of(*numbers)) == Move.of(*numbers).is_on(board)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_free_variables_are_all_distinct(dimensions):
    terms = BoardTerms.of_any_size(dimensions)
    free = [*terms.any_move("a").numbers, *terms.any_move("b").numbers, terms.n]
    assert len({str(term) for term in free}) == 2 * (dimensions + 1) + 1
    assert terms.n.eq(terms.k) == (dimensions > 2)


def test_any_position_can_hold_anything_in_each_cell():
    encoded = Encoded(Board(1, 2))
    position = encoded.terms.any_position()
    labels = [position(tuple(map(z3.IntVal, cell))) for cell in encoded.board.cells()]
    assert not encoded.always(z3.Not(z3.Distinct(labels)))


def test_moves_are_equal_only_in_cell_and_label():
    terms = BoardTerms.of(Board(1, 2))
    free, move = terms.any_move("move"), Move.of(1, 2, 1)
    formula = MoveTerms.of(move).equals(free)
    assert [other for other in all_moves(Board(1, 2)) if at(formula, free, other)] == [move]


def test_what_lies_off_the_board_breaks_no_rule():
    encoded, moves = Encoded(Board(1, 2)), [Move.of(1, 1, 1), Move.of(1, 3, 1)]
    cells = [MoveTerms.of(move).cell for move in moves]
    for order in (cells, cells[::-1]):
        assert encoded.always(rules.is_legal(encoded.terms, position_terms(moves), order))


def test_an_empty_cell_bars_no_move():
    encoded, move = Encoded(Board(1, 2)), MoveTerms.of(Move.of(1, 1, 1))
    assert encoded.always(rules.allows(encoded.terms, position_terms([]), move, [move.cell]))


def test_no_position_holds_a_move_that_is_off_the_board():
    encoded, stray = Encoded(Board(1, 2)), Move.of(1, 3, 1)
    held = rules.holds(encoded.terms, position_terms([stray]), MoveTerms.of(stray))
    assert encoded.always(z3.Not(held))


def test_in_a_cube_a_shared_plane_is_no_shared_line():
    encoded = Encoded(Board(2, dimensions=3))
    a, b = (MoveTerms.of(Move(cell, 1)) for cell in [(1, 1, 1), (1, 8, 8)])
    assert encoded.always(z3.Not(encoded.terms.conflict(a, b)))


def test_a_table_is_refused_for_all_sizes():
    strategy = FormulaStrategy(row="r", col="c", label=[2, 1])
    terms = BoardTerms.of_any_size()
    with pytest.raises(BadInput, match="one size"):
        strategies.encode_strategy(strategy, terms)[0].reply(terms.any_move("move"))


@pytest.mark.parametrize("opening", [[], [[1, 1, 1]]])
@pytest.mark.parametrize(
    "moves", ["", "111", "112", "111 121", "111 222", "121 212", "111 121 212", "111 122 211"]
)
def test_legality_and_the_invariant_are_the_models(opening, moves):
    board = Board(1, 2)
    position = Position(board, [Move.of(*map(int, move)) for move in moves.split()])
    strategy = FormulaStrategy(opening=opening, row="3 - r", col="3 - c", label="3 - x")
    encoded, cells = Encoded(board), [tuple(map(z3.IntVal, cell)) for cell in board.cells()]
    terms, labels = encoded.terms, position_terms(position)
    [case] = strategies.encode_strategy(strategy, terms)
    assert encoded.always(rules.is_legal(terms, labels, cells)) == position.is_legal
    mirrored = strategies.is_mirrored(terms, labels, case, cells)
    assert encoded.always(mirrored) == is_mirrored(position, strategy)


class Erratic:
    """Plain Python, which leaves the board for one label and divides by zero for another."""

    def opening(self, board):
        return Move.of(1, 2, 3)

    def reply(self, board, move):
        return Move.of(move.column, move.row, 4 // (move.label - 1))


@pytest.mark.parametrize(
    "strategy",
    [
        Mirror(),
        Complement(),
        Erratic(),
        FormulaStrategy(row="n", col="k", label="N + 1 - x"),
        FormulaStrategy(row="r if 1 // (n - 1) else r", col="c if 1 % k else c", label="x"),
        FormulaStrategy(
            row="r", col="c if c > 1 or 1 // 0 else c", label="x if x > 1 or 1 % 0 else x"
        ),
        FormulaStrategy(cells=[(c, r) for r, c in Board(1, 3).cells()], label=[3, 1, 2]),
        FormulaStrategy(row="r * c", col="c", label="x", opening=[["n", "k", "N - 1"]]),
    ],
    ids=lambda strategy: type(strategy).__name__,
)
def test_every_reply_is_the_models(strategy):
    board = Board(1, 3)
    encoded = Encoded(board)
    cases = strategies.encode_strategy(strategy, encoded.terms)
    [case] = [case for case in cases if encoded.always(case.condition)]
    assert [*map(encoded.move, case.start)] == [*filter(None, [strategy.opening(board)])]
    for move in list(all_moves(board))[:12]:
        try:
            reply = strategy.reply(board, move)
        except ZeroDivisionError:
            reply = Move.of(0, 0, 0)
        assert encoded.reply(case, move) == (reply if reply.is_on(board) else None)


def test_plain_python_is_refused_on_a_board_too_large_to_tabulate():
    for terms in (BoardTerms.of(Board(4, 7)), BoardTerms.of_any_size()):
        with pytest.raises(BadInput, match="FormulaStrategy"):
            strategies.encode_strategy(Erratic(), terms)


def test_two_places_of_the_brick_wall_share_a_unit_as_in_the_model():
    for a, b in product(product(range(-1, 2), repeat=2), repeat=2):
        shared = a[0] == b[0] or a[1] == b[1] or region_of(*a) == region_of(*b)
        terms = (tuple(map(z3.IntVal, place)) for place in (a, b))
        assert z3.is_true(z3.simplify(share_a_unit(*terms))) == shared


@pytest.mark.parametrize(("rows", "is_won"), [([[1, 2], [2, 1]], False), ([[1, 0], [0, 2]], True)])
def test_with_no_move_left_spoiler_has_won_unless_the_board_is_solved(rows, is_won):
    won = spoiler_wins_within(Position.from_rows(Board(1, 2), rows), Game("solver,spoiler"), 1)
    assert z3.is_true(z3.simplify(won)) == is_won
