from itertools import combinations

import pytest
from attrs import evolve

from sudoku_check import check_file
from sudoku_models import BadInput, Board, Position, Symmetry
from sudoku_verify.commands.game.game import game
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.commands.synthesize.synthesize import synthesize
from sudoku_verify.prover import mirror_search as search
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.work import OutOfWork, Work
from sudoku_verify.search.mirrors import find_by_z3


def jigsaw(symbols, **options):
    return Board.jigsaw([map(int, row) for row in symbols.split()], **options)


LOPSIDED = "1112 1322 3344 3244"
# A half turn tears these regions apart, but another symmetry keeps them.
SCRAMBLED = "1112 1222 3444 3334"


@pytest.mark.parametrize(
    ("board", "player"),
    [
        (Board(1), "first"),
        (Board(2, 3), "second"),
        (Board(3), "first"),
        (Board(3, 5), "first"),
        (Board(3, diagonals=True), "first"),
        (Board(4, diagonals=True), "second"),
        (Board(2, dimensions=3), "second"),
        (jigsaw("1112 4122 4432 4333", diagonals=True), "second"),
        (jigsaw(SCRAMBLED), "second"),
    ],
    ids=str,
)
def test_prove_proves_the_file_that_synthesize_writes(board, player, tmp_path):
    path = tmp_path / "found.toml"
    result = synthesize(board, output=path)
    assert (result.verdict, result.evidence, result.player) == ("found", "certified", player)
    proof = prove(path, board)
    assert (proof.verdict, proof.player) == ("proved", player)


def test_diagonals_on_an_even_board_need_other_labels():
    assert synthesize(Board(2)).symmetry.labels == (1, 2, 3, 4)
    assert synthesize(Board(2, diagonals=True)).symmetry.labels == (4, 3, 2, 1)
    assert prove("mirror", Board(2, diagonals=True)).verdict == "refuted"


def test_a_mirror_with_no_formula_is_written_as_a_table():
    board = jigsaw(SCRAMBLED)
    assert prove("complement", board).verdict == "refuted"
    result = synthesize(board)
    assert "cells = [" in result.strategy_file
    assert prove(result.strategy, board).verdict == "proved"


def test_a_start_need_not_be_symmetric_where_play_does_not_depend_on_it(cli):
    run = cli("synthesize", "--from", ".4.3.124423.3.1.", "--json")
    assert (run.code, run.record["evidence"], run.record["player"]) == (0, "certified", "second")


def test_clues_that_bar_the_same_moves_are_alike_on_a_large_board():
    """The half turn takes the first square of clues to the second with its labels exchanged."""
    rows = [[0] * 12 for _ in range(12)]
    rows[0][0] = rows[1][4] = rows[11][7] = rows[10][11] = 1
    rows[0][4] = rows[1][0] = rows[11][11] = rows[10][7] = 2
    start = Position.from_rows(Board(3, 4), rows)
    half_turn = Symmetry([range(12, 0, -1)] * 2, range(1, 13))
    assert synthesize(start).symmetry == half_turn
    assert find_by_z3(start) is not None


def pairs_in_rows(board):
    return [[(r, a), (r, b)] for r in board.labels for a, b in combinations(board.labels[1:], 2)]


@pytest.mark.parametrize(
    "board",
    [
        Board(2, groups=[[(1, 1)]]),
        Board(2, groups=[[(1, 1), (1, 2), (1, 3), (1, 4)], [(1, 1), (2, 2)]]),
        Board(2, groups=[[(1, 1), (2, 3), (2, 1)], [(4, 4), (3, 2)]]),
        evolve(jigsaw(SCRAMBLED), groups=[[(1, 2)], [(1, 1), (2, 1)]]),
        Board(4, groups=pairs_in_rows(Board(4))),
    ],
    ids=str,
)
def test_groups_that_forbid_nothing_new_hide_no_mirror(board, tmp_path):
    assert (synthesize(board).verdict, synthesize(board).player) == ("found", "second")
    assert game(board, certificate=tmp_path / "game.jsonl").mirror is not None


def test_the_search_stops_when_its_work_is_spent():
    start = Position(jigsaw(LOPSIDED))
    with pytest.raises(OutOfWork):
        search.find_mirror(start, work=Work(10))
    assert search.find_mirror(start, work=Work.worth(30)) is None


def test_none_names_the_family_and_no_loser(cli, tmp_path):
    path = tmp_path / "found.toml"
    run = cli("synthesize", "--regions", LOPSIDED.replace(" ", ""), "--output", path)
    assert run.code == 1
    assert run.out.startswith("NONE (solver)")
    assert "under one involution" in " ".join(run.out.split())
    assert "does not say who wins" in run.out
    assert not path.exists()


def test_the_command_writes_its_certificate_and_its_formulas(cli, tmp_path):
    path = tmp_path / "pairing.jsonl"
    run = cli("synthesize", "--certificate", path, "--export", tmp_path / "smt", "--json")
    assert (run.code, run.record["player"], run.record["opening"]) == (0, "first", [5, 5, 5])
    assert [outcome.valid for outcome in check_file(path)] == [True]
    assert len(list((tmp_path / "smt").glob("*.smt2"))) == 2


def test_an_unsafe_answer_from_z3_is_an_internal_error(monkeypatch, tmp_path):
    board, path = Board(2), tmp_path / "found.toml"
    wrong = search.Found(Symmetry.identity(board), None)
    monkeypatch.setattr(search, "find_mirror", lambda *_, **__: wrong)
    with pytest.raises(Disagreement):
        synthesize(board, output=path)
    assert not path.exists()


def test_a_missed_mirror_is_an_internal_error_and_not_none(monkeypatch):
    monkeypatch.setattr(search, "find_mirror", lambda *_, **__: None)
    with pytest.raises(Disagreement):
        synthesize(Board(2))


def test_running_out_of_time_is_not_none():
    assert synthesize(jigsaw(LOPSIDED), timeout=0).verdict == "unknown"


def test_a_board_beyond_the_limit_is_refused():
    with pytest.raises(BadInput, match="10,000 cells"):
        synthesize(Board(1001))
