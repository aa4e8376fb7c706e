import pytest

import sudoku_verify as api
from sudoku_verify import BadInput, Board, Move, Position
from sudoku_verify.testing import boards

READING = api.read_position("r1c1=1")


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: api.extend("r1c1=1"), "`read_position` reads"),
        (lambda: api.extend(READING), "give its `position`"),
        (lambda: list(api.extend_all(["r1c1=1"])), "entry 1"),
        (lambda: api.game(2), "Board or Position, not int"),
        (lambda: api.game(Board(2), timeout="5"), "number of seconds"),
        (lambda: api.game(Board(2), seed="a"), "seed must be"),
        (lambda: api.extend(Board(2), seed=None), "seed must be"),
        (lambda: api.unextendable(2), "not int"),
        (lambda: api.synthesize(2), "Board, not int"),
        (lambda: api.prove("mirror", 2), "Board, not int"),
        (lambda: api.prove(api.Mirror, Board(2)), "is a class"),
        (lambda: api.prove(all_sizes=True, assume=lambda n: n > 1), "str, not function"),
        (lambda: api.infinite_extend([], Board(2)), "InfiniteBoard, not Board"),
        (lambda: api.infinite_play([], Board(2)), "InfiniteBoard, not Board"),
        (lambda: api.infinite_prove(None, Board(2)), "InfiniteBoard, not Board"),
        (api.check, "at least one"),
        (lambda: api.check(["a", "b"]), "not list"),
        (lambda: api.claims(jobs=-1), "jobs"),
        (lambda: api.read_position([[1, 0], [0, 0]]), "not list"),
        (lambda: api.read_position("r1c1=1", Board(2)), "ReadOptions, not Board"),
        (lambda: api.to_text(Board(2)), "Result, not Board"),
        (lambda: api.to_json(()), "not tuple"),
        (lambda: api.to_html([]), "not list"),
        (lambda: api.to_svg(READING), "give its `position`"),
        (lambda: Position(2), "needs a Board"),
        (lambda: Position(Board(2), [(1, 1, 1)]), "Move.of whole numbers"),
        (lambda: Position(Board(2), [Move(1, 1)]), "Move.of whole numbers"),
        (lambda: Position.from_rows(Board(1), [[1.0]]), "Move.of whole numbers"),
        (lambda: Position(Board(2)).play([1, 2, 2]), "Move.of whole numbers"),
        (lambda: Position(Board(2)).allows(Move.of(1, 1, 2.5)), "Move.of whole numbers"),
        (lambda: api.play_against("mirror", Board(2), []), "name, opening and reply"),
        (lambda: boards(max_side=0), "no board"),
    ],
)
def test_a_plausible_slip_is_bad_input(slip, cause):
    with pytest.raises(BadInput, match=cause):
        slip()


def test_extend_takes_a_board_for_its_empty_position():
    assert api.extend(Board(2)).position == Position(Board(2))
