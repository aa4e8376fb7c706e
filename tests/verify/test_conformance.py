"""One suite for every kind of board: the three statements of the rules, then each command."""

import json
from itertools import combinations
from random import Random

import pytest

from sudoku_check.rules import board_of
from sudoku_models.move import all_moves, conflict
from sudoku_models.solutions import is_extendable
from sudoku_verify import Board, Loss, Move, Position, extend, play_against, read_strategy
from sudoku_verify.evidence.certificates import board_fields
from sudoku_verify.search.layout import layout_of

JIGSAW = [[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 3, 4], [3, 4, 4, 4]]
BOARDS = {
    "-n 2": Board(2),
    "-n 3 -k 2": Board(3, 2),
    "-n 1 -k 3": Board(1, 3),
    "-n 2 --diagonals": Board(2, diagonals=True),
    "--regions 1112122233343444": Board.jigsaw(JIGSAW),
    "-n 2 --dimensions 3": Board(2, dimensions=3),
}


@pytest.fixture(params=BOARDS)
def flags(request):
    return request.param


@pytest.fixture
def board(flags):
    return BOARDS[flags]


@pytest.fixture
def certified(cli, flags, board, tmp_path):
    """Run a command, and see that `check` accepts its certificate as one about this board."""

    def run(*arguments):
        path = tmp_path / "certificate.jsonl.gz"
        record = cli(*arguments, *flags.split(), "--json", "--certificate", path).record
        assert record["evidence"] == "certified"
        checked = cli("check", path, "--json")
        assert checked.code == 0
        assert {board_of(each["claim"]) for each in checked.records} == {
            board_of(board_fields(board))
        }
        return record

    return run


def position_in(record, board):
    return Position(board, (Move.of(*move) for move in record["position"]))


def nearly_solved(board, gaps):
    return Position(board, list(extend(Position(board)).solution)[gaps:])


def test_the_model_the_checker_and_the_encoding_have_the_same_units(board):
    layout = layout_of(board)
    units = {frozenset(board.cells_of(unit)) for unit in board.units()}
    assert units == set(map(frozenset, board_of(board_fields(board)).groups.values()))
    assert units == {frozenset(layout.cells[cell] for cell in unit) for unit in layout.units}


def test_the_model_and_the_checker_see_the_same_conflicts(board):
    rules = board_of(board_fields(board))
    moves = [move for move in all_moves(board) if move.label <= 2]
    for pair in combinations(Random(0).sample(moves, min(len(moves), 40)), 2):
        assert conflict(board, *pair) != rules.is_legal(tuple(move.as_list()) for move in pair)


def test_extend_completes_a_position(certified, board):
    move = Move((2,) * board.dimensions, 2)
    solution = Position.from_rows(board, certified("extend", move)["solution"])
    assert solution.is_solution
    assert move in solution.moves


def test_extend_sorts_the_moves_and_repairs_a_position(certified, board):
    position = nearly_solved(board, 2)
    record = certified("extend", position, "--moves")
    assert len(record["forced"]) == 2 and record["moves_complete"]
    clue = max(position.moves)
    wrong = Move(clue.cell, clue.label % board.side + 1)
    record = certified("extend", Position(board, position.moves ^ {clue, wrong}), "--repair")
    assert {"clue": wrong.as_list(), "labels": [clue.label]} in record["suspects"]


def test_what_unextendable_prints_reads_back_as_unextendable(cli, certified, board):
    record = certified("unextendable")
    assert position_in(record, board).is_legal
    assert (
        cli("extend", "-", "--json", stdin=json.dumps(record)).record["verdict"] == "unextendable"
    )
    if board.cell_count <= 16:
        assert not is_extendable(position_in(record, board))


def test_a_synthesized_strategy_is_proved_and_survives_a_game(
    cli, certified, flags, board, tmp_path
):
    path = tmp_path / "found.toml"
    assert certified("synthesize", "--output", path)["verdict"] == "found"
    assert certified("prove", path)["verdict"] == "proved"
    strategy, line = read_strategy(path), []
    for _ in range(2):
        line.append(next(play_against(strategy, board, line).legal_moves()))
    assert not isinstance(play_against(strategy, board, line), Loss)


def test_prove_refutes_a_strategy_that_repeats_the_move(cli, flags, board, tmp_path):
    cell = ["r", "c"] if board.dimensions == 2 else ["c1", "c2", "c3"]
    (tmp_path / "copy.toml").write_text(f'cell = {json.dumps(cell)}\nlabel = "x"')
    record = cli("prove", tmp_path / "copy.toml", *flags.split(), "--json").record
    assert (record["verdict"], record["game"]) == ("refuted", [record["reply"]])


def test_solver_wins_when_one_cell_is_left(certified, board):
    assert certified("trap", "--from", nearly_solved(board, 1))["verdict"] == "solver-wins"


def test_an_unextendable_start_is_a_win_in_no_moves(certified, board):
    record = certified("trap", "--from", position_in(certified("unextendable"), board))
    assert (record["verdict"], record["moves"]) == ("spoiler-wins", 0)


@pytest.mark.parametrize(("gaps", "verdict"), [(1, "first-wins"), (2, "second-wins")])
def test_game_counts_forced_moves(cli, flags, board, gaps, verdict):
    run = cli("game", "--from", nearly_solved(board, gaps), *flags.split(), "--json")
    assert (run.record["verdict"], run.record["nimber"]) == (verdict, gaps % 2)


def test_the_shortest_game_ends_in_a_maximal_position(certified, board):
    record = certified("game", "--shortest", "--from", nearly_solved(board, 4))
    assert position_in(record, board).is_maximal


def test_play_answers_a_move(cli, flags, board):
    run = cli("play", *flags.split(), stdin=" ".join("1" * (board.dimensions + 1)))
    assert "I play" in run.out
