"""Strategies that answer the last move, from a position and with extra groups."""

import pytest
from hypothesis import given, settings, strategies as st

from sudoku_check import check_file
from sudoku_models import BadInput, Board, Loss, Move, Position, play_against
from sudoku_models.variants import VARIANTS, with_variant
from sudoku_verify import prove, synthesize, testing
from sudoku_verify.fuzz.properties.strategies import user_strategies


def start(board, *moves):
    return Position(board, [Move.of(*map(int, move)) for move in moves])


def loses(strategy, position, line=()):
    reached = play_against(strategy, position, line)
    if isinstance(reached, Loss):
        return True
    return any(loses(strategy, position, (*line, move)) for move in reached.legal_moves())


@settings(max_examples=25)
@given(testing.boards(3, min_side=2, kinds=testing.KINDS), st.data())
def test_the_verdict_from_a_start_is_that_of_playing_every_game(board, data):
    strategy = data.draw(user_strategies(board))
    position = data.draw(testing.legal_positions(board).filter(lambda p: len(p.moves) > 1))
    assert prove(strategy, position).verdict == (
        "refuted" if loses(strategy, position) else "proved"
    )


def test_a_symmetric_start_gets_a_certificate(cli, tmp_path):
    path = tmp_path / "pairing.jsonl"
    run = cli(
        "prove", "mirror", "-n", "2", "--from", "r1c1=1 r4c4=1", "--certificate", path, "--json"
    )
    assert (run.code, run.record["evidence"]) == (0, "certified")
    [outcome] = check_file(path)
    assert outcome.valid
    assert "from r1c1=1 r4c4=1" in outcome.statement


def test_a_lopsided_start_gets_the_game_after_it():
    result = prove("mirror", start(Board(2), "111"))
    assert (result.verdict, len(result.game), result.clash) == ("refuted", 1, Move.of(1, 1, 1))


@pytest.mark.parametrize(
    ("moves", "verdict", "player"),
    [
        (["555"], "proved", "second"),
        (["111", "999"], "proved", "first"),
        (["551"], "refuted", "first"),
    ],
)
def test_an_opening_that_the_start_holds_has_been_made(moves, verdict, player):
    result = prove("complement", start(Board(3), *moves))
    assert (result.verdict, result.player) == (verdict, player)


@pytest.mark.parametrize("strategy", ["row-fill", "any-involution", "higher-dimensions"])
def test_a_claim_about_the_empty_board_takes_no_start(strategy):
    with pytest.raises(BadInput, match="takes no"):
        prove(strategy, start(Board(3), "111"))


@pytest.mark.parametrize("command", [lambda position: prove("mirror", position), synthesize])
def test_an_illegal_start_is_refused(command):
    with pytest.raises(BadInput, match="illegal"):
        command(start(Board(2), "111", "121"))


def test_synthesize_mends_a_start_with_its_opening(cli, tmp_path):
    path, board = tmp_path / "found.toml", ("-n", "2", "--from", "r1c2=3")
    found = cli("synthesize", *board, "--output", path, "--json").record
    assert (found["evidence"], found["opening"]) == ("certified", [4, 3, 3])
    assert cli("prove", path, *board, "--json").record["evidence"] == "certified"


@pytest.mark.parametrize("name", VARIANTS)
def test_a_named_variant_has_a_certified_mirror(name):
    board = with_variant(Board(2), name)
    assert (
        prove(synthesize(board).strategy, board).evidence
        == prove(board=board).evidence
        == "certified"
    )


def test_a_group_can_break_a_mirror():
    board = Board(2, groups=[[(1, 1), (4, 4)]])
    assert "group 1" in prove("mirror", board).reason
    lopsided = Board(2, groups=[[(1, 1), (2, 3)], [(1, 1), (3, 2), (4, 4)]])
    assert prove(board=lopsided).verdict == "refuted"
    # Its conflicts have a mirror, though its groups have none.
    assert prove(synthesize(lopsided).strategy, lopsided).verdict == "proved"
