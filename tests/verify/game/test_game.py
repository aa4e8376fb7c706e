import json
import subprocess
import sys
from functools import cache, reduce
from itertools import count
from random import Random

import pytest

from sudoku_check import check_file
from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.move import conflict
from sudoku_verify.commands.game import mirrors, winner
from sudoku_verify.commands.game.game import game
from sudoku_verify.commands.game.mirrors import SafeMirror
from sudoku_verify.evidence.result import Evidence
from sudoku_verify.evidence.run import Interrupted
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.kernel.shapes import Shapes
from sudoku_verify.search.layout import bits
from sudoku_verify.search.nimbers import search
from sudoku_verify.search.nimbers.graph import ConflictGraph
from sudoku_verify.search.nimbers.search import NimberSearch

LOPSIDED = Board.jigsaw([[1, 1, 1, 2], [1, 3, 2, 2], [3, 3, 4, 4], [3, 2, 4, 4]])


def late(board, most, seed):
    """Random moves, until at most `most` are legal."""
    graph, random, played = ConflictGraph.of(Position(board), 10_000), Random(seed), []
    legal = graph.everything
    while legal.bit_count() > most:
        played.append(random.choice(list(bits(legal))))
        legal &= ~graph.conflicts[played[-1]]
    return Position(board, [graph.moves[number] for number in played])


def by_the_book(position):
    """The nimber and the winning moves, from the mex rule and sums of games alone."""
    named = dict(enumerate(position.legal_moves()))
    legal, board = frozenset(named), position.board
    near = {a: frozenset(b for b in legal if conflict(board, named[a], named[b])) for a in legal}

    @cache
    def nimber(moves):
        part = frozenset(sorted(moves)[:1])
        while (grown := moves & part.union(*(near[move] for move in part))) != part:
            part = grown
        if part != moves:
            return nimber(part) ^ nimber(moves - part)
        reached = {nimber(moves - near[move]) for move in moves}
        return next(value for value in count() if value not in reached)

    return nimber(legal), {named[move] for move in legal if nimber(legal - near[move]) == 0}


@pytest.mark.parametrize(
    ("board", "most"),
    [
        (Board(1, 3), 27),
        (Board(2), 30),
        (Board(2, diagonals=True), 30),
        (LOPSIDED, 34),
        (Board(2, groups=[[(1, 1), (2, 3)], [(3, 1), (4, 3), (2, 4)]]), 30),
        (Board(2, 3), 26),
        (Board(3), 26),
        (Board(2, dimensions=3), 40),
    ],
    ids=str,
)
def test_nimber_and_winning_moves_are_those_of_the_mex_rule(board, most):
    position = late(board, most, seed=2)
    result = game(position)
    assert (result.nimber, set(result.winning_moves)) == by_the_book(position)
    assert result.all_winning_moves
    assert result.verdict == ("first-wins" if result.nimber else "second-wins")


@pytest.mark.parametrize("board", [Board(2), Board(1, 4), Board(2, diagonals=True)], ids=str)
def test_search_alone_finds_the_empty_4x4_a_second_player_win(board):
    graph = ConflictGraph.of(Position(board), 64)
    assert NimberSearch(graph.parts()).nimber() == 0


def test_a_full_table_loses_only_time(monkeypatch):
    position = late(Board(2, 3), 26, seed=2)
    roomy = game(position)
    monkeypatch.setattr(search, "_TABLE_ENTRIES", 512)
    cramped = game(position)
    assert (cramped.nimber, cramped.winning_moves) == (roomy.nimber, roomy.winning_moves)


def test_moves_on_both_sides_of_a_word_boundary():
    """A move and its copies conflict with each other and the same moves, so they play as one."""
    position = late(Board(2, 3), 20, seed=3)
    graph = ConflictGraph.of(position, 20)
    copies = [number for number in range(len(graph.moves)) for _ in range(6)]
    conflicts = [
        sum(1 << i for i, other in enumerate(copies) if graph.conflicts[number] >> other & 1)
        for number in copies
    ]
    copied = ConflictGraph(tuple(graph.moves[number] for number in copies), tuple(conflicts))
    found = NimberSearch(copied.parts())
    assert len(copied.parts()[-1].moves) > 64
    assert (found.nimber(), set(found.winning_moves())) == by_the_book(position)


