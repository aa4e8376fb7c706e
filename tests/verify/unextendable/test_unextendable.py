import pytest

from sudoku_check import check_file
from sudoku_models import Board, Move, Position
from sudoku_models.solutions import is_extendable
from sudoku_verify.commands.unextendable import answers
from sudoku_verify.commands.unextendable.unextendable import unextendable
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.minima import batches
from sudoku_verify.search.minima.blockade import blockade, is_blockaded
from sudoku_verify.solvers.cadical import Cadical

# Row 1 and region 1 differ in one cell each, so r1c4 and r2c1 must agree.
JIGSAW = Board.jigsaw([[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]])
# Here the two cells that must agree share a column.
HOPELESS = Board.jigsaw([[1, 1, 2], [2, 2, 1], [3, 3, 3]])
FULL = "1234341221434321"


def claims_in(path):
    outcomes = list(check_file(path))
    assert all(outcome.valid for outcome in outcomes)
    return [outcome.claim for outcome in outcomes]


@pytest.mark.parametrize(
    "board", [Board(1, 2), Board(3, 1), Board(2), Board(2, diagonals=True), JIGSAW], ids=str
)
def test_the_model_finds_no_completion_and_no_spare_clue(board, tmp_path):
    result = unextendable(board, certificate=tmp_path / "c")
    position = result.position
    assert (result.evidence, result.minimal, result.minimum) == ("certified", True, False)
    assert position.is_legal and not is_extendable(position)
    assert all(is_extendable(position.without(clue)) for clue in position)
    [claim] = claims_in(tmp_path / "c")
    assert claim["minimal"] and claim["position"] == [move.as_list() for move in position]


@pytest.mark.parametrize(
    ("board", "clues"),
    [(Board(7), 13), (Board(5, 3), 7), (Board(4, diagonals=True), 7), (Board(2, dimensions=3), 5)],
)
def test_larger_boards_are_certified_too(board, clues):
    result = unextendable(board)
    assert (result.evidence, result.minimal, result.clues) == ("certified", True, clues)


def test_a_huge_board_is_replayed_and_not_called_minimal():
    result = unextendable(Board(101))
    assert (result.evidence, result.minimal, result.clues) == ("replayed", False, 201)


@pytest.mark.parametrize("board", [Board(3, 4), Board(5, 1), Board(2, dimensions=3)], ids=str)
def test_the_replay_fails_without_any_one_clue(board):
    position = blockade(board)
    assert is_blockaded(position)
    assert not any(is_blockaded(position.without(clue)) for clue in position)


@pytest.mark.parametrize(("n", "k"), [(1, 2), (1, 3), (1, 5), (2, 2), (3, 2)])
def test_the_search_alone_finds_n_plus_k_minus_one(n, k):
    result = unextendable(Board(n, k), all_classes=True)
    assert (result.clues, result.minimum, result.evidence) == (n + k - 1, True, "certified")


def test_the_search_overrules_a_wasteful_blockade(monkeypatch, tmp_path):
    nine = Position(Board(3), blockade(Board(1, 9)).moves)
    monkeypatch.setattr(answers, "blockade", lambda board: nine)
    assert unextendable(Board(3), prove_minimum=True, certificate=tmp_path / "c").clues == 5
    [claim] = claims_in(tmp_path / "c")
    assert len(claim["position"]) == 5


def test_a_blockade_that_blocks_nothing_gets_no_verdict(monkeypatch):
    monkeypatch.setattr(answers, "blockade", lambda b: blockade(b).without(Move.of(1, 1, 2)))
    with pytest.raises(Disagreement, match="it has a solution"):
        unextendable(Board(2), prove_minimum=True)


@pytest.mark.parametrize(
    ("board", "clues"), [(Board(3, diagonals=True), 3), (JIGSAW, 2), (HOPELESS, 0)], ids=str
)
def test_other_boards_have_other_minima(board, clues, tmp_path):
    result = unextendable(board, prove_minimum=True, certificate=tmp_path / "c.gz")
    assert (result.clues, result.minimum) == (clues, True)
    assert len(claims_in(tmp_path / "c.gz")[0]["position"]) == clues


def test_a_layout_with_no_solution_needs_no_search():
    assert unextendable(HOPELESS).position == Position(HOPELESS)


def test_a_search_that_skips_moves_gets_no_verdict(monkeypatch):
    """It takes empty lines to be alike, as they are where there are only boxes."""
    monkeypatch.setattr("sudoku_verify.search.classes.has_only_boxes", lambda board: True)
    with pytest.raises(Disagreement, match="the checker rejects"):
        unextendable(Board(3, diagonals=True), prove_minimum=True)


def test_a_spent_budget_is_not_taken_for_a_no(monkeypatch):
    monkeypatch.setattr(batches, "_GUESSES_A_CELL_FOR_MANY_MOVES", 0)
    monkeypatch.setattr(batches, "_GUESSES_FOR_ONE_MOVE", 0)
    assert len(unextendable(Board(2), all_classes=True).positions) == 3


