import math
import shutil

import pytest
from hypothesis import given, settings, strategies as st

from sudoku_check import check_file
from sudoku_models import BadInput, Board, Game, Move, Position, Role
from sudoku_verify.commands.game.game import game
from sudoku_verify.commands.trap.trap import trap
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.evidence.run import Interrupted
from sudoku_verify.fuzz.minimax import shortest_win
from sudoku_verify.prover.row_fill.sizes import EXCEPT
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.search.extension.decide import Refuted, decide
from sudoku_verify.search.games.advice import good_move
from sudoku_verify.search.traps import wins
from sudoku_verify.search.traps.follow import Follower
from sudoku_verify.search.traps.search import Search

# Spoiler's moves with Solver first, and with Spoiler first. None where Solver wins.
SHORTEST = {
    (1, 1): (None, None),
    (1, 2): (1, None),
    (1, 3): (None, 2),
    (1, 4): (3, 3),
    (2, 2): (2, 3),
    (2, 3): (3, 4),
}
JIGSAW = Board.jigsaw(map(int, row) for row in ["11122", "11322", "43332", "44355", "44555"])


def at(board, text):
    return Position(board, [Move.of(*map(int, word)) for word in text.split()])


def claims_in(path):
    outcomes = list(check_file(path))
    assert all(outcome.valid for outcome in outcomes)
    return [outcome.claim for outcome in outcomes]


def end_of(result):
    position = result.position
    for move in result.line:
        position = position.play(move)
    return position


def assert_spoiler_wins_the_line(result):
    assert isinstance(decide(end_of(result)), Refuted)
    assert result.ending.core.moves <= end_of(result).moves
    assert isinstance(decide(result.ending.core), Refuted)
    played = len(result.line[result.first is Role.SOLVER :: 2])
    assert played == result.moves if result.optimal else played <= result.moves


@pytest.mark.parametrize("first", Role)
@pytest.mark.parametrize("shape", sorted({*SHORTEST, *EXCEPT}))
def test_small_boards_have_the_shortest_wins_that_are_stored(shape, first, root, tmp_path):
    moves = SHORTEST[tuple(sorted(shape))][first is Role.SPOILER]
    result = trap(Board(*shape), first=first, shortest=True, certificate=tmp_path / "c.jsonl")
    assert (result.moves, result.evidence) == (moves, Evidence.CERTIFIED)
    claims = claims_in(tmp_path / "c.jsonl")
    if moves is None:
        assert result.verdict is Verdict.SOLVER_WINS
        assert end_of(result).is_solution
        assert [claim["kind"] for claim in claims] == ["solver-wins"]
    else:
        assert (result.verdict, result.optimal) == (Verdict.SPOILER_WINS, True)
        assert_spoiler_wins_the_line(result)
        kinds = [(claim["kind"], claim["moves"]) for claim in claims]
        assert kinds == [("spoiler-wins", moves), ("no-faster-win", moves)]
    name = f"trap-{shape[0]}x{shape[1]}-{first}-first.jsonl.gz"
    assert claims_in(root / "proofs" / "certificates" / name) == claims


@pytest.mark.parametrize("first", Role)
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 3)])
def test_plain_minimax_gives_the_same_table(shape, first):
    moves = SHORTEST[shape][first is Role.SPOILER]
    assert shortest_win(Position(Board(*shape)), Game([first, first.other])) == (moves or math.inf)


@pytest.mark.parametrize(("first", "moves"), [(Role.SOLVER, 6), (Role.SPOILER, 7)])
def test_spoiler_wins_9x9(first, moves, tmp_path):
    result = trap(Board(3), first=first, certificate=tmp_path / "c.jsonl.gz")
    assert (result.verdict, result.evidence) == (Verdict.SPOILER_WINS, Evidence.CERTIFIED)
    assert (result.moves, result.optimal) == (moves, False)
    assert_spoiler_wins_the_line(result)
    assert claims_in(tmp_path / "c.jsonl.gz") == [result.win[0]]


@pytest.mark.parametrize(
    "board", [Board(2, diagonals=True), Board(2, 3, diagonals=True), JIGSAW, Board(2, dimensions=3)]
)
def test_spoiler_wins_on_every_kind_of_board(board):
    result = trap(board)
    assert (result.verdict, result.evidence) == (Verdict.SPOILER_WINS, Evidence.CERTIFIED)
    assert_spoiler_wins_the_line(result)


@pytest.fixture(scope="module")
def win_on_9x9():
    with open_stages(NEVER) as stages:
        search = Search(Board(3), stages)
        return search.sets, search.chase(0, Role.SOLVER, 6)


@settings(max_examples=15)
@given(random=st.randoms(use_true_random=True))
def test_following_the_9x9_trap_beats_a_solver_who_hinders_it(win_on_9x9, random):
    sets, win = win_on_9x9
    follower, position = Follower(sets, win), Position(sets.board)
    for _ in range(win.moves):
        replies = sets.legal(sets.set_of(position))
        reply = random.choice(sets.moves(random.choice([replies, follower.toughest(replies)])))
        position, follower = position.play(reply), follower.after(sets.set_of([reply]))
        if follower.play:
            position = position.play(sets.move(follower.play))
        if not follower.trap.cases:
            break
    assert isinstance(decide(position), Refuted)


def test_each_named_threat_would_leave_no_solution():
    result = trap(Board(2), first=Role.SPOILER)
    position, named = result.position, 0
    for move, threats in zip(result.line, result.threats, strict=True):
        position = position.play(move)
        for threat in threats:
            named += threat.within == 1
            assert shortest_win(position.play(threat.move), Game("solver,spoiler")) < threat.within
    assert named


