"""`prove` on rule files, from the file to the verdict."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings

from sudoku_verify import (
    Board,
    Disagreement,
    Loss,
    Move,
    Position,
    Role,
    parse_strategy,
    play_against,
    prove,
    read_strategy,
    to_html,
    to_text,
)
from sudoku_verify.fuzz.properties.verdicts import late_starts, longest_win, questions
from sudoku_verify.prover import decision
from sudoku_verify.prover.play import rule_player

EXAMPLES = Path(__file__).parents[3] / "examples" / "strategies"
RESTORE = EXAMPLES / "restore-symmetry.toml"
SOLVED = Position.from_rows(Board(2), [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])


@settings(max_examples=25)
@given(questions(late_starts()))
def test_the_verdict_is_that_of_brute_force_under_any_rules(question):
    most, game = longest_win(question), question.game
    rules = {"turns": game.turns, "misere": game.misere}
    result = prove(question.strategy, question.start, within=question.within, **rules)
    wins = most <= (16 if question.within is None else question.within)
    assert result.verdict == ("proved" if wins else "refuted")
    assert (result.turns, result.misere) == (game.turns, game.misere)
    assert to_html(result) and to_text(result)
    if result.game is not None and question.within is None:
        theirs = [move for i, move in enumerate(result.game) if game.mover(i) != result.player]
        loss = play_against(question.strategy, question.start, theirs, **rules)
        assert (loss.game, loss.reply) == (result.game, result.reply)
    elif wins and result.player == "spoiler":
        assert result.moves == most


def test_the_files_invariant_is_proved_and_named(cli):
    record = cli("prove", RESTORE, "-n", 4, "--json").record
    assert (record["verdict"], record["evidence"]) == ("proved", "solver")
    assert (record["methods"], record["state"]) == (["induction"], None)
    assert record["invariant"] == [read_strategy(RESTORE).invariant[0].text]


def test_a_wrong_invariant_is_shown_broken_and_another_is_found(cli):
    text = RESTORE.read_text().replace("at(i, j) == at(N+1-i, N+1-j)", "at(i, j) != 2")
    result = prove(parse_strategy(text), Board(2, 3))
    assert result.verdict == "proved" and "!= 2" not in " ".join(result.invariant)
    assert result.state.position.allows(result.state.move)
    assert "the file&#x27;s invariant breaks" in to_html(result).replace("&#39;", "&#x27;")


@pytest.mark.parametrize(
    "line", ["-n 1 -k 3", "-n 2 --from r1c1=1", "-n 2 --extra anti-king", "--all-sizes"]
)
def test_the_same_rules_fail_where_the_board_or_the_start_is_not_symmetric(cli, line):
    run = cli("prove", RESTORE, *line.split())
    assert run.code == 1 and "REFUTED (replayed)" in run.out


def test_a_lost_game_names_the_rule_behind_each_move(cli):
    arguments = "prove", EXAMPLES / "stay-in-my-row.toml", "-n", 2, "--first", "spoiler"
    record = cli(*arguments, "--json").record
    assert (record["first"], record["reply"], len(record["game"])) == ("spoiler", None, 16)
    assert record["rules"][:4] == [2, None, 1, None]
    assert "Spoiler plays r1c1=1, by rule 2" in cli(*arguments).out


def test_the_certificate_of_a_rule_file_has_a_claim_for_each_order_of_play(tmp_path):
    path, start = tmp_path / "proof.jsonl", Position(Board(2), list(SOLVED)[3:])
    assert prove(EXAMPLES / "singles-first.toml", start, certificate=path).ok
    claims = [
        line["claim"] for line in map(json.loads, path.read_text().splitlines()) if "claim" in line
    ]
    assert [claim["kind"] for claim in claims] == ["strategy"] * 2
    assert claims[0] != claims[1]


def test_both_orders_must_hold_unless_one_is_given():
    solver = parse_strategy(
        'role = "solver"\n[[rule]]\nchoose = ["i", "j", "y"]\n'
        'when = "legal(i, j, y) and filled % 2"\nplay = ["i", "j", "y"]'
    )
    start = Position(Board(2), list(SOLVED)[3:])
    assert prove(solver, start, first="solver").evidence == "exhaustive"
    result = prove(solver, start)
    assert (result.verdict, result.first) == ("refuted", Role.SPOILER)


@pytest.mark.parametrize("board", [Board(1, 2), Board(2, 3)])
def test_a_rule_that_never_applies_is_pointed_out(board):
    text = RESTORE.read_text() + '[[rule]]\nwhen = "x > N"\nplay = [1, 1, 1]'
    assert prove(parse_strategy(text), board).dead_rules == (2,)


def test_unknown_says_how_far_the_strategy_is_safe_and_what_broke_the_induction(monkeypatch, only):
    strategy = parse_strategy(
        'role = "second"\n[[rule]]\nwhen = "filled != 21"\nplay = ["N+1-r", "N+1-c", "x"]'
    )

    only("every game", "induction")
    monkeypatch.setattr(decision, "_USUAL_SECONDS", 1)
    result = prove(strategy, Board(2, 3))
    assert (result.verdict, result.evidence, result.safe_rounds) == ("unknown", None, 1)
    assert result.state.position.allows(result.state.move)
    assert "proved safe for 1 round." in to_text(result)


def test_a_time_out_or_a_runaway_memory_is_unknown():
    assert prove(RESTORE, Board(4), timeout=0).verdict == "unknown"
    strategy = parse_strategy(
        'role = "second"\n[memory]\nR = 9\n'
        '[[rule]]\nplay = ["N+1-r", "N+1-c", "x"]\nremember = { R = "R ** 32" }'
    )
    result = prove(strategy, Board(2))
    assert result.verdict == "unknown"
    assert "line 6: rule 1: remember.R: the value grows past 30 digits" in result.reason


def test_a_game_that_only_the_fast_player_loses_is_no_refutation(monkeypatch):
    monkeypatch.setattr(rule_player, "move_number", lambda *_: 0)
    with pytest.raises(Disagreement, match="not lost in the model"):
        prove(RESTORE, Board(2))
    assert not isinstance(play_against(read_strategy(RESTORE), Board(2), [Move.of(1, 1, 1)]), Loss)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--first solver", "--first is for the Solver-Spoiler game"),
        ("--within 3", "is no Spoiler"),
        ("--turns solver,spoiler", "here they are first and second"),
        ("-n 2 --dimensions 3", "two dimensions"),
        ("-n 100", "line 4: invariant: the quantifiers can expand"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(cli, line, message):
    run = cli("prove", RESTORE, *line.split())
    assert run.code == 2 and message in run.err
