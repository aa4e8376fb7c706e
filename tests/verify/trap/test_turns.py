from hypothesis import given, strategies as st

from sudoku_models import Board, Symmetry
from sudoku_verify import testing
from sudoku_verify.commands.trap.table import Table
from sudoku_verify.commands.trap.turns import Turns, one_of_each

BOARDS = testing.boards(4, kinds=("boxes", "diagonals", "jigsaw"))


def as_symmetry(turn):
    def from_one(order):
        return [i + 1 for i in order]

    return Symmetry(map(from_one, turn.lines), from_one(turn.labels), from_one(turn.axes))


@given(testing.legal_positions(BOARDS, 5))
def test_the_table_allows_what_the_model_allows(position):
    table = Table(position.board)
    assert table.moves(table.legal(table.set_of(position))) == list(position.legal_moves())


@given(testing.legal_positions(BOARDS, 4))
def test_each_fixing_turn_is_a_symmetry_that_fixes_the_position(position):
    table = Table(position.board)
    turns = Turns(table)
    for turn in turns.fixing(turns.entries(table.set_of(position))):
        assert as_symmetry(turn).preserves(position.board)
        assert as_symmetry(turn).of_position(position) == position


@given(st.data())
def test_positions_of_one_form_are_joined_by_a_symmetry(data):
    old = data.draw(testing.legal_positions(BOARDS, 5))
    new = data.draw(testing.symmetries(old.board)).of_position(old)
    table = Table(old.board)
    turns = Turns(table)
    (old_key, before), (key, after) = (
        turns.form(turns.entries(table.set_of(p))) for p in (old, new)
    )
    if old_key == key and (turn := turns.between(before, after)):
        assert as_symmetry(turn).preserves(old.board)
        assert as_symmetry(turn).of_position(old) == new
        assert (turn(table.set_of(old)), turn.undo(table.set_of(new))) == (
            table.set_of(new),
            table.set_of(old),
        )


def test_all_first_moves_on_9x9_are_alike():
    table = Table(Board(3))
    assert one_of_each(table.everything, Turns(table).fixing([])).bit_count() == 1
