import pytest

from sudoku_models import Board, Complement, Conjugate, Mirror, Move, Position, Symmetry
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_verify.evidence.certificates import certify, statement_of
from sudoku_verify.prover.pairing import pairing_of

PINWHEEL = Board.jigsaw([[1, 1, 1, 2], [4, 1, 2, 2], [4, 4, 3, 2], [4, 3, 3, 3]])
TURN = {"row": "N + 1 - r", "col": "N + 1 - c"}


def in_words(claim, evidence):
    assert certify(claim, evidence) == "certified"
    return statement_of(claim)


@pytest.mark.parametrize(
    ("board", "strategy"),
    [
        (Board(1), Complement()),
        (Board(3), Complement()),
        (Board(3, 5), Complement()),
        (Board(2, 3), Mirror()),
        (Board(10), Mirror()),
        (Board(2, diagonals=True), Complement()),
        (Board(3, diagonals=True), Complement()),
        (Board(2, dimensions=3), Mirror()),
        (PINWHEEL, Mirror()),
    ],
    ids=str,
)
def test_a_safe_built_in_strategy_is_certified_by_name(board, strategy):
    assert in_words(*pairing_of(board, strategy)).startswith(strategy.name)


@pytest.mark.parametrize(
    ("board", "strategy"),
    [
        (Board(3), Mirror()),
        (Board(2, diagonals=True), Mirror()),
        (Board.jigsaw([[1, 1, 1, 1], [2, 2, 3, 4], [2, 2, 3, 4], [3, 3, 4, 4]]), Mirror()),
        (Board(2), FormulaStrategy(row="r", col="N + 1 - c", label="x")),
        (Board(2), FormulaStrategy(row="r", col="c % N + 1", label="N + 1 - x")),
        (Board(2), FormulaStrategy(**TURN, label="x + 1")),
        (Board(2), FormulaStrategy(row="r + 1", col="c", label="x")),
        (Board(2), FormulaStrategy(**TURN, label="x + 0 // (x - 2)")),
        (Board(3), FormulaStrategy(opening=[[5, 5, 4]], **TURN, label="N + 1 - x")),
        (Board(3), FormulaStrategy(opening=[[5, 5, 10]], **TURN, label="N + 1 - x")),
        (Board(3), FormulaStrategy(opening=[[5, 5, 5]], **TURN, label="x")),
    ],
)
def test_an_unsafe_strategy_has_no_pairing(board, strategy):
    assert pairing_of(board, strategy) is None


@pytest.mark.parametrize("board", [Board(2), Board(8)], ids=str)
@pytest.mark.parametrize(
    "keys",
    [
        {**TURN, "label": "x if r != 2 or x != 3 else 4"},
        {"row": "N + 1 - r if r != 2 or x != 3 else r", "col": "N + 1 - c", "label": "x"},
    ],
)
def test_a_strategy_that_strays_on_one_row_and_label_has_no_pairing(board, keys):
    assert pairing_of(board, FormulaStrategy(**keys)) is None


def test_a_subclass_is_not_trusted_to_reply_like_its_parent():
    class Wayward(Mirror):
        def reply(self, board, move):
            return move if move == Move.of(2, 3, 4) else super().reply(board, move)

    assert pairing_of(Board(2), Wayward()) is None


def test_a_borrowed_name_stays_out_of_the_claim():
    strategy = FormulaStrategy("mirror", row="r", col="N + 1 - c", label="N + 1 - x")
    claim, evidence = pairing_of(Board(2), strategy)
    assert claim["strategy"]["labels"] == [4, 3, 2, 1]
    assert "mirror" not in in_words(claim, evidence)


def test_a_disguised_complement_is_certified_with_its_own_opening():
    lines = [4, 5, 6, 1, 2, 3, 9, 8, 7]
    disguised = Conjugate(Complement(), Symmetry([lines, lines], lines, (2, 1)))
    assert "opening with r2c2=2" in in_words(*pairing_of(Board(3), disguised))


def test_a_start_must_be_its_own_image():
    board = Board(2)
    first, reply = Move.of(1, 1, 1), Move.of(4, 4, 1)
    assert pairing_of(board, Mirror(), Position(board, [first])) is None
    pairing = pairing_of(board, Mirror(), Position(board, [first, reply]))
    assert "from r1c1=1 r4c4=1" in in_words(*pairing)