@pytest.mark.parametrize(
    ("board", "extra", "clues"),
    [((2, 2), "anti-king", 0), ((2, 2), "anti-knight", 2), ((2, 2), "disjoint", 3)],
)
def test_extra_groups_keep_the_evidence(cli, board, extra, clues):
    flags = ["-n", board[0], "-k", board[1], "--extra", extra, "--json"]
    first = cli("unextendable", *flags).record
    least = cli("unextendable", *flags, "--prove-minimum").record
    assert (first["evidence"], least["evidence"]) == ("certified", "certified")
    assert first["minimal"] and least["minimum"] and least["clues"] <= first["clues"]
    assert least["clues"] == clues


def test_a_group_that_the_blockade_breaks_leaves_the_plan_for_a_line():
    board = Board(2, dimensions=3, groups=[[(1, 2, 3), (2, 1, 5)]])
    assert blockade(board).is_legal and len(blockade(board).moves) == board.side
    assert all(len(move.cell) == 3 for move in blockade(board))


def test_an_empty_position_gets_the_search_and_its_board_does_not():
    assert unextendable(Position(Board(2))).minimum
    assert not unextendable(Board(2)).minimum


def test_an_export_obeys_the_timeout(monkeypatch, tmp_path):
    found = unextendable(Board(2))
    monkeypatch.setattr(
        "sudoku_verify.commands.unextendable.unextendable.find_minimal", lambda *_: found
    )
    assert unextendable(Board(2), export=tmp_path, timeout=0).verdict == "unknown"
    assert not list(tmp_path.iterdir())


def test_all_draws_and_certifies_each_class(cli, tmp_path):
    run = cli("unextendable", "-n", 2, "--all", "--certificate", tmp_path / "c")
    assert run.code == 0
    assert run.out.count("has no place left") + run.out.count("has no label left") == 3
    assert "Class 3 of 3." in run.out and "Assumes:" in run.out
    assert [c["kind"] for c in claims_in(tmp_path / "c")] == ["minimum", "refutation", "refutation"]


@pytest.mark.parametrize(
    ("start", "clues"),
    [("r4c4=3", 2), ("r1c1=1 r1c2=2", 1), ("r1c1=1 r1c2=2 r2c3=3", 0), ("....341221434321", None)],
)
def test_from_counts_only_further_clues(cli, start, clues):
    run = cli("unextendable", "-n", 2, "--from", start, "--json")
    record = run.record
    assert (record["clues"], record["evidence"]) == (clues, "certified")
    assert (record["verdict"], run.code) == (("none", 1) if clues is None else ("found", 0))
    assert "4x4 board with 2x2 boxes" in record["notes"][0]
    if clues is not None:
        assert all(move in record["position"] for move in record["start"])


def test_from_marks_what_it_adds(cli):
    out = cli("unextendable", "-n", 2, "--from", "r1c1=1 r1c2=2").out
    assert "it takes 1 further clue" in out and "Add r2c3=3" in out and "[3]" in out


def test_nothing_spoils_one_cell_or_a_full_grid(cli, tmp_path):
    assert cli("unextendable", "-n", 1, "--certificate", tmp_path / "c").code == 1
    assert claims_in(tmp_path / "c")[0]["kind"] == "unspoilable"
    assert cli("unextendable", "--from", FULL).out.startswith("NONE (certified)")


def test_the_json_reads_back_as_an_unextendable_position(cli):
    run = cli("unextendable", "--prove-minimum", "--json")
    assert run.record["minimum"] is True and run.record["classes"] == [1, 1, 11, 74]
    assert cli("extend", "-", "--json", stdin=run.out).record["verdict"] == "unextendable"


def test_the_exported_formula_is_unsatisfiable(cli, tmp_path):
    cli("unextendable", "-n", 2, "--export", tmp_path)
    _, *lines = (tmp_path / "position-1.cnf").read_text().splitlines()
    assert Cadical([*map(int, line.split()[:-1])] for line in lines).solve() is False


def test_a_time_out_is_unknown_and_writes_no_certificate(cli, tmp_path):
    arguments = ["-n", 4, "--prove-minimum", "--jobs", 1, "--timeout", 0.2, "--json"]
    run = cli("unextendable", *arguments, "--certificate", tmp_path / "c")
    assert (run.code, run.record["verdict"], run.record["evidence"]) == (3, "unknown", None)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-n", 6, "--prove-minimum"], "up to 625 cells"),
        (["-n", 10**9], "the limit is 20,000"),
        (["-n", 101, "--certificate", "c"], "too large to certify"),
        (["-n", 101, "--diagonals"], "too large to certify"),
        (["--from", "r1c1=1 r1c2=1"], "both put 1 in row 1"),
        (["--checkpoint", "c"], "needs --prove-minimum"),
        (["--all", "--checkpoint", "c", "--certificate", "c"], "would overwrite"),
        (["--all", "--checkpoint", "no/such/c"], "there is no folder"),
        (["--all", "--jobs", 10**6], "jobs must be from 1 to"),
        (["--all", "--scheduler", ""], "address is empty"),
        (["--state"], "--from, which is missing"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli("unextendable", *arguments)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err.splitlines()[-1]
    assert not list(tmp_path.iterdir())


def test_a_position_as_the_start_implies_the_search():
    result = unextendable(Position(Board(2), [Move.of(1, 1, 1)]))
    assert (result.clues, result.minimum) == (2, True)
