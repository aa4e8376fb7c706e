import functools
import itertools
import os
import random
import time

import pytest
from hypothesis import Phase, find, settings

from sudoku_models import play_against
from sudoku_verify import Board, Loss, Move, Position, PythonStrategy, prove
from sudoku_verify.testing import games_against

START = Position.from_rows(Board(2), [[1, 2, 3, 0], [3, 0, 0, 0], [0, 0, 0, 3], [0, 3, 2, 1]])
SEEN = []


def mirror(position, game):
    top = position.board.side + 1
    return Move(tuple(top - i for i in game[-1].cell), game[-1].label)


def first_legal(position, game):
    return next(position.legal_moves(), None)


def forgetful(position, game):
    """Mirror, until the label 2 comes in two rounds running."""
    return None if [move.label for move in game[::-2][:2]] == [2, 2] else mirror(position, game)


@pytest.mark.parametrize("last_moves", [None, 1])
def test_a_function_is_proved_by_playing_every_game(last_moves):
    result = prove(PythonStrategy("second", mirror, last_moves=last_moves), START)
    assert (result.verdict, result.evidence, result.rules) == ("proved", "exhaustive", None)
    assert "depends on nothing but" in result.assumes[0]


def test_games_that_reach_one_position_are_told_apart_by_their_order():
    late = Move.of(2, 4, 2), Move.of(2, 3, 1), Move.of(1, 4, 4)

    def fussy(position, game):
        return None if game[::2] == late else mirror(position, game)

    assert prove(PythonStrategy("second", fussy), START).game[::2] == late


@pytest.mark.parametrize(
    ("role", "move", "board"),
    [
        ("second", forgetful, Board(2, 3)),
        ("second", mirror, Board(3)),
        ("first", first_legal, Board(1, 2)),
        ("solver", first_legal, Board(2, diagonals=True)),
        ("spoiler", first_legal, Board(1, 2)),
    ],
)
def test_a_flawed_function_is_refuted_in_any_role(role, move, board):
    assert prove(PythonStrategy(role, move), board).verdict == "refuted"


def test_a_function_cannot_tell_in_what_order_a_position_was_filled():
    orders = []

    def look(position, game):
        orders.append((list(position.moves), list(position.moves - {game[0]})))

    moves, shuffled = list(START), random.Random(0)
    for _ in range(30):
        position = Position(START.board, shuffled.sample(moves, len(moves)))
        PythonStrategy("second", look).reply(position, (moves[0],))
    assert orders == [(moves, orders[0][1])] * 30


def test_the_proof_and_the_referee_show_a_function_its_moves_in_one_order():
    def orderly(position, game):
        return mirror(position, game) if list(position.moves) == list(position) else None

    strategy = PythonStrategy("second", orderly)
    assert prove(strategy, START).verdict == "proved"
    assert not isinstance(play_against(strategy, START, [Move.of(1, 4, 4)]), Loss)


class Counting:
    calls = 0

    def in_itself(self, position, game):
        self.calls += 1
        return mirror(position, game)

    def in_its_class(self, position, game):
        Counting.calls += 1
        return mirror(position, game)


def in_a_global(position, game):
    SEEN.append(game)
    return mirror(position, game)


def in_a_helper(position, game):
    return in_a_global(position, game)


def in_a_default(position, game, first={}):  # noqa: B006
    first.setdefault("move", game[0])
    return mirror(position, game)


def in_a_closure():
    counter = itertools.count()
    return lambda position, game: mirror(position, game) if next(counter) < 10**9 else None


def in_the_dice(position, game):
    return mirror(position, game) if random.random() > 1e-12 else None


def out_of_sight(position, game):
    return mirror(position, game) if os.urandom(1)[0] % 8 else None


@pytest.mark.parametrize(
    "move",
    [
        *(Counting().in_itself, Counting().in_its_class, in_a_global, in_a_helper),
        *(in_a_default, in_a_closure(), in_the_dice, functools.partial(in_a_global)),
    ],
)
def test_a_function_with_state_is_never_proved(move):
    result = prove(PythonStrategy("second", move), START)
    assert result.verdict == "unknown" and "keeps state" in result.reason
    assert result.safe_rounds is None


def test_a_function_whose_answers_vary_is_never_proved():
    assert prove(PythonStrategy("second", out_of_sight), START).verdict != "proved"


def test_a_time_out_inside_the_function_is_no_fault_in_it():
    result = prove(PythonStrategy("second", lambda *_: time.sleep(60)), START, timeout=0.3)
    assert (result.verdict, result.reason) == ("unknown", "the time ran out")


def test_a_cache_is_no_state():
    assert prove(PythonStrategy("second", functools.cache(mirror), last_moves=1), START).ok


@pytest.mark.parametrize(
    ("strategy", "length"),
    [(PythonStrategy("second", forgetful), 3), ("examples/strategies/singles-first.toml", 3)],
)
def test_hypothesis_shrinks_a_lost_game(root, strategy, length):
    strategy = root / strategy if isinstance(strategy, str) else strategy
    games = games_against(strategy, Board(2), max_moves=8)
    shrinking = settings(max_examples=200, phases=[Phase.generate, Phase.shrink])
    loss = find(games, lambda end: isinstance(end, Loss), settings=shrinking)
    assert len(loss.game) <= length
