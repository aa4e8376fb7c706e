import pytest

from sudoku_models import Position
from sudoku_verify.reading.positions import read_layouts
from tests.verify.reading.samples import outcomes, read


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("tdoku/test_puzzles", 43),
        ("pytudes/*.txt", 158),
        ("sudoku-exchange/diabolical*", 200),
        ("fiveham/[fv]*", 3),
        ("mzn-challenge/*.dzn", 5),
        ("qwh/*.pls", 18),
    ],
)
def test_every_puzzle_is_found(corpus, pattern, count):
    found = [outcome for path in corpus.glob(pattern) for outcome in outcomes(path)]
    assert [type(outcome) for outcome in found] == [Position] * count


def test_qqwings_five_layouts_hold_the_same_puzzles(corpus):
    first, *others = map(outcomes, (corpus / "qqwing").iterdir())
    assert len(first) == 5
    assert others == [first] * 4


def test_each_solo_id_is_part_of_its_solution_on_the_board_that_it_names(corpus):
    rows = (corpus / "sgt-solo/generated_expected.tsv").read_text().splitlines()
    for position, row in zip(outcomes(corpus / "sgt-solo/generated_ids.txt"), rows, strict=True):
        solution = Position(position.board, read(row.split("\t")[2], format="line").position.moves)
        assert solution.is_solution
        assert position.moves < solution.moves


def test_every_layout_is_found(corpus):
    found = [item for path in corpus.glob("iss/*.txt") for item in read_layouts(path)]
    assert [item.position.board.side for item in found] == [9] * 376


def test_each_pasted_form_of_one_puzzle_gives_that_puzzle(corpus):
    pasted = corpus.parent / "pasted"
    patterns = ("python-*", "*.tex", "markdown.md", "[bnhq][oue]*", "c-*", "p[ru]*", "s*", "uni*")
    files = [path for pattern in patterns for path in pasted.glob(pattern)]
    if not files:
        pytest.skip("the pasted samples are not here")
    expected = outcomes(pasted / "wrong-solution.txt")
    assert [outcomes(path) for path in files] == [expected] * 14
