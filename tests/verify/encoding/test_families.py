"""A theorem about a family covers a strategy only if that strategy meets the family's axioms."""

import z3
from hypothesis import given, settings, strategies as st

from sudoku_models import Board, Complement, Conjugate, Move
from sudoku_verify import testing
from sudoku_verify.encoding.finite import families
from sudoku_verify.encoding.finite.rules import MoveTerms
from sudoku_verify.encoding.finite.strategies import encode_strategy
from sudoku_verify.encoding.finite.tables import lookup
from sudoku_verify.fuzz.evaluating import Encoded

INT = z3.IntSort()


class Applying:
    """A symmetry, dressed as a strategy so that it can be tabulated."""

    def __init__(self, symmetry):
        self.symmetry = symmetry

    def opening(self, board):
        return None

    def reply(self, board, move):
        return self.symmetry.of_move(move)


def with_member(encoded, case, functions, constants, move, other):
    """Whether the axioms hold of this member, and its reply."""

    def fixed(term):
        return z3.substitute(z3.substitute_funs(term, *functions), *constants)

    axioms = z3.And(case.axioms(MoveTerms.of(move), [MoveTerms.of(other)]))
    reply = [z3.simplify(fixed(t)).as_long() for t in case.reply(MoveTerms.of(move)).numbers]
    return encoded.always(fixed(axioms)), Move.of(*reply)


@settings(max_examples=10)
@given(testing.boards(5), st.data())
def test_a_disguised_complement_belongs_to_disguised_mirror(board, data):
    encoded, symmetry = Encoded(board), data.draw(testing.symmetries(board))
    free = MoveTerms((z3.Var(0, INT), z3.Var(1, INT)), z3.Var(2, INT))
    members = {
        "mirror": Complement(),
        "disguise": Applying(symmetry),
        "undo": Applying(symmetry.inverse()),
    }
    functions = [
        (z3.Function(str(part), INT, INT, INT, INT), body)
        for name, member in members.items()
        for part, body in zip(
            encoded.terms.any_move(name).numbers,
            encode_strategy(member, encoded.terms)[0].reply(free).numbers,
            strict=True,
        )
    ]
    middle = z3.IntVal((board.side + 1) // 2)
    constants = [(part, middle) for part in encoded.terms.any_move("opening").numbers]
    case = families.disguised_mirror(encoded.terms)[board.side % 2]
    # A proof also asks about empty cells, whose entries are off the board.
    others = st.just(Move.of(1, 1, 0)) | testing.moves(board)
    move, other = data.draw(testing.moves(board)), data.draw(others)
    expected = Conjugate(Complement(), symmetry).reply(board, move)
    assert with_member(encoded, case, functions, constants, move, other) == (True, expected)


def belongs_to_any_involution(labels, fixed):
    board = Board(1, len(labels))
    encoded = Encoded(board)
    case = families.any_involution(encoded.terms)[board.side % 2]
    functions = [(z3.Function("swap", INT, INT), lookup(labels, [z3.Var(0, INT)]))]
    constants = [(z3.Int("fixed_label"), z3.IntVal(fixed))]
    moves = [Move.of(1, 1, label) for label in board.labels]
    return all(with_member(encoded, case, functions, constants, m, m)[0] for m in moves)


def test_any_involution_holds_just_the_involutions_that_fit_the_parity():
    assert belongs_to_any_involution([1, 2, 4, 3], fixed=0)
    assert belongs_to_any_involution([3, 5, 1, 4, 2], fixed=4)
    assert not belongs_to_any_involution([2, 3, 4, 1], fixed=0)
    assert not belongs_to_any_involution([5, 2, 3, 4, 1], fixed=3)
