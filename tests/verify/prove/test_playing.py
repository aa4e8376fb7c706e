"""The explicit methods, on their own."""

from contextlib import suppress

import pytest

from sudoku_models import Board, Loss, Position, play_against
from sudoku_verify import parse_strategy
from sudoku_verify.prover.play import every_game
from sudoku_verify.prover.play.goals import goals_of
from sudoku_verify.prover.play.hostile import Opponents
from sudoku_verify.prover.play.referee import FastReferee
from sudoku_verify.prover.play.shrinking import shrunk
from sudoku_verify.prover.question import Question
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.runtime.work import OutOfWork, Work


def flawed_mirror(when, play='["r", "c", "x"]'):
    """Mirror, but for one rule. R counts the rounds in a row in which the label was the row."""
    return parse_strategy(
        f'role = "second"\n[memory]\nR = 0\n[[rule]]\nwhen = "{when}"\nplay = {play}\n'
        '[[rule]]\nplay = ["N+1-r", "N+1-c", "x"]\nremember = { R = "R + 1 if x == r else 0" }'
    )


def referee_of(strategy, board):
    return FastReferee(Question(strategy, Position(board)), NEVER)


@pytest.mark.parametrize(
    ("board", "when", "rounds"),
    [
        (Board(2, 4), "at(1, 2) == 3 and at(4, 7) == 6 and at(6, 1) == 8 and x == 5", 4),
        (Board(4), "filled >= 20 and r == 3 and c == 14 and x == 9", 11),
        (Board(2, 4), "R == 5", 6),
        (Board(2, 4), "sum(at(5, j) != 0 for j in cols) >= 7", 7),
    ],
)
def test_hostile_play_steers_to_a_flaw_and_shrinks_the_game(board, when, rounds):
    strategy = flawed_mirror(when)
    referee = referee_of(strategy, board)
    opponents = Opponents(referee, goals_of(strategy, referee.player.machine), seed=0)
    line = shrunk(referee, opponents.hunt(Work.worth(30)))
    loss = play_against(strategy, board, referee.moves(line))
    assert isinstance(loss, Loss) and loss.reply_rule == 1
    assert len(line) == rounds


def test_a_search_that_is_stopped_goes_on_to_the_same_end():
    strategy, board = flawed_mirror("filled == 5 and at(1, 1) == 3 and x == 3"), Board(2)
    whole, halting = (every_game.EveryGame(referee_of(strategy, board)) for _ in range(2))
    whole.run(Work())
    while not halting.is_over:
        with suppress(OutOfWork):
            halting.run(Work(997))
    assert (halting.lost, halting.safe_rounds) == (whole.lost, 2)
    assert len(whole.lost) == 3


def test_a_search_that_runs_out_of_room_proves_only_the_rounds_that_it_has_played(monkeypatch):
    monkeypatch.setattr(every_game, "_BYTES_FOR_STATES", 50_000)
    search = every_game.EveryGame(referee_of(flawed_mirror("filled == 15"), Board(2)))
    search.run(Work())
    assert (search.is_over, search.is_won, search.safe_rounds) == (True, False, 2)
