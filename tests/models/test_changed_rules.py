import pytest
from hypothesis import given, strategies as st

from sudoku_models import BadInput, Board, Game, Mirror, Move, Player, Position, Role, play_against
from sudoku_models.games import game_for
from sudoku_models.python_strategy import PythonStrategy
from sudoku_models.referee import begin
from sudoku_verify.reading.strategy_file import parse_strategy

ORDERS = st.lists(st.sampled_from(Role), min_size=2, max_size=7).filter(lambda o: len(set(o)) == 2)


def first_legal(position, game):
    return next(position.legal_moves(), None)


@given(ORDERS, st.integers(0, 30), st.sampled_from(Role))
def test_the_counts_are_those_of_the_repeated_list(order, played, side):
    game, movers = Game(order), order * 200
    assert game.mover(played) is game.after(played).mover() is movers[played]
    assert game.after(played).mover(3) is movers[played + 3]
    assert game.moves_of(side, played) == movers[:played].count(side)
    places = [place for place, mover in enumerate(movers) if mover is side]
    assert game.played_before(side, played) == places[played]


def test_a_game_does_not_depend_on_its_spelling():
    assert Game("first, second,first,second") == Game()
    assert Game(["spoiler", "solver"]) == game_for(Role.SOLVER, first="spoiler")
    assert Game("first,second,first").turns == ("first", "second", "first")


@pytest.mark.parametrize(
    ("game", "words", "changes"),
    [
        (Game(), "the Sudoku game", {}),
        (Game(misere=True), "the misère Sudoku game", {"misere": True}),
        (Game("spoiler,solver"), "the Solver-Spoiler game with Spoiler first", {}),
        (
            Game("second,first"),
            "the Sudoku game with the turns second,first",
            {"turns": ["second", "first"]},
        ),
    ],
)
def test_a_game_states_its_rules(game, words, changes):
    assert (str(game), game.changes(), game.is_usual) == (words, changes, not changes)


@pytest.mark.parametrize(
    ("side", "keywords", "cause"),
    [
        (Player.FIRST, {"turns": "first,second,third"}, "unknown side 'third'"),
        (Player.FIRST, {"turns": ""}, "unknown side ''"),
        (Player.FIRST, {"turns": []}, "no side"),
        (Player.FIRST, {"turns": 3}, "a list of sides"),
        (Player.FIRST, {"turns": "first,first"}, "gives second no turn"),
        (Player.FIRST, {"turns": "first,second,solver"}, "mixes two games"),
        (Player.FIRST, {"turns": "solver,spoiler"}, "here they are first and second"),
        (Player.FIRST, {"turns": ["first"] * 32 + ["second"]}, "the limit is 32"),
        (Player.FIRST, {"misere": "no"}, "true or false"),
        (Role.SOLVER, {"turns": "solver,spoiler", "first": "solver"}, "leave --first out"),
        (Role.SOLVER, {"misere": True}, "--misere is for the Sudoku game"),
    ],
)
def test_rules_that_make_no_sense_are_refused(side, keywords, cause):
    with pytest.raises(BadInput, match=cause):
        game_for(side, **keywords)


def test_in_misere_play_the_side_with_no_move_wins():
    board, only = Board(1), Move.of(1, 1, 1)
    lost = play_against(PythonStrategy("first", first_legal), board, [], misere=True)
    assert (lost.game, lost.reply) == ((only,), None)
    assert play_against(Mirror(), board, [only], misere=True).is_solution
    assert play_against(Mirror(), board, [only]).reply == only


def test_a_strategy_plays_every_turn_of_its_side_and_sees_the_opponents_latest_move():
    text = 'role = "second"\n[[rule]]\nplay = ["r + filled - 1", "c", "x + filled - 1"]'
    board = Board(1, 5)
    turns = "first,first,second,second"
    contest = begin(parse_strategy(text, board), Position(board), turns=turns)
    theirs = (Move.of(5, 5, 5), Move.of(1, 1, 1))
    waiting = contest.after(theirs[0])
    assert waiting.game == theirs[:1]
    assert waiting.after(theirs[1]).game == (*theirs, Move.of(2, 1, 2), Move.of(3, 1, 3))


def test_a_mirror_has_one_reply_to_a_move_and_none_before_there_is_one():
    move = Move.of(1, 1, 1)
    twice = play_against(Mirror(), Board(2), [move], turns="first,second,second")
    assert twice.game == (move, twice.reply)
    assert play_against(Mirror(), Board(2), [], turns="second,first").reply is None