def test_symmetric_positions_share_a_shape_and_others_do_not():
    graph = ConflictGraph.of(Position(Board(2)), 64)

    def shape_after(*moves):
        taken = [graph.conflicts[graph.moves.index(Move.of(*move))] for move in moves]
        return Shapes(list(graph.conflicts)).shape(graph.everything & ~reduce(int.__or__, taken))

    assert shape_after((1, 1, 1)) == shape_after((3, 4, 2))
    assert shape_after((1, 1, 1), (1, 2, 2)) != shape_after((1, 1, 1), (1, 3, 2))


@pytest.mark.parametrize(
    ("board", "moves", "verdict", "evidence"),
    [
        (Board(3), [], "first-wins", "certified"),
        (Board(3), [(1, 2, 7)], "second-wins", "certified"),
        (Board(4, diagonals=True), [(1, 2, 7)], "first-wins", "certified"),
        (Board(2, dimensions=3), [], "second-wins", "certified"),
        (Board(1001), [], "first-wins", "solver"),
        (Board(1000), [(1, 2, 3)], "first-wins", "solver"),
        (Board(2, dimensions=4), [], "second-wins", "solver"),
    ],
    ids=str,
)
def test_a_mirror_names_the_winner_beyond_any_search(board, moves, verdict, evidence):
    start = Position(board, [Move.of(*move) for move in moves])
    result = game(start)
    assert (result.verdict, result.evidence) == (verdict, evidence)
    assert result.nimber == (None if verdict == "first-wins" else 0)
    assert result.all_winning_moves == (verdict == "second-wins")
    assert [start.allows(move) for move in result.winning_moves] == [True] * (result.nimber != 0)


def test_z3_is_spared_only_where_the_moves_cannot_pair_up():
    def may_pair_up(position):
        return ConflictGraph.of(position, 128).may_pair_up()

    mirrored = [Move.of(1, 1, 1), Move.of(4, 4, 1), Move.of(1, 2, 2), Move.of(4, 3, 2)]
    assert all(may_pair_up(Position(Board(2), mirrored[:count])) for count in range(5))
    assert may_pair_up(Position(Board(1, 3)))
    assert not may_pair_up(late(Board(2, 3), 46, seed=2))


def test_an_unsafe_mirror_names_no_winner():
    # The start is its own image under `mirror`, which fails along a diagonal.
    board = Board(12, diagonals=True)
    start = Position(board, [Move.of(1, 2, 1), Move.of(144, 143, 1)])
    assert game(start).verdict == "unknown"


def test_a_crowded_position_is_tried_against_the_built_in_mirrors(monkeypatch):
    monkeypatch.setattr("sudoku_verify.commands.game.mirrors.MAX_CLUES", 0)
    result = game(Position(Board(3), [Move.of(1, 1, 1), Move.of(9, 9, 9)]))
    assert (result.evidence, result.winning_moves) == ("certified", (Move.of(5, 5, 5),))


def test_a_mirror_that_the_search_contradicts_is_an_internal_error(monkeypatch):
    wrong = SafeMirror("", Move.of(1, 1, 1), Evidence.CERTIFIED)
    monkeypatch.setattr(mirrors, "safe_mirror", lambda *_: wrong)
    with pytest.raises(Disagreement):
        game(Board(2))


def test_a_search_that_is_out_of_reach_or_time_gives_no_verdict(monkeypatch):
    assert game(late(Board(3), 300, seed=1)).verdict == "unknown"
    assert game(LOPSIDED, timeout=0).verdict == "unknown"
    monkeypatch.setattr(winner, "MAX_POSITIONS", 50)
    result = game(LOPSIDED)
    assert (result.verdict, result.evidence, result.nimber) == ("unknown", None, None)
    assert "50 positions" in result.reason


@pytest.mark.parametrize("shortest", [False, True])
def test_an_interrupt_gives_no_verdict(shortest):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        game(LOPSIDED, shortest=shortest, progress=interrupt)
    assert stop.value.result.verdict == "unknown"
    assert stop.value.result.position.is_maximal == shortest


