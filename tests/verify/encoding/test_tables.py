from itertools import product

import z3
from hypothesis import given, strategies as st

from sudoku_verify.encoding.finite.tables import lookup, nested


@given(st.integers(1, 3), st.integers(1, 3), st.data())
def test_a_lookup_gives_every_entry_of_its_table(side, depth, data):
    size = side**depth
    entries = data.draw(st.lists(st.integers(0, 3), min_size=size, max_size=size))
    indices = [z3.Int(f"i{level}") for level in range(depth)]
    term = lookup(nested(entries, side, depth), indices)
    for entry, place in zip(entries, product(range(1, side + 1), repeat=depth), strict=True):
        values = zip(indices, map(z3.IntVal, place), strict=True)
        assert z3.simplify(z3.substitute(term, *values)).as_long() == entry


def test_a_regular_table_becomes_one_subtraction():
    row, column = z3.Ints("row column")
    term = lookup([[101 - c for c in range(1, 101)]] * 100, [row, column])
    assert z3.simplify(term + column).as_long() == 101
