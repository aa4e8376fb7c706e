"""The files that setters' and researchers' programs save."""

import pytest

from sudoku_models import BadInput, Board, with_variant
from tests.verify.reading.samples import NINE, at, outcomes, puzzle, read, text_of

PLS = "order 4\n 0 -1 -1 -1\n-1 -1 3 -1\n-1 -1 -1 -1\n-1 -1 -1 -1\n"
LATIN = at(Board(1, 4), (1, 1, 1), (2, 3, 4))


def test_pls_is_a_latin_square_with_labels_from_zero():
    reading = read(PLS)
    assert (reading.position, reading.symbols) == (LATIN, ("0", "1", "2", "3"))
    assert outcomes(PLS + PLS.replace(" 3", "") + PLS) == [LATIN, 8, LATIN]
    assert read("order 2\n0 1\n1 0\n").position.rows() == [[1, 2], [2, 1]]


@pytest.mark.parametrize("blank", ["0", ".", "-1"])
def test_order_may_also_be_the_title_of_a_sudoku(blank):
    assert outcomes("Order 9\n" + text_of(NINE, blank, " ")) == [NINE]


@pytest.mark.parametrize("alphabet", [None, "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"])
def test_a_reading_keeps_the_setters_symbols(alphabet):
    reading = read(text_of(puzzle(4, 4), ".", " ", alphabet))
    assert reading.symbols == (alphabet and tuple(alphabet))


@pytest.mark.parametrize("n", [17, 10**15])
@pytest.mark.parametrize("name", ["windoku", "anti-knight"])
def test_a_variant_is_refused_on_a_huge_board_before_its_groups_are_made(n, name):
    with pytest.raises(BadInput, match="the limit is side 256"):
        with_variant(Board(n), name)
