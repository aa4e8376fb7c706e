"""Other turns, misère play, and a limit on Spoiler's moves."""

import pytest

from sudoku_models.solutions import is_extendable
from sudoku_verify import (
    BadInput,
    Board,
    Move,
    Position,
    PythonStrategy,
    parse_strategy,
    prove,
    to_text,
)
from sudoku_verify.prover import decision

FIRST_LEGAL = (
    '[[rule]]\nchoose = ["i", "j", "y"]\nwhen = "legal(i, j, y)"\nplay = ["i", "j", "y"]\n'
)
# Take from some empty cell its last label, or else make any move.
KILLER = parse_strategy(
    'role = "spoiler"\n[[rule]]\nchoose = ["i", "j", "y"]\nplay = ["i", "j", "y"]\n'
    'when = """legal(i, j, y) and any((u == i) != (v == j) and legal(u, v, y)\n'
    '  and sum(legal(u, v, z) for z in labels) == 1 for u in rows for v in cols)"""\n' + FIRST_LEGAL
)
RESTORE = (
    'role = "second"\ninvariant = "{invariant}"\n[[rule]]\nchoose = ["i", "j"]\n'
    'when = "at(i, j) and not at(N+1-i, N+1-j)"\nplay = ["N+1-i", "N+1-j", "at(i, j)"]\n'
)


def first_legal(role):
    return parse_strategy(f'role = "{role}"\n{FIRST_LEGAL}')


@pytest.mark.parametrize("method", ["every game", "unrolling"])
def test_within_is_proved_at_the_exact_length_and_refuted_below_it(only, method):
    only(method)
    board, turns = Board(1, 3), "spoiler,spoiler,spoiler,solver"
    exact = prove(KILLER, board, turns=turns, within=3)
    assert (exact.verdict, exact.moves, exact.methods) == ("proved", 3, (method,))
    short = prove(KILLER, board, turns=turns, within=1)
    assert (short.verdict, len(short.game), short.within) == ("refuted", 1, 1)
    assert is_extendable(Position(board, short.game))
    assert "he has made 1 move, and the position is still extendable" in short.reason


def test_an_induction_answers_within_only_if_its_bound_is_that_low(alone):
    rule = '[[rule]]\nplay = ["3 - r", "3 - c", "3 - x"]'
    hinted = parse_strategy(f'role = "spoiler"\ninvariant = "filled == 0"\n{rule}')
    [proof] = alone("the hint", hinted, Board(1, 2), "solver,spoiler", within=1).proofs
    assert proof.moves == 1
    assert not alone("the hint", hinted, Board(1, 2), "solver,spoiler", within=0).proofs


@pytest.mark.parametrize("method", ["every game", "unrolling", "induction"])
def test_misere_turns_a_win_into_a_loss(only, method):
    """Three cells are left, and each takes one label. So the first player fills the last."""
    only(method)
    start = Position.from_rows(Board(1, 3), [[0, 2, 3], [2, 0, 1], [3, 1, 0]])
    wins = {
        (role, misere): prove(first_legal(role), start, misere=misere).ok
        for role in ("first", "second")
        for misere in (False, True)
    }
    assert wins == {key: (key[0] == "second") == key[1] for key in wins}


def test_induction_follows_the_turns_on_a_board_too_large_to_play(alone):
    symmetric = "all(at(i, j) == at(N+1-i, N+1-j) for i in rows for j in cols)"
    strategy = parse_strategy(RESTORE.format(invariant=symmetric))
    mirrored = Position(Board(6), [Move.of(1, 2, 3)])
    assert alone("the hint", strategy, mirrored, "second,first").proofs
    small = Position(Board(2), mirrored.moves)
    for turns in ("second,first,first", "second,second,first"):
        assert alone("the hint", strategy, small, turns).broken_hint.attempt.has_failed


def test_a_reply_under_other_turns_is_refuted_on_a_huge_board():
    result = prove("mirror", Board(100), turns="first,first,second")
    assert (result.verdict, result.methods, result.theorems) == ("refuted", ("unrolling",), ())
    assert "with the turns first,first,second" in " ".join(to_text(result).split())


def test_a_function_is_shown_both_of_the_opponents_moves():
    def resign(position, game):
        raise ValueError(f"shown {len(game)}")

    with pytest.raises(BadInput, match="shown 2"):
        prove(PythonStrategy("second", resign, last_moves=2), Board(2), turns="first,first,second")


def test_the_result_states_the_rules_and_who_made_each_move(cli, tmp_path):
    path = tmp_path / "solver.toml"
    path.write_text(f'role = "solver"\n{FIRST_LEGAL}')
    arguments = "prove", path, "-n", 2, "--turns", "solver,solver,spoiler"
    record = cli(*arguments, "--json").record
    assert (record["turns"], record["misere"]) == (["solver", "solver", "spoiler"], False)
    assert record["rules"][:3] == [1, 1, None]
    assert "2. Solver plays r1c2=2, by rule 1" in cli(*arguments).out


def test_an_unknown_names_the_methods_that_need_the_usual_rules():
    result = prove("mirror", Board(100), misere=True)
    assert result.verdict == "unknown"
    assert "Skipped: pairing, which needs the usual rules." in result.notes


def test_a_spoiler_is_not_proved_for_all_sizes_and_the_result_says_why(monkeypatch):
    monkeypatch.setattr(decision, "_SECONDS_WITH_NO_PROOF_TO_FIND", 0.01)
    result = prove(KILLER, all_sizes=True, assume="N > 8")
    assert result.reason.startswith("no method proves a Spoiler for all sizes")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("any-involution --misere", "the usual rules"),
        ("higher-dimensions --turns first,second,second", "takes no"),
        ("row-fill --misere", "--misere is for the Sudoku game"),
        ("row-fill --first solver --turns solver,spoiler", "leave --first out"),
        ("mirror --turns first,third", "unknown side"),
        ("mirror --within 3", "no Spoiler"),
    ],
)
def test_rules_that_make_no_sense_are_refused(cli, line, cause):
    run = cli("prove", *line.split())
    assert run.code == 2 and cause in run.err