def test_solver_can_be_forced_to_open_a_trap():
    start = at(Board(1, 3), "111")
    assert trap(start, first=Role.SPOILER).verdict is Verdict.SOLVER_WINS
    assert trap(start, first=Role.SOLVER).moves == 1


@pytest.mark.parametrize("first", Role)
def test_an_unextendable_start_is_a_win_in_no_moves(first):
    result = trap(at(Board(3), "111 122 133 244 374"), first=first, shortest=True)
    assert (result.verdict, result.moves, result.optimal) == (Verdict.SPOILER_WINS, 0, True)
    assert result.line == ()


def test_a_board_without_solutions_is_a_win_in_no_moves():
    assert trap(Board(1, 3, diagonals=True)).moves == 0


@pytest.mark.parametrize("first", Role)
def test_solver_has_won_a_solved_board(first):
    assert trap(at(Board(1, 2), "111 122 212 221"), first=first).verdict is Verdict.SOLVER_WINS


def test_a_search_cut_off_by_depth_keeps_its_certified_bound(tmp_path):
    result = trap(Board(2, 3), depth=2, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.evidence) == (Verdict.UNKNOWN, None)
    assert (result.at_least, result.moves) == (3, None)
    [claim] = claims_in(tmp_path / "c.jsonl")
    assert (claim["kind"], claim["moves"]) == ("no-faster-win", 3)


def test_holding_out_to_the_depth_is_no_win_for_solver():
    assert trap(Board(1, 3), depth=1).verdict is Verdict.UNKNOWN


def test_a_time_out_is_unknown_and_writes_no_certificate(tmp_path):
    result = trap(Board(3), timeout=0, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.at_least, result.moves) == (Verdict.UNKNOWN, 0, None)
    assert not list(tmp_path.iterdir())


def test_an_interrupt_keeps_both_bounds_and_their_certificates(tmp_path):
    def interrupt(text):
        if "every game of 4" in text:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        trap(Board(3), shortest=True, certificate=tmp_path / "c.jsonl", progress=interrupt)
    result = caught.value.result
    assert (result.verdict, result.at_least, result.moves) == (Verdict.UNKNOWN, 4, 6)
    assert [claim["moves"] for claim in claims_in(tmp_path / "c.jsonl")] == [6, 4]


@pytest.mark.skipif(not shutil.which("lake"), reason="needs Lean")
@pytest.mark.parametrize("turns", ["solver,spoiler", "solver,solver,spoiler"])
def test_both_commands_can_be_verified(turns):
    renamed = turns.replace("solver", "first").replace("spoiler", "second")
    results = (
        trap(Board(2), turns=turns, verified=True),
        game(Board(2), turns=renamed, verified=True),
    )
    assert [(result.evidence, result.assumes) for result in results] == [("verified", ())] * 2


def test_a_search_that_prunes_too_much_is_caught_by_the_checker(monkeypatch):
    monkeypatch.setattr(wins.Case, "replies", lambda self, sets, position: sets.everything)
    with pytest.raises(Disagreement, match="checker rejects"):
        trap(Board(1, 3))


def test_a_little_work_finds_a_better_win_than_row_fill():
    result = trap(Board(2, 5))
    assert (result.moves, result.evidence, result.assumes) == (5, Evidence.CERTIFIED, ())


def test_large_boards_rest_on_the_row_fill_theorem(monkeypatch):
    monkeypatch.setattr("sudoku_verify.commands.trap.alternating._SHORT_CHASE", 0.1)
    result = trap(Board(4))
    assert (result.verdict, result.evidence) == (Verdict.SPOILER_WINS, Evidence.SOLVER)
    assert (result.strategy, result.moves, result.optimal) == ("row-fill", 15, False)
    assert result.assumes
    assert_spoiler_wins_the_line(result)


def test_row_fill_gives_no_win_where_its_proof_fails(monkeypatch):
    failed = trap(Board(1, 3), depth=0)
    monkeypatch.setattr("sudoku_verify.commands.prove.prove.prove", lambda *_, **__: failed)
    result = trap(Board(10))
    assert (result.verdict, result.moves) == (Verdict.UNKNOWN, None)


@pytest.mark.parametrize(
    ("start", "options", "message"),
    [
        (at(Board(2), "111 141"), {}, "r1c1 and r1c4 both put 1 in row 1"),
        (2, {}, "Board or Position"),
        (Board(2), {"depth": -1}, "depth"),
        (Board(2), {"first": "nobody"}, "solver or spoiler"),
        (Board(3, dimensions=3), {}, "too large to search"),
        (Board(4), {"export": "formulas"}, "too large for the bounded formula"),
    ],
)
def test_bad_input_is_named(start, options, message):
    with pytest.raises(BadInput, match=message):
        trap(start, **options)


@pytest.mark.parametrize(
    ("shape", "turns", "length"),
    [
        ((2, 2), "solver,spoiler", 4),
        ((1, 4), "solver,spoiler", 6),
        ((1, 3), "solver,spoiler", 9),
        ((2, 2), "solver,solver,spoiler", 6),
        ((2, 2), "spoiler,solver,solver,solver", 16),
    ],
)
def test_both_players_advice_is_best_play(shape, turns, length):
    position, rules = Position(Board(*shape)), Game(turns)
    while not rules.winner(position):
        position = position.play(good_move(position, rules.after(len(position.moves)), None))
    assert len(position.moves) == length


@pytest.mark.parametrize("turns", ["solver,spoiler", "spoiler,solver", "first,second,second"])
def test_advice_is_legal_even_without_time_or_hope(turns):
    for position in (Position(Board(3)), Position(Board(10)), at(Board(2), "111 122 233")):
        assert position.allows(good_move(position, Game(turns), 0))
    assert good_move(at(Board(1, 2), "111 222"), Game(turns), None) is None
