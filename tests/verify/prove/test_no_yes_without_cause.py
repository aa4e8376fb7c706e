"""State in a strategy, empty families, and what a result says of its source."""

import re
from functools import cache
from types import SimpleNamespace

import pytest

from sudoku_models import BadInput, Board, Complement, Loss, Mirror, Move, play_against
from sudoku_models.row_fill import RowFill
from sudoku_verify import infinite_prove, prove
from sudoku_verify.commands.infinite.claims import CLAIMS
from sudoku_verify.encoding.infinite.rules import Shape


class Fickle:
    """It mirrors, but complements when a label comes twice running."""

    name = "fickle"

    def opening(self, board):
        self.last = None

    def reply(self, board, move):
        repeats, self.last = move.label == getattr(self, "last", None), move.label
        return (Complement() if repeats else Mirror()).reply(board, move)


class Alternating:
    """It is safe, with another strategy in each game."""

    name, games = "alternating", 0

    def opening(self, board):
        self.games += 1

    def reply(self, board, move):
        return (Complement() if self.games % 2 else Mirror()).reply(board, move)


@pytest.mark.parametrize("board", [Board(2), Board(2, 3)], ids=str)
def test_a_strategy_with_state_is_refuted_by_a_game_that_a_fresh_one_loses(board):
    result = prove(Fickle(), board)
    assert (result.verdict, result.evidence) == ("refuted", "replayed")
    assert isinstance(play_against(Fickle(), board, result.game[::2]), Loss)


def test_a_strategy_with_state_that_loses_no_game_is_not_proved():
    result = prove(Alternating(), Board(1, 2))
    assert (result.verdict, result.evidence) == ("unknown", None)
    assert "has state" in result.notes[0]


class Patient:
    name, calls = "patient", 0

    def opening(self, board):
        return None

    def reply(self, board, move):
        self.calls += 1
        return move if self.calls > 10**6 else Mirror().reply(board, move)


def test_state_that_no_answer_shows_yet_is_still_seen():
    assert prove(Patient(), Board(1, 2)).verdict == "unknown"


def test_a_cache_is_no_state():
    memo = {}

    def by_hand(board, move):
        return memo.setdefault(move, Mirror().reply(board, move))

    for reply in (by_hand, cache(Mirror().reply)):
        cached = SimpleNamespace(name="cached", opening=Mirror().opening, reply=reply)
        assert prove(cached, Board(2)).verdict == "proved"


def jigsaw(rows):
    return Board.jigsaw([map(int, row) for row in rows.split("/")])


def test_a_family_is_proved_only_where_it_has_a_member():
    empty = prove("disguised-mirror", jigsaw("2343/1223/1312/1444"))
    assert (empty.verdict, "no member" in empty.reason) == ("unknown", True)
    assert prove("disguised-mirror", jigsaw("1112/1222/3444/3334")).verdict == "proved"


def test_any_involution_is_no_claim_about_extra_groups():
    with pytest.raises(BadInput, match="extra groups"):
        prove("any-involution", Board(2, groups=[[(1, 1), (2, 3)]]))


def test_a_file_is_told_from_the_built_in_of_its_name(tmp_path):
    path = tmp_path / "mirror.toml"
    path.write_text('name = "mirror"\nrow = "N+1-r"\ncol = "N+1-c"\nlabel = "N+1-x"\n')
    ours, theirs = prove("mirror", Board(2)), prove(path, Board(2))
    assert (ours.file, ours.theorems) == (None, ("mirror-even",))
    assert (theirs.file, theirs.theorems) == (str(path), ())


def test_row_fill_may_be_given_as_an_object():
    assert prove(RowFill(Move.of(1, 1, 1)), Board(2)).game == prove("row-fill", Board(2)).game


@pytest.fixture
def lean_ids(root):
    files = (root / "proofs/lean/Sudoku/Statements").glob("*.lean")
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    return {name.replace("_", "-") for name in re.findall(r"^def (\w+) : Prop", text, re.M)}


@pytest.mark.parametrize(
    ("strategy", "board", "theorems"),
    [
        ("complement", Board(3), {"complement-odd"}),
        ("complement", Board(2), {"complement-even"}),
        ("complement", Board(2, diagonals=True), set()),
        ("mirror", Board(3), set()),
        ("mirror", Board(2, dimensions=3), {"higher-dimensions"}),
        ("complement", Board(2, dimensions=3), set()),
        ("any-involution", Board(2), {"any-involution"}),
        ("disguised-mirror", Board(2), {"disguised-mirror"}),
        ("row-fill", Board(3), {"spoiler-finite"}),
    ],
    ids=str,
)
def test_a_proof_names_only_the_lean_theorems_that_cover_it(lean_ids, strategy, board, theorems):
    assert set(prove(strategy, board).theorems) == theorems <= lean_ids


@pytest.mark.parametrize("shape", [Shape(), Shape("n")])
def test_every_infinite_claim_points_to_a_lean_theorem(lean_ids, shape):
    assert {argue(shape).theorem or name for name, argue in CLAIMS.items()} <= lean_ids


def test_a_lean_theorem_is_named_but_gives_z3_no_verdict():
    result = infinite_prove("asymmetric-spoiler")
    assert (result.verdict, result.theorems) == ("unknown", ("asymmetric-solver",))
