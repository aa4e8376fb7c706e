"""The checker's sets of moves, against the plain meaning of a symmetry."""

import pytest
from hypothesis import given, strategies as st

from sudoku_check.errors import Invalid
from sudoku_check.move_sets import MoveSets
from sudoku_check.rules import board_of

LATIN = board_of({"n": 1, "k": 4})
tables = st.permutations([1, 2, 3, 4])
symmetries = st.fixed_dictionaries(
    {"axes": st.permutations([1, 2]), "lines": st.tuples(tables, tables), "labels": tables}
)


def image(symmetry, move):
    (rows, columns), (row, column) = symmetry["lines"], (move[i - 1] for i in symmetry["axes"])
    return rows[row - 1], columns[column - 1], symmetry["labels"][move[2] - 1]


@given(st.lists(symmetries, min_size=1, max_size=2), st.tuples(*[st.integers(1, 4)] * 3))
def test_a_move_goes_to_its_image_and_unfolds_to_its_orbit(generators, move):
    sets, orbit = MoveSets(LATIN), {move}
    sets.symmetries = generators
    assert sets.image(sets.bit(move), 0) == sets.bit(image(generators[0], move))
    while new := {image(each, one) for each in generators for one in orbit} - orbit:
        orbit |= new
    assert sets.unfold(sets.bit(move), [*range(len(generators))], 0) == sum(map(sets.bit, orbit))


@pytest.mark.parametrize("digits", ["123423413412412", "12342341341241231", [*"1234234134124123"]])
def test_a_solution_is_a_text_with_one_digit_a_cell(digits):
    assert MoveSets(LATIN).solution("1234234134124123").bit_count() == 16
    with pytest.raises(Invalid, match="misshapen"):
        MoveSets(LATIN).solution(digits)