@pytest.mark.parametrize(
    ("board", "size"),
    [(Board(1), 1), (Board(1, 2), 2), (Board(1, 3), 5), (Board(1, 4), 8), (Board(2), 8)],
    ids=str,
)
def test_the_smallest_maximal_position_is_certified_up_to_4x4(board, size):
    result = game(board, shortest=True)
    assert (result.size, result.minimum, result.evidence) == (size, True, "certified")
    assert result.position.is_maximal


@pytest.mark.parametrize(
    ("board", "most"),
    [(Board(2, 3), 18), (Board(3), 41), (Board(3, diagonals=True), 41), (Board(4), 128)],
    ids=str,
)
def test_beyond_4x4_half_the_board_is_enough_and_is_not_called_a_minimum(board, most, monkeypatch):
    monkeypatch.setattr("sudoku_verify.search.annealing._MOST_WORK", 10_000)
    result = game(board, shortest=True)
    assert result.size <= most
    assert result.position.is_maximal
    assert not result.minimum


def test_a_case_split_that_is_cut_short_claims_no_minimum(monkeypatch):
    monkeypatch.setattr("sudoku_verify.search.nimbers.maximal.MAX_CASES", 10)
    assert not game(Board(2), shortest=True).minimum


def test_the_shortest_ending_keeps_its_start():
    start = late(Board(2, dimensions=3), 20, seed=1)
    result = game(start, shortest=True)
    assert result.minimum
    assert result.position.is_maximal
    assert start.moves < result.position.moves


def test_shortest_refuses_a_board_beyond_its_limit():
    with pytest.raises(BadInput, match="10,000 cells"):
        game(Board(10**9), shortest=True)


def test_the_command_reports_every_winning_move(cli):
    run = cli("game", "-n", 1, "-k", 2, "--from", "r1c1=1", "--json")
    assert (run.code, run.record["verdict"], run.record["nimber"]) == (0, "first-wins", 1)
    assert run.record["winning_moves"] == [[1, 2, 2], [2, 1, 2], [2, 2, 1], [2, 2, 2]]


def test_the_command_refuses_an_illegal_start_and_names_the_clash(cli):
    run = cli("game", "--from", "r1c1=1 r1c5=1")
    assert run.code == 2
    assert "r1c1 and r1c5" in run.err


def test_the_command_writes_a_certificate_or_says_that_it_has_none(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("sudoku_verify.commands.game.winner.MAX_NODES", 5)
    path = tmp_path / "game.jsonl"
    unmirrored = cli(
        "game", "-n", 2, "--from", "r1c1=1 r1c2=2 r2c1=3 r3c3=2", "--certificate", path
    )
    assert "(exhaustive)" in unmirrored.out
    assert "No certificate was written: a certificate would take more than 5" in unmirrored.out
    assert not path.exists()
    assert cli("game", "-n", 2, "--from", "r1c1=1", "--certificate", path).code == 0
    [outcome] = check_file(path)
    assert outcome.valid
    assert "from r1c1=1" in outcome.statement


def test_a_maximal_position_reads_back_as_a_loss_for_the_player_to_move(cli):
    found = cli("game", "-n", 1, "-k", 3, "--shortest", "--json").record
    assert cli("game", "--from", json.dumps(found), "--json").record["nimber"] == 0


def test_a_mirror_is_sought_for_so_much_work_and_no_longer(monkeypatch):
    start = Position(Board(3), [Move.of(1, 1, 1)])
    assert game(start).mirror
    monkeypatch.setattr("sudoku_verify.commands.game.mirrors._SECONDS_OF_Z3", 0)
    assert game(start).verdict == "unknown"


@pytest.mark.parametrize("line", ["game -n 2", "game -n 2 --misere", "trap -n 2"])
def test_no_solver_is_loaded_where_none_is_used(line):
    command = [sys.executable, "-X", "importtime", "-m", "sudoku_verify", *line.split()]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "attrs" in loaded
    assert not {"z3", "pysat"} & set(loaded)
