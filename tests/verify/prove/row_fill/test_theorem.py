from importlib.util import find_spec

import pytest
import z3

from sudoku_models import BadInput, Board, Position, Role
from sudoku_models.row_fill import RowFill, next_move
from sudoku_models.solutions import is_extendable
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.prover.row_fill import sizes
from sudoku_verify.prover.row_fill.cases import Case, Leaf, Split, unfold
from sudoku_verify.prover.row_fill.theorem import theorem


def test_row_fill_wins_on_all_sizes_with_either_player_first(cli, tmp_path):
    run = cli("prove", "row-fill", "--all-sizes", "--json", "--export", tmp_path)
    record = run.record
    assert (run.code, record["verdict"], record["evidence"]) == (0, "proved", "solver")
    small = [[n, k] for n in range(1, 5) for k in range(1, 5) if n * k <= 4]
    assert record["except"] == small
    names = [obligation["name"] for obligation in record["obligations"]]
    assert {"solver-first", "spoiler-first"} < set(names)
    assert len(set(names)) == len(names) == len(list(tmp_path.glob("*.smt2")))
    assert record["assumes"]


@pytest.mark.skipif(find_spec("cvc5") is None, reason="cvc5 is not installed")
def test_cvc5_confirms_every_obligation_on_100x100():
    result = prove("row-fill", Board(10), cross_check=True)
    assert result.verdict is Verdict.PROVED
    assert all(outcome.cross_checked for outcome in result.obligations)


def test_row_fill_wins_where_the_boxes_are_tall():
    result = prove("row-fill", Board(5, 1), first=Role.SPOILER)
    assert (result.verdict, result.except_) == (Verdict.PROVED, ())


@pytest.mark.parametrize("first", Role)
def test_naming_the_first_player_leaves_out_the_other_base_case(first):
    names = {obligation.name for obligation in theorem(None, [first])}
    assert f"{first}-first" in names
    assert f"{first.other}-first" not in names


@pytest.mark.parametrize(("n", "k"), sizes.EXCEPT)
def test_each_excepted_board_has_a_real_game_in_which_row_fill_fails(n, k):
    board = Board(n, k)
    result = prove("row-fill", board)
    assert (result.verdict, result.evidence) == (Verdict.REFUTED, Evidence.REPLAYED)
    position = Position(board)
    for played, move in enumerate(result.game):
        if played % 2 == 0:
            assert move == next_move(board, result.game[:played])
        position = position.play(move)
    assert is_extendable(position)
    assert position.is_solution or next_move(board, result.game) is None
    assert f"trap -n {n} -k {k} --first spoiler" in result.notes[0]


def test_an_excepted_board_is_proved_by_playing_every_game():
    result = prove("row-fill", Board(1, 2), first=Role.SOLVER)
    assert (result.verdict, result.evidence) == (Verdict.PROVED, Evidence.EXHAUSTIVE)


def test_the_json_says_for_which_first_player_the_verdict_holds(cli):
    board = ("prove", "row-fill", "-n", "1", "-k", "2", "--json")
    narrowed, either = cli(*board, "--first", "solver").record, cli(*board).record
    assert (narrowed["verdict"], narrowed["first"]) == ("proved", "solver")
    assert (either["verdict"], either["first"]) == ("refuted", None)


def test_playing_every_game_exposes_a_spoiler_who_never_replies(monkeypatch):
    monkeypatch.setattr(RowFill, "reply", lambda *_: None)
    assert prove("row-fill", Board(1, 2), first=Role.SOLVER).verdict is Verdict.REFUTED


@pytest.mark.parametrize("board", [None, Board(3), Board(2)], ids=str)
def test_no_time_means_no_verdict(board):
    result = prove("row-fill", board, all_sizes=board is None, timeout=0)
    assert (result.verdict, result.evidence, result.assumes) == (Verdict.UNKNOWN, None, ())


def test_a_vacuous_obligation_is_no_proof(monkeypatch):
    monkeypatch.setattr(sizes.Room, "has_columns", z3.BoolVal(False))
    monkeypatch.setattr(sizes, "obligations", lambda _: [])
    result = prove("row-fill", Board(3))
    assert Status.VACUOUS in {outcome.status for outcome in result.obligations}
    assert (result.verdict, result.evidence) == (Verdict.UNKNOWN, None)


@pytest.mark.parametrize(
    ("board", "cause"),
    [(Board(3, diagonals=True), "boxes alone"), (Board(10**16), "at most")],
    ids=["diagonals", "huge"],
)
def test_a_board_outside_the_theorem_is_refused(board, cause):
    with pytest.raises(BadInput, match=cause):
        prove("row-fill", board)


def test_a_case_may_not_reuse_a_name():
    x = z3.Int("x")
    cheat = Split("split", "", [Case([x], x == 1, Leaf("leaf", "", x == 1))])
    with pytest.raises(ValueError, match="already in use"):
        list(unfold(cheat, [x > 0]))
