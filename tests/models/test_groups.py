import pytest

from sudoku_models import BadInput, Board, Move, Position, Symmetry, with_variant
from sudoku_models.solutions import solutions

PAIR = Board(2, groups=[[(1, 1), (4, 3)]])


@pytest.mark.parametrize(
    ("name", "count"), [("disjoint", 168), ("anti-knight", 24), ("anti-king", 0)]
)
def test_the_known_counts_on_4x4(name, count):
    # Each solution can be relabelled in 24 ways, and one of them has this first row.
    start = Position(with_variant(Board(2), name), [Move.of(1, i, i) for i in range(1, 5)])
    assert 24 * len(list(solutions(start))) == count


def test_windoku_has_the_four_usual_windows():
    groups = with_variant(Board(3), "windoku").groups
    assert [(group[0], group[-1]) for group in groups] == [
        ((2, 2), (4, 4)),
        ((2, 6), (4, 8)),
        ((6, 2), (8, 4)),
        ((6, 6), (8, 8)),
    ]


def test_a_small_group_bars_a_repeat_and_is_no_unit():
    position = Position(PAIR, [Move.of(1, 1, 2)])
    assert "group 1" in position.why_not(Move.of(4, 3, 2))
    assert not Position(PAIR, [Move.of(1, 1, 2), Move.of(4, 3, 2)]).is_legal
    assert (len(list(PAIR.units())), len(list(PAIR.all_groups()))) == (12, 13)
    assert len(list(with_variant(Board(2), "disjoint").units())) == 16


def test_a_board_with_groups_takes_no_shortcut_and_keeps_fewer_symmetries():
    half_turn = Symmetry([(4, 3, 2, 1)] * 2, (1, 2, 3, 4))
    assert not PAIR.is_plain
    assert not half_turn.preserves(PAIR)
    assert half_turn.preserves(with_variant(Board(2), "anti-knight"))


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        ([(1, 5)], "off the board"),
        ([(0, 1)], "off the board"),
        ([(1, 1, 1)], "off the board"),
        ([(1, True)], "off the board"),
        ([(1, 2), (1, 2)], "repeats"),
        ([], "0 cells"),
        (list(Board(2).cells())[:5], "5 cells"),
    ],
)
def test_a_senseless_group_is_named(group, cause):
    with pytest.raises(BadInput, match=f"group 2 .*{cause}"):
        Board(2, groups=[[(1, 1), (2, 3)], group])


@pytest.mark.parametrize(
    ("board", "name", "cause"),
    [
        (Board(2), "killer", "unknown variant"),
        (Board(1, 4), "windoku", "no group"),
        (Board.jigsaw([[1, 1], [2, 2]]), "disjoint", "jigsaw"),
        (Board(2, dimensions=3), "anti-king", "two dimensions"),
        (Board(32), "anti-knight", "the limit"),
    ],
)
def test_a_variant_that_does_not_fit_is_refused(board, name, cause):
    with pytest.raises(BadInput, match=cause):
        with_variant(board, name)


def test_groups_past_the_limit_are_refused_and_never_dropped(monkeypatch):
    monkeypatch.setattr("sudoku_models.board.MAX_GROUPS", 2)
    assert len(Board(2, groups=[[(1, i)] for i in (1, 2)]).groups) == 2
    with pytest.raises(BadInput, match="groups"):
        Board(2, groups=[[(1, i)] for i in (1, 2, 3)])


def test_groups_are_lists_of_cells():
    with pytest.raises(BadInput, match="list of groups"):
        Board(2, groups=[(1, 1), (2, 2)])
